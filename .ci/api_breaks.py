"""Usage: api_breaks.py CHANGELOG OLD.json NEW.json

Compares two of rustdoc's descriptions of a crate. Whatever was true of the old public API and is not
of the new is a break, and one row of the changelog's newest upgrade table must have its names as code.
"""

import json
import re
import sys
from pathlib import Path

# These are unstable, so no program relies on them.
UNSTABLE_TRAITS = {"Freeze", "TrivialClone", "UnsafeUnpin"}


def shape(value):
    """A type or a signature, without what differs between two builds of the same one."""
    if isinstance(value, list):
        return [shape(part) for part in value]
    if not isinstance(value, dict):
        return value
    if "path" in value:
        name, arguments = value["path"].split("::")[-1], shape(value["args"])
        return name if name == "Result" and not arguments else [name, arguments]
    if "is_c_variadic" in value:
        return [[shape(kind) for _, kind in value["inputs"]], shape(value["output"])]
    return {key: shape(part) for key, part in value.items()}


def facts(index, id, path):
    """Pairs of an item's path and something that a program may rely on."""
    if str(id) not in index:
        return
    item = index[str(id)]
    [(kind, inner)] = item["inner"].items()
    if kind == "use":
        yield from facts(index, inner["id"], (*path[:-1], inner["name"]))
        return
    if kind != "impl":
        yield path, f"is a {kind}"
    parts = []
    if kind in ("module", "trait"):
        parts = inner["items"]
    elif kind in ("struct", "enum", "variant"):
        parts, is_open = members(inner)
        if not is_open and "non_exhaustive" not in item["attrs"]:
            yield path, f"has only {[index[str(part)]['name'] for part in parts]}"
        parts = parts + inner.get("impls", [])
    elif kind == "impl" and inner["trait"] is None:
        parts, path = inner["items"], path[:-1]
    elif kind == "impl":
        if not (inner["blanket_impl"] or inner["is_negative"] or shape(inner["trait"])[0] in UNSTABLE_TRAITS):
            yield path[:-1], f"implements {shape(inner['trait'])}"
    elif kind == "function":
        yield path, f"has the signature {shape(inner['sig'])} {shape(inner['generics'])}"
        if inner["header"]["is_const"]:
            yield path, "is const"
    elif kind in ("struct_field", "constant", "assoc_const"):
        yield path, f"has the type {shape(inner.get('type', inner))}"
    for part in parts:
        yield from facts(index, part, (*path, index.get(str(part), {}).get("name")))


def members(inner):
    """The public fields or variants, and whether there are others."""
    if "variants" in inner:
        return inner["variants"], inner["has_stripped_variants"]
    if isinstance(inner["kind"], str):
        return [], False
    [fields] = inner["kind"].values()
    if isinstance(fields, list):
        return [field for field in fields if field is not None], None in fields
    return fields["fields"], fields["has_stripped_fields"]


def api(file):
    crate = json.loads(Path(file).read_text(encoding="utf-8"))
    found = set(facts(crate["index"], crate["root"], ()))
    features = Path(file).with_suffix(".features").read_text(encoding="utf-8").split()
    return found | {((feature,), "is a feature") for feature in features}


def code_words(row):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`]*)`", row))))


changelog, old, new = sys.argv[1:]
newest = Path(changelog).read_text(encoding="utf-8").split("\n## ")[1]
rows = [code_words(line) for line in newest.partition("### Upgrading")[2].splitlines() if line.startswith("|")]
broken = {}
for path, fact in sorted(api(old) - api(new)):
    # The parts of an item that is gone need no mention.
    if not any(broken.get(path[:end], "").startswith("is a ") for end in range(len(path) + 1)):
        broken[path] = fact
unnamed = 0
for path, fact in broken.items():
    names = {path[-1], *(name for name in path if name[0].isupper())}
    is_named = any(names <= row for row in rows)
    unnamed += not is_named
    print(f"{'named' if is_named else 'NOT NAMED'}: {'::'.join(path)} no longer {fact[:60]}")
print(f"Breaks of the API: {len(broken)}, of which the changelog lacks {unnamed}.")
sys.exit(bool(unnamed))
