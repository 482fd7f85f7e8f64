"""Lists what a set of crates lets other code rely on, from rustdoc's JSON."""

import json
from collections import namedtuple

from signatures import Writer, tagged

# Traits that rustdoc lists, but that stable Rust cannot name.
UNNAMEABLE = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"}

Item = namedtuple("Item", "crate json")


def is_hidden(item):
    return any("doc(hidden)" in str(attribute) for attribute in item["attrs"])


def is_exhaustive(item):
    return "non_exhaustive" not in item["attrs"]


class Surface:
    """The public items of the crates documented in `folder`.

    `offers` is a set of (path, statement). Code may rely on each, so none may go. `demands` maps
    the path of a type or trait to all that code must spell out to match, build or implement it,
    so none may be added. A type with several paths is called by the one in `usual_names`.
    """

    def __init__(self, folder, usual_names=()):
        self.crates = {file.stem: json.loads(file.read_text()) for file in folder.glob("*.json")}
        self.definitions = {
            self.definition(name, id): Item(name, crate["index"][id])
            for name, crate in self.crates.items()
            for id, summary in crate["paths"].items()
            if summary["crate_id"] == 0 and id in crate["index"]
        }
        self.offers, self.demands, exported = set(), {}, []
        for name, crate in sorted(self.crates.items()):
            root = self.item(name, crate["root"])
            if not is_hidden(root.json):
                exported += self.exports(name, root)
        self.names = {}
        for path, item in sorted(exported, key=lambda pair: (pair[0] not in usual_names, pair[0])):
            self.names.setdefault(self.definition(item.crate, item.json["id"]), path)
        for path, item in exported:
            self.describe(path, item)

    def item(self, crate, id):
        return Item(crate, self.crates[crate]["index"][str(id)])

    def definition(self, crate, id):
        """Where an item is defined, which is the same seen from any crate."""
        summary = self.crates[crate]["paths"].get(str(id))
        return summary and ("::".join(summary["path"]), summary["kind"])

    def exports(self, path, module):
        """Each path under a module, with its item. Re-exports are followed into other crates."""
        for id in module.json["inner"]["module"]["items"]:
            item = self.item(module.crate, id)
            name, (kind, inner) = item.json["name"], tagged(item.json["inner"])
            if is_hidden(item.json) or item.json["visibility"] != "public":
                continue
            if kind == "use":
                name, definition = inner["name"], self.definition(module.crate, inner["id"])
                local = self.crates[module.crate]["index"].get(str(inner["id"]))
                item = Item(module.crate, local) if local else self.definitions.get(definition)
                if item is None:
                    self.offers.add((f"{path}::{name}", f"is {(definition or [inner['source']])[0]}"))
                    continue
                if inner["is_glob"]:
                    yield from self.exports(path, item)
                    continue
                if is_hidden(item.json):
                    continue
            yield f"{path}::{name}", item
            if "module" in item.json["inner"]:
                yield from self.exports(f"{path}::{name}", item)

    def writer(self, crate, own_type=None):
        def name_of(path):
            definition = self.definition(crate, path["id"])
            if definition in self.names:
                return self.names[definition]
            if definition and definition not in self.definitions:
                return definition[0]
            return path["path"].split("::")[-1]

        return Writer(name_of, own_type)

    def describe(self, path, item, writer=None):
        (kind, inner), writer = tagged(item.json["inner"]), writer or self.writer(item.crate)
        if kind == "function":
            statement = writer.function(inner)
            if inner["header"]["is_const"]:
                self.offers.add((path, "can be called in a constant"))
        elif kind in ("constant", "assoc_const", "static"):
            statement = f"{'static' if kind == 'static' else 'const'} {writer.type(inner['type'])}"
        elif kind in ("type_alias", "assoc_type"):
            value = inner["type"] and f"= {writer.type(inner['type'])}"
            statement = f"type {value or writer.bounds(inner['bounds'])}"
        elif kind in ("struct", "enum", "trait"):
            statement = kind + writer.generics(inner["generics"])
            getattr(self, f"describe_{kind}")(path, item, inner, writer)
            for id in inner.get("impls", inner.get("implementations")):
                self.describe_impl(path, self.item(item.crate, id), kind == "trait")
        else:
            statement = kind
        self.offers.add((path, statement))

    def describe_struct(self, path, item, inner, writer):
        shape, fields = tagged(inner["kind"])
        has_private = False
        if isinstance(fields, dict):
            fields, has_private = fields["fields"], fields["has_stripped_fields"]
        names = []
        for id in fields or []:
            if id is None:
                has_private = True
                continue
            field = self.item(item.crate, id).json
            names.append(f"field `{field['name']}`")
            if not is_hidden(field):
                written = writer.type(field["inner"]["struct_field"])
                self.offers.add((f"{path}.{field['name']}", written))
        if is_exhaustive(item.json) and not has_private:
            self.offers.add((path, f"can be built and matched whole ({shape})"))
            self.demands[path] = set(names)

    def describe_enum(self, path, item, inner, writer):
        variants = [self.item(item.crate, id) for id in inner["variants"]]
        is_plain = all(it.json["inner"]["variant"]["kind"] == "plain" for it in variants)
        number = -1
        for variant in variants:
            content = variant.json["inner"]["variant"]
            number = int(content["discriminant"]["value"]) if content["discriminant"] else number + 1
            if not is_hidden(variant.json):
                variant_path = f"{path}::{variant.json['name']}"
                self.offers.add((variant_path, f"variant {number}" if is_plain else "variant"))
                self.describe_struct(variant_path, variant, content, writer)
        if is_exhaustive(item.json):
            self.offers.add((path, "can be matched without a wildcard"))
            self.demands[path] = {f"variant `{variant.json['name']}`" for variant in variants}

    def describe_trait(self, path, item, inner, writer):
        self.demands[path] = {f"supertrait `{writer.bound(bound)}`" for bound in inner["bounds"]}
        self.offers.update((path, f"implies {writer.bound(bound)}") for bound in inner["bounds"])
        if inner["is_unsafe"]:
            self.demands[path].add("`unsafe`")
        if inner["is_dyn_compatible"]:
            self.offers.add((path, "can be used as `dyn`"))
        for id in inner["items"]:
            member = self.item(item.crate, id)
            kind, content = tagged(member.json["inner"])
            default = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]
            if not content[default]:
                self.demands[path].add(f"required item `{member.json['name']}`")
            if not is_hidden(member.json):
                self.describe(f"{path}::{member.json['name']}", member)

    def describe_impl(self, path, item, is_of_trait):
        inner = item.json["inner"]["impl"]
        trait = inner["trait"]
        if inner["blanket_impl"] or inner["is_negative"] or is_hidden(item.json):
            return
        if trait and trait["path"].split("::")[-1] in UNNAMEABLE:
            return

        def start():
            writer = self.writer(item.crate, inner["for"])
            generics = writer.generics(inner["generics"])
            implemented = f"{writer.path(trait)} for " if trait else ""
            return writer, f"impl{generics} {implemented}{writer.type(inner['for'])}"

        writer, heading = start()
        members = [self.item(item.crate, id) for id in inner["items"]]
        if not trait:
            for member in members:
                if member.json["visibility"] == "public" and not is_hidden(member.json):
                    self.describe(f"{path}::{member.json['name']}", member, start()[0])
            return
        own = tagged(inner["for"])
        if is_of_trait and own[0] == "resolved_path":
            definition = self.definition(item.crate, own[1]["id"])
            if definition in self.definitions and definition not in self.names:
                return
        for member in members:
            if associated := member.json["inner"].get("assoc_type"):
                heading += f", {member.json['name']} = {writer.type(associated['type'])}"
        self.offers.add((path, heading))
