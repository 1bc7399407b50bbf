"""Usage: named_breaks.py CHANGELOG < BREAKS

Reads the lines in which cargo-semver-checks lists broken items. Fails unless, for each of them, one
row of the changelog's newest upgrade table has the item's names as code.
"""

import re
import sys
from pathlib import Path

LOCATION = r",? (previously )?(in|at) (file )?\S+:\d+"
# A path, a capitalised name, or whatever follows the word for a kind of item.
ITEM = r"\w+(?:(?:::?|\.)\w+)+|\b[A-Z]\w*|(?:(?<=field )|(?<=function )|(?<=method )|(?<=macro )|(?<=feature ))[\w-]+"


def names_in(description):
    """`spritebake::live::LiveAtlas::poll` gives `LiveAtlas` and `poll`, since the modules need no mention."""
    names = set()
    for item in re.findall(ITEM, description):
        *outer, last = re.split(r"[:.]+", item)
        names |= {last, *(name for name in outer if name[0].isupper())}
    return names - {"Self"}


def code_words(row):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`]*)`", row))))


newest = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n## ")[1]
rows = [code_words(line) for line in newest.partition("### Upgrading")[2].splitlines() if line.startswith("|")]
breaks = sorted({re.sub(LOCATION, "", line).strip() for line in sys.stdin} - {""})
unnamed = 0
for description in breaks:
    names = names_in(description)
    if names and any(names <= row for row in rows):
        print(f"named: {description}")
    else:
        unnamed += 1
        print(f"NOT NAMED: {description}. The upgrade table needs a row with `{'`, `'.join(sorted(names))}`.")
print(f"Breaks of the API: {len(breaks)}, of which the changelog lacks {unnamed}.")
sys.exit(bool(unnamed))
