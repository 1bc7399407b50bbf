#!/usr/bin/env python3
"""Usage: reload.py GAME SPRITES

Runs the README's game on an X display and edits SPRITES, the folder that it was built from.
"""

import subprocess
import sys
import time
from pathlib import Path

from PIL import Image, ImageGrab

FUR, MAGENTA, GREEN = (0xF2, 0x80, 0x2E), (255, 0, 255), (0, 255, 0)
game_path, sprites = sys.argv[1], Path(sys.argv[2])


def wait_for(what, is_shown):
    start = time.monotonic()
    while not is_shown(screen := ImageGrab.grab()):
        if game.poll() is not None or time.monotonic() > start + 60:
            sys.exit(f"the game never showed {what}")
    print(f"{what} showed after {time.monotonic() - start:.2f} s")
    return screen


def has(colour):
    return lambda screen: any(shown == colour for _, shown in screen.getcolors(1 << 16))


def paint(name, colour):
    Image.new("RGB", (20, 20), colour).save(sprites / f"hero/{name}.png")


game = subprocess.Popen([game_path], stderr=subprocess.PIPE, text=True, cwd="/")
try:
    first = wait_for("the hero", has(FUR))
    wait_for("another frame", lambda screen: has(FUR)(screen) and screen != first)

    # The animation then has one frame, so that what is timed is not the wait for its turn.
    (sprites / "spritebake.json").write_text('{"rules": [{"match": "hero/walk", "frames": ["hero/idle"]}]}')
    paint("idle", MAGENTA)
    wait_for("a rule", has(MAGENTA))

    idle = sprites / "hero/idle.png"
    idle.write_bytes(idle.read_bytes()[:50])
    if not any("idle.png" in line for line in game.stderr):
        sys.exit("the game ended without reporting the half-saved file")
    wait_for("the old art", has(MAGENTA))
    paint("idle", GREEN)
    wait_for("a repainted sprite", has(GREEN))
finally:
    game.kill()
