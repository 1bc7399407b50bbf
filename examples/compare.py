#!/usr/bin/env python3
"""Usage: compare.py EXPECTED FOLDER

Checks that an engine's screenshots in FOLDER equal the pictures of the same names that
examples/platformer drew in software.
"""

import sys
from pathlib import Path

from PIL import Image, ImageChops

pictures = sorted(Path(sys.argv[1]).glob("*.png"))
if not pictures:
    sys.exit(f"{sys.argv[1]} holds no pictures")
for picture in pictures:
    path = Path(sys.argv[2], picture.name)
    expected, screenshot = (Image.open(file).convert("RGB") for file in (picture, path))
    if screenshot.size != expected.size:
        sys.exit(f"{path} is {screenshot.size}, not {expected.size}")
    if box := ImageChops.difference(screenshot, expected).getbbox():
        sys.exit(f"{path} differs from the software rasteriser's picture within {box}")
print(f"{len(pictures)} screenshots equal the software rasteriser's pictures")
