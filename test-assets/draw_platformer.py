#!/usr/bin/env python3
"""Draws test-assets/platformer, the art of the engines' examples. Needs Pillow."""

import math
from pathlib import Path

from PIL import Image, ImageColor

from draw_sprites import PALETTE, Sprite, bricks, earth, fox

FOLDER = Path(__file__).parent / "platformer"
# For each skin, the palette's letters that it changes.
SKINS = {"red": {}, "snow": {"L": "I", "F": "i", "f": "s", "B": "G", "b": "g", "C": "H"}}
GLYPHS = {
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "##. ..# .#. #.. ###",
    "3": "##. ..# .#. ..# ##.", "4": "#.# #.# ### ..# ..#", "5": "### #.. ##. ..# ##.",
    "6": ".## #.. ### #.# ###", "7": "### ..# .#. .#. .#.", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ##.", "C": ".## #.. #.. #.. .##", "E": "### #.. ##. #.. ###",
    "O": ".#. #.# #.# #.# .#.", "R": "##. #.# ##. #.# #.#", "S": ".## #.. .#. ..# ##.",
}


def save(image, name):
    path = FOLDER / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)


def recoloured(sprite, changes):
    colour = lambda letter: ImageColor.getcolor(PALETTE[letter], "RGBA")
    swaps = {colour(old): colour(new) for old, new in changes.items()}
    image = sprite.image.copy()
    pixels = image.load()
    for y in range(image.height):
        for x in range(image.width):
            pixels[x, y] = swaps.get(pixels[x, y], pixels[x, y])
    return image


def draw_hero():
    poses = {"idle_1": fox(), "idle_2": fox(bob=1), "jump": fox(1.0, 1.0, bob=-1)}
    for step in range(8):
        angle = 2 * math.pi * step / 8
        stride = round(math.cos(angle), 2) or 0.01
        poses[f"walk_{step + 1}"] = fox(stride, -math.sin(angle), bob=[1, 0, -1, 0][step % 4])
    for skin, changes in SKINS.items():
        for pose, sprite in poses.items():
            save(recoloured(sprite, changes), f"hero/{skin}/{pose}")


def draw_effects():
    for step, (spread, radius) in enumerate(((1, 1.6), (3, 2.4), (5, 1.8), (6, 1.0))):
        puff = Sprite(20, 10)
        for side in (-1, 1):
            puff.ball(10 + side * spread, 8 - step, radius, radius, "IWw")
        save(puff.image, f"dust/puff_{step + 1}")
    for step, radius in enumerate((4, 3, 1.2, 3)):
        gem = Sprite(16, 16)
        gem.ball(8, 8, radius, 5, "YYyu" if step < 2 else "Yyuu")
        save(gem.outline().image, f"coin/spin_{step + 1}")


def draw_tiles():
    """One image, whose cells are grass, earth, brick and a plank."""
    grass = earth()
    for x, depth in enumerate(map(int, "3454345565434454")):
        for colour, length in (("m", depth + 2), ("g", depth + 1), ("G", depth - 1), ("H", 1)):
            grass.box(x, 0, 1, length, colour)
    plank = Sprite(16, 16)
    for y, colour in enumerate("kTNNnk"):
        plank.box(0, y, 16, 1, colour)
    plank.box(15, 1, 1, 4, "m")
    plank.stamp(2, 2, "m.........m")
    sheet = Image.new("RGBA", (64, 16))
    for number, tile in enumerate((grass, earth(), bricks(16), plank)):
        sheet.paste(tile.image, (16 * number, 0))
    save(sheet, "tiles")


def draw_scenery():
    hills = Sprite(256, 72)
    for x, wide, tall in ((40, 62, 46), (196, 74, 64), (118, 46, 30)):
        hills.ball(x, 72, wide, tall, "CCBB", grain=0.08)
    for x, y in ((70, 14), (122, 6)):
        for across, down, wide, tall in ((0, 4, 17, 3), (5, 1, 7, 4), (-4, 0, 7, 5)):
            hills.ball(x + across, y + down, wide, tall, "IIIi")
    save(hills.image, "hills")


def draw_ui():
    panel = Sprite(14, 14)
    for inset, colour in enumerate("kTnm", start=1):
        panel.pen.rounded_rectangle((inset, inset, 13 - inset, 13 - inset), max(0, 3 - inset), PALETTE[colour])
    # The marker ring says what stretches.
    for marker in ((6, 0, 7, 0), (0, 6, 0, 7)):
        panel.pen.line(marker, "#000000")
    save(panel.image, "panel.9")

    page = Sprite(4 * len(GLYPHS), 5)
    lines = [
        'info face="hud" size=5',
        f"common lineHeight=6 base=5 scaleW={page.image.width} scaleH=5 pages=1",
        'page id=0 file="hud_0.png"',
        f"chars count={len(GLYPHS) + 1}",
        "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0",
    ]
    for number, (character, rows) in enumerate(GLYPHS.items()):
        page.stamp(4 * number, 0, rows.replace("#", "W"))
        lines.append(f"char id={ord(character)} x={4 * number} y=0 width=3 height=5 xoffset=0 yoffset=0 xadvance=4 page=0")
    save(page.image, "fonts/hud_0")
    (FOLDER / "fonts/hud.fnt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    draw_hero()
    draw_effects()
    draw_tiles()
    draw_scenery()
    draw_ui()
