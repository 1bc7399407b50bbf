#!/usr/bin/env bash
# Has Godot 4 load what the `godot` template writes. Debian stable has no Godot 4, so CI skips this.
#
#     check.sh SPRITEBAKE GODOT
#
# Needs Pillow.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

mkdir -p "$project/art/hero"
touch "$project/project.godot" "$project/art/.gdignore"
python3 - "$project/art" <<'PYTHON'
import random, sys
from PIL import Image

random.seed(1)
for name in ["hero/walk_1", "hero/walk_2", "hero/walk_3", 'say "hi"', "é勇者", "a-b", "a b", "panel"]:
    sprite = Image.new("RGBA", (30, 24))
    paint = Image.frombytes("RGB", (17, 11), random.randbytes(17 * 11 * 3))
    sprite.paste(paint, (random.randrange(13), random.randrange(13)))
    sprite.save(f"{sys.argv[1]}/{name}.png")
PYTHON
cat > "$project/art/spritebake.json" <<'JSON'
{ "rules": [
  { "match": "hero/walk", "durations": [40, 100, 250], "direction": "ping-pong", "pivot": "bottom",
    "cues": { "1": "st\"ep" } },
  { "match": "é \"twice\"", "frames": ["é勇者", "say \"hi\""], "fps": 12, "direction": "reverse", "repeat": 2 },
  { "match": "panel", "nine_slice": [1, 2, 3, 4], "boxes": { "h\"it": [-1, 2, 3, 4], "b": [0, 0, 1, 1] } }
] }
JSON
"$1" pack "$project/art" --out "$project/out" --trim --max-size 40 --template godot
cp "$here/check.gd" "$project"
"$2" --headless --path "$project" --import > /dev/null
"$2" --headless --path "$project" --script check.gd | tee "$project/log"
grep -qx '8 frames and 2 animations, 0 wrong' "$project/log"
