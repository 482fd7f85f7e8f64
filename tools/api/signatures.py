"""Writes the types and signatures of rustdoc's JSON as text that can be compared."""


def tagged(value):
    """The name and content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class Writer:
    """Writes one signature. Generic parameters are numbered, so that their names do not count."""

    def __init__(self, name_of, own_type=None):
        self.name_of = name_of
        self.own_type = own_type
        self.numbers = {}

    def parameter(self, name):
        if name in ("'static", "'_", "Self"):
            return name
        prefix = "'l" if name.startswith("'") else "T"
        return self.numbers.setdefault(name, f"{prefix}{len(self.numbers)}")

    def types(self, types):
        return ", ".join(map(self.type, types))

    def type(self, value):
        kind, it = tagged(value)
        if kind == "resolved_path":
            return self.path(it)
        if kind == "generic":
            is_own = it == "Self" and self.own_type
            return self.type(self.own_type) if is_own else self.parameter(it)
        if kind == "primitive":
            return it
        if kind == "tuple":
            return f"({self.types(it)}{',' * (len(it) == 1)})"
        if kind == "slice":
            return f"[{self.type(it)}]"
        if kind == "array":
            return f"[{self.type(it['type'])}; {it['len']}]"
        if kind == "borrowed_ref":
            lifetime = f"{self.parameter(it['lifetime'])} " if it["lifetime"] else ""
            return f"&{lifetime}{'mut ' * it['is_mutable']}{self.type(it['type'])}"
        if kind == "raw_pointer":
            return f"*{'mut' if it['is_mutable'] else 'const'} {self.type(it['type'])}"
        if kind == "impl_trait":
            return f"impl {self.bounds(it)}"
        if kind == "dyn_trait":
            parts = sorted(self.path(part["trait"]) for part in it["traits"])
            return "dyn " + " + ".join(parts + [self.parameter(x) for x in [it["lifetime"]] if x])
        if kind == "function_pointer":
            return "fn" + self.call(it["sig"])
        if kind == "qualified_path":
            return f"<{self.type(it['self_type'])}>::{it['name']}{self.arguments(it['args'])}"
        raise ValueError(f"rustdoc wrote a kind of type that is not known here: {value}")

    def path(self, path):
        return self.name_of(path) + self.arguments(path["args"])

    def arguments(self, arguments):
        if not arguments:
            return ""
        kind, it = tagged(arguments)
        if kind == "parenthesized":
            return f"({self.types(it['inputs'])}){self.result(it['output'])}"
        parts = [self.term(argument) for argument in it["args"] if argument != {"lifetime": "'_"}]
        for constraint in it["constraints"]:
            kind, bound = tagged(constraint["binding"])
            value = f" = {self.term(bound)}" if kind == "equality" else f": {self.bounds(bound)}"
            parts.append(constraint["name"] + value)
        return f"<{', '.join(parts)}>" if parts else ""

    def term(self, term):
        kind, it = tagged(term)
        if kind == "type":
            return self.type(it)
        return self.parameter(it) if kind == "lifetime" else it["expr"]

    def bounds(self, bounds):
        return " + ".join(sorted(map(self.bound, bounds)))

    def bound(self, bound):
        kind, it = tagged(bound)
        if kind == "trait_bound":
            return "?" * (it["modifier"] == "maybe") + self.path(it["trait"])
        if kind == "outlives":
            return self.parameter(it)
        return f"use<{', '.join(self.parameter(tagged(name)[1]) for name in it)}>"

    def generics(self, generics):
        """Parameters, then bounds, which read the same whether or not `where` held them."""
        names, bounds = [], []
        for parameter in generics["params"]:
            kind, it = tagged(parameter["kind"])
            if it.get("is_synthetic"):
                continue
            name = self.parameter(parameter["name"])
            names.append(f"const {name}: {self.type(it['type'])}" if kind == "const" else name)
            bounds += [f"{name}: {self.bound(bound)}" for bound in it.get("bounds", [])]
            bounds += [f"{name}: {self.parameter(other)}" for other in it.get("outlives", [])]
        for kind, it in map(tagged, generics["where_predicates"]):
            if kind == "bound_predicate":
                bounds += [f"{self.type(it['type'])}: {self.bound(b)}" for b in it["bounds"]]
            elif kind == "lifetime_predicate":
                name = self.parameter(it["lifetime"])
                bounds += [f"{name}: {self.parameter(other)}" for other in it["outlives"]]
            else:
                bounds.append(f"{self.type(it['lhs'])} = {self.term(it['rhs'])}")
        clause = f" where {', '.join(sorted(bounds))}" if bounds else ""
        return f"<{', '.join(names)}{clause}>" if names or clause else ""

    def result(self, output):
        return f" -> {self.type(output)}" if output else ""

    def call(self, signature):
        inputs = [("self: " * (name == "self")) + self.type(it) for name, it in signature["inputs"]]
        return f"({', '.join(inputs)}){self.result(signature['output'])}"

    def function(self, function):
        header = function["header"]
        words = "unsafe " * header["is_unsafe"] + "async " * header["is_async"]
        return f"{words}fn{self.generics(function['generics'])}{self.call(function['sig'])}"
