#!/usr/bin/env python3
"""Draws docs/images/overview.png: a packed sheet, the platformer's map and the editor. Needs Pillow."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
OPTIONS = "--trim --extrude 0 --border 2 --max-size 192x96 --effort best"
ZOOM, SQUARE, GAP = 4, 4, 8

with tempfile.TemporaryDirectory() as folder:
    pack = "cargo run --features cli -- pack test-assets/sprites --out".split()
    subprocess.run([*pack, folder, *OPTIONS.split()], cwd=ROOT, check=True)
    page = Image.open(Path(folder, "sprites.png")).convert("RGBA")

picture = Image.new("RGBA", page.size)
for y in range(page.height):
    for x in range(page.width):
        is_light = (x // SQUARE + y // SQUARE) % 2
        picture.putpixel((x, y), (190, 199, 216, 255) if is_light else (176, 186, 205, 255))
picture.alpha_composite(page)
picture = picture.resize((page.width * ZOOM, page.height * ZOOM), Image.NEAREST)

game, editor = (Image.open(ROOT / f"docs/images/{name}.png") for name in ("platformer", "editor"))
# The game gives up as much of its sky as the sheet needs.
game = game.crop((0, picture.height + GAP + game.height - editor.height, *game.size))
overview = Image.new("RGB", (game.width + GAP + editor.width, editor.height), "white")
overview.paste(picture, ((game.width - picture.width) // 2, 0))
overview.paste(game, (0, editor.height - game.height))
overview.paste(editor, (game.width + GAP, 0))
overview.quantize(method=Image.FASTOCTREE).save(ROOT / "docs/images/overview.png", optimize=True)
