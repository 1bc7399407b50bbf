#!/usr/bin/env python3
"""Usage: check_reload.py GAME SPRITEBAKE

Runs the game on an X display and checks that it shows repainted art, after a damaged bundle too.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageGrab

SPRITES = Path(__file__).parent / "../../test-assets/sprites"
game_path, spritebake = sys.argv[1:]


def wait_for(colour):
    deadline = time.monotonic() + 60
    while all(shown != colour for _, shown in ImageGrab.grab().getcolors(1 << 16)):
        if game.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"the game never showed {colour}")
        time.sleep(0.1)


with tempfile.TemporaryDirectory() as folder:
    sprites = shutil.copytree(SPRITES, Path(folder, "sprites"))
    bundle = Path(folder, "sprites.bin")
    game = subprocess.Popen([game_path, bundle], stderr=subprocess.PIPE, text=True)
    try:
        for side, colour in ((20, (255, 0, 255)), (40, (0, 255, 0))):
            Image.new("RGB", (side, side), colour).save(sprites / "props/crate.png")
            subprocess.run([spritebake, "pack", sprites, "--out", folder, "--format", "bundle"], check=True)
            wait_for(colour)
            bundle.write_bytes(bundle.read_bytes()[:100])
            if not any(bundle.name in line for line in game.stderr):
                sys.exit("the game ended without reporting the damaged bundle")
            wait_for(colour)
    finally:
        game.kill()
print("The game reloads its bundle")
