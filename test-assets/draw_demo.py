#!/usr/bin/env python3
"""Draws examples/demo/art: skins, items, a tileset, a health bar and a font. Needs Pillow."""

from pathlib import Path

from PIL import Image

import draw_sprites
from draw_sprites import PALETTE, Sprite, bricks, draw_hero, earth

FOLDER = draw_sprites.FOLDER = Path(__file__).parent.parent / "examples/demo/art"
SNOW_FUR = {"L": "#ffffff", "F": "#d5e9fa", "f": "#9398b3", "B": "#62bb4a", "b": "#35874a", "C": "#b2e565"}

# Each glyph is five rows, with # for ink.
GLYPHS = {
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "##. ..# .#. #.. ###",
    "3": "##. ..# .#. ..# ##.", "4": "#.# #.# ### ..# ..#", "5": "### #.. ##. ..# ##.",
    "6": ".## #.. ### #.# ###", "7": "### ..# .#. .#. .#.", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ##.", "A": ".##. #..# #### #..# #..#", "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###", "D": "###. #..# #..# #..# ###.", "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...", "G": ".### #... #.## #..# .###", "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###", "J": "...# ...# ...# #..# .##.", "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####", "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.", "P": "###. #..# ###. #... #...", "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#", "S": ".### #... .##. ...# ###.", "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.", "V": "#...# #...# .#.#. .#.#. ..#..", "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#..# #..# .##. #..# #..#", "Y": "#...# .#.#. ..#.. ..#.. ..#..", "Z": "#### ...# .##. #... ####",
    "!": "# # # . #", "+": "... .#. ### .#. ...",
}
KERNING = {"LT": -1, "LY": -1, "LV": -1, "TJ": -1}


def draw_skins():
    draw_hero("fox/red")
    usual = dict(PALETTE)
    PALETTE.update(SNOW_FUR)
    draw_hero("fox/snow")
    PALETTE.update(usual)
    for step, radius in enumerate((1.6, 2.4, 1.2)):
        puff = Sprite(16, 16)
        puff.ball(7 - 2 * step, 14 - step, radius, radius, "Ww")
        puff.save(f"dust_{step + 1}")


def draw_items():
    coin = Sprite(16, 16)
    coin.ball(8, 8, 4, 4, "Yyu")
    coin.outline().save("items/coin_gold")
    gem = "..PPRR.. .PWPRRr. PPPRRRrr .RRRRrr. ..RRrr.. ...Rr..."
    Sprite(16, 16).stamp(4, 5, gem).outline().save("items/gem_red")

    tileset = Sprite(32, 16)
    tileset.image.paste(earth().image, (0, 0))
    tileset.image.paste(bricks(16).image, (16, 0))
    tileset.save("terrain")

    bar = Sprite(40, 4, "R")
    bar.box(0, 0, 40, 1, "P")
    bar.box(0, 3, 40, 1, "r")
    bar.save("ui/health")


def draw_font():
    page, lines, x, y = Image.new("RGBA", (96, 18)), [], 0, 0
    char = "char id={} x={} y={} width={} height={} xoffset=0 yoffset=1 xadvance={} page=0 chnl=15"
    lines.append(char.format(ord(" "), 0, 0, 0, 0, 3))
    for character, rows in sorted(GLYPHS.items()):
        width = rows.index(" ")
        if x + width > page.width:
            x, y = 0, y + 6
        page.paste(Sprite(width, 5).stamp(0, 0, rows.replace("#", "m")).image, (x, y))
        lines.append(char.format(ord(character), x, y, width, 5, width + 1))
        x += width + 1
    pairs = [f"kerning first={ord(a)} second={ord(b)} amount={by}" for (a, b), by in KERNING.items()]
    head = [
        'info face="Fox" size=7 unicode=1',
        f"common lineHeight=7 base=6 scaleW={page.width} scaleH={page.height} pages=1 packed=0",
        'page id=0 file="ui.png"',
        f"chars count={len(lines)}",
    ]
    (FOLDER / "fonts").mkdir(exist_ok=True)
    page.save(FOLDER / "fonts/ui.png", optimize=True)
    text = head + lines + [f"kernings count={len(pairs)}"] + pairs
    (FOLDER / "fonts/ui.fnt").write_text("\n".join(text) + "\n")


if __name__ == "__main__":
    draw_skins()
    draw_items()
    draw_font()
