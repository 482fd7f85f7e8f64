#!/usr/bin/env python3
"""Compares two folders of rustdoc's JSON: compare.py RELEASED CURRENT. `./dev api` runs it."""

import re
import sys
from pathlib import Path

from surface import Surface


def compare(released_folder, current_folder):
    """The breaks and the additions, as sorted lines."""
    released = Surface(released_folder)
    current = Surface(current_folder, set(released.names.values()))
    old_paths, new_paths = ({path for path, _ in it.offers} for it in (released, current))
    gone, added = old_paths - new_paths, current.offers - released.offers

    def is_inside(path, paths):
        return re.sub(r"(::|\.)\w+$", "", path) in paths

    breaks = {f"{path}: removed or hidden" for path in gone if not is_inside(path, gone)}
    for path, statement in released.offers - current.offers:
        if path not in gone:
            kind = statement.split(" ")[0].split("(")[0]
            is_fact = kind in ("can", "implies") or kind.startswith("impl")
            now = sorted(it for at, it in added if at == path and not is_fact)
            breaks.add(f"{path}: lost `{statement}`" + "".join(f"\n    now `{it}`" for it in now))
    for path, demands in released.demands.items():
        breaks.update(f"{path}: new {it}" for it in current.demands.get(path, set()) - demands)

    # A new type is listed with its members, but without the traits that it implements.
    additions = {
        f"{path}: {statement}"
        for path, statement in added
        if path in old_paths or not statement.startswith(("impl ", "impl<"))
    }
    return sorted(breaks), sorted(additions), len(old_paths)


def main():
    breaks, additions, count = compare(*map(Path, sys.argv[1:]))
    if count == 0:
        sys.exit(f"{sys.argv[1]} documents no public item")
    for title, lines in [("Added, and a promise once released", additions), ("Broken", breaks)]:
        if lines:
            print(f"{title}:", *lines, sep="\n  ", end="\n\n")
    print(f"{count} released items: {len(breaks)} breaks, {len(additions)} additions")
    sys.exit(1 if breaks else 0)


if __name__ == "__main__":
    main()
