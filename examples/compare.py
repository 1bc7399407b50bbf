#!/usr/bin/env python3
"""Usage: compare.py SCENE.png FOLDER

Checks that an engine's screenshots, named by their time in milliseconds, equal the pictures
that the demo's software rasteriser drew for the same times.
"""

import sys
from pathlib import Path

from PIL import Image, ImageChops

scene = Image.open(sys.argv[1])
step = round(scene.info["duration"])
times = range(0, scene.n_frames * step, 500)
for time in times:
    scene.seek(time // step)
    path = Path(sys.argv[2], f"{time}.png")
    screenshot = Image.open(path).convert("RGB")
    if screenshot.size != scene.size:
        sys.exit(f"{path} is {screenshot.size}, not {scene.size}")
    if box := ImageChops.difference(screenshot, scene.convert("RGB")).getbbox():
        sys.exit(f"{path} differs from the software rasteriser's picture within {box}")
print(f"{len(times)} screenshots equal the software rasteriser's pictures")
