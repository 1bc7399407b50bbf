#!/usr/bin/env python3
"""Draws docs/images/sheet.png: the packed sprites, enlarged on a checkerboard. Needs Pillow."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
OPTIONS = "--trim --extrude 0 --border 2 --max-size 256x80 --effort best"
ZOOM, SQUARE = 4, 4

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
picture.convert("RGB").quantize().save(ROOT / "docs/images/sheet.png", optimize=True)
