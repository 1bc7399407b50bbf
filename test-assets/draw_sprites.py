#!/usr/bin/env python3
"""Draws test-assets/sprites, the art of the examples and tests. Needs Pillow."""

import math
from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).parent / "sprites"
CLEAR = (0, 0, 0, 0)
PALETTE = {
    "k": "#2b1e35",  # outline
    "L": "#ffb05c", "F": "#f2802e", "f": "#c4532a",  # fur
    "W": "#fff6e3", "w": "#e0c9b0",  # cream
    "C": "#8fe3f0", "B": "#3f8fdc", "b": "#2f5aa8",  # blue
    "P": "#ff9a8c", "R": "#e5404a", "r": "#a32848",  # red
    "Y": "#fff09a", "y": "#ffc83d", "u": "#d18a22",  # gold
    "H": "#b2e565", "G": "#62bb4a", "g": "#35874a", "e": "#235a47",  # leaves
    "T": "#dba465", "N": "#a9703f", "n": "#7d4b35", "m": "#553230",  # wood and earth
    "S": "#c5c9d8", "s": "#9398b3", "d": "#6b6d8e", "D": "#484766",  # stone
    "I": "#ffffff", "i": "#d5e9fa",  # cloud
}


class Sprite:
    """A canvas that is painted in the palette's letters."""

    def __init__(self, width, height, fill=None):
        self.image = Image.new("RGBA", (width, height), PALETTE[fill] if fill else CLEAR)
        self.pen = ImageDraw.Draw(self.image)

    def dot(self, x, y, colour):
        self.pen.point((x, y), PALETTE[colour])

    def box(self, x, y, width, height, colour):
        self.pen.rectangle((x, y, x + width - 1, y + height - 1), PALETTE[colour])

    def line(self, points, colour, width=1):
        self.pen.line(points, PALETTE[colour], width)

    def stamp(self, x, y, rows):
        for down, row in enumerate(rows.split()):
            for across, colour in enumerate(row):
                if colour != ".":
                    self.dot(x + across, y + down, colour)
        return self

    def ball(self, centre_x, centre_y, radius_x, radius_y, shades, grain=0.0):
        """An ellipse lit from the top-left, with `shades` from light to dark."""
        for y in range(self.image.height):
            for x in range(self.image.width):
                u, v = (x + 0.5 - centre_x) / radius_x, (y + 0.5 - centre_y) / radius_y
                if u * u + v * v <= 1:
                    dark = math.hypot(u + 0.35, v + 0.55) / 1.6
                    dark += grain * (noise(x // 2, (y + x // 2 % 2) // 2) - 0.5)
                    self.dot(x, y, shades[max(0, min(len(shades) - 1, int(dark * len(shades))))])

    def outline(self, colour="k"):
        width, height = self.image.size
        alpha = self.image.getchannel("A").load()
        solid = {(x, y) for y in range(height) for x in range(width) if alpha[x, y]}
        for x, y in solid:
            for near in {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - solid:
                self.dot(*near, colour)
        return self

    def save(self, name):
        path = FOLDER / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.image.save(path, optimize=True)


def noise(x, y):
    """A fixed value from 0 to 1 for each pixel."""
    mixed = (x * 374761393 + y * 668265263) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 13) * 1274126177) & 0xFFFFFFFF
    return (mixed >> 16) / 0x10000


def fox(stride=0.0, lift=0.0, bob=0):
    """The hero, facing right, with the feet on the bottom edge and the tail off centre."""
    sprite = Sprite(32, 32)
    wag = round(stride)
    sprite.ball(9.5, 23.5 + bob, 4, 2.6, "LFf")
    sprite.ball(6.5, 21 + bob + wag, 2.8, 3.4, "LFf")
    sprite.stamp(3, 16 + bob + wag, ".WW.. WWWW. WWWWw .Ww..")
    for side, fur, boot in ((-1, "f", "m"), (1, "F", "n")):
        x = 15 + side + round(side * stride * 3) - (side if stride else -(side > 0))
        y = 29 - round(max(0.0, side * lift) * 1.6)
        sprite.line([(15 + side, 25 + bob), (x, y)], fur, 2)
        sprite.stamp(x - 1, y, f"{boot * 2}. {boot * 3}")
    sprite.stamp(12, 20 + bob, "bBBBBBBB bBBBBBBB bBBBBBBB mnnnnyyn bbBBBBBb .bbbbbb.")
    hand = 14 - round(stride * 3)
    sprite.line([(14, 21 + bob), (hand, 23 + bob)], "C", 2)
    sprite.stamp(hand, 23 + bob, "LF Ff")
    sprite.stamp(11, 18 + bob, ".rRRRRRRR. rRRPPRRRRr")
    sprite.stamp(8, 18 + bob - abs(wag), "RR.. .RRr")
    sprite.stamp(10, 7 + bob, """
        .m.......m.... .mf.....fm.... .FWf...fWF.... .FWFFFFFFF....
        .FFLLLLLLFF... fFFLLLFFFFF... fFFFFFkFFFkF.. fFFFFFkFFFkF..
        WfFWWPFFWWWWWk .WWWWWWWWWWWW. ..wWWWWWWWww..""")
    return sprite.outline()


def draw_hero(folder="hero"):
    fox().save(f"{folder}/idle")
    for step in range(8):
        angle = 2 * math.pi * step / 8
        stride, lift = round(math.cos(angle), 2) or 0.01, -math.sin(angle)
        fox(stride, lift, bob=[1, 0, -1, 0][step % 4]).save(f"{folder}/walk_{step + 1}")


def draw_coin():
    for step, radius in enumerate((5, 4, 2.4, 1.2, 2.4, 4)):
        sprite = Sprite(16, 16)
        sprite.ball(8, 8, radius, 5, "Yyu" if step < 4 else "yyu")
        if radius > 2:
            x = 7 if step < 3 else 8
            sprite.box(x, 6, 1, 4, "u")
            sprite.box(15 - x, 6, 1, 4, "Y")
        sprite.outline().save(f"coin/spin_{step + 1}")


def earth():
    sprite = Sprite(16, 16, "n")
    for x, y in ((1, 7), (9, 10), (4, 13), (11, 2), (3, 1)):
        sprite.stamp(x, y, "NN. NNm .mm")
    for x, y in ((7, 6), (14, 8), (13, 14), (0, 12), (8, 0)):
        sprite.dot(x, y, "m")
    return sprite


def bricks(height):
    sprite = Sprite(16, height, "D")
    for row in range(height // 4):
        for x in range(-4 * (row % 2), 16, 8):
            sprite.box(x, row * 4, 7, 3, "s" if noise(x % 16, row % 4) < 0.7 else "d")
            sprite.box(x, row * 4, 5, 1, "S")
    return sprite


def draw_tiles():
    earth().save("tiles/dirt")
    bricks(16).save("tiles/wall")

    grass = earth()
    for x, depth in enumerate(map(int, "4565445654345543")):
        grass.box(x, 0, 1, depth + 2, "m")
        grass.box(x, 0, 1, depth + 1, "g")
        grass.box(x, 0, 1, depth - 1, "G")
        grass.box(x, 0, 1, 1 + (x % 4 == 1), "H")
    grass.save("tiles/grass")

    window = bricks(16)
    window.stamp(3, 2, """
        ...kkkk... ..kYYmyk.. .kYYYmyyk. .kYYymyyk. .kYyymyyk. .kmmmmmmk.
        .kyyymyuk. .kyyymuuk. .kyuumuuk. SSSSSSSSSS DDDDDDDDDD""")
    window.save("tiles/window")

    door = bricks(32)
    for y in range(5, 32):
        inset = {5: 5, 6: 3, 7: 2, 8: 2}.get(y, 1)
        door.box(inset, y, 16 - 2 * inset, 1, "k")
        for x in range(inset + 1, 15 - inset) if y > 5 else ():
            door.dot(x, y, "D" if y in (12, 26) else "nTNN"[(x - 1) % 4])
    door.stamp(11, 19, "Yy yu")
    door.save("tiles/door")


def draw_scenery():
    tree = Sprite(48, 64)
    tree.box(21, 34, 7, 29, "N")
    tree.box(25, 34, 3, 29, "n")
    tree.box(21, 44, 1, 16, "T")
    tree.stamp(18, 60, "..NNNNnnnnn.. .NNNnNNnnnnn. NNNnnNNnmnnnn")
    tree.stamp(23, 49, ".m mm m.")
    for x, y, radius in ((24, 33, 11), (13, 31, 9), (35, 31, 9), (15, 20, 9), (33, 20, 9), (24, 15, 10)):
        tree.ball(x, y, radius, radius * 0.9, "HGGge", grain=0.35)
    for x, y in ((13, 21), (31, 25), (21, 33), (26, 12), (37, 32)):
        tree.stamp(x, y, "PR Rr")
    tree.outline().save("props/tree")

    bush = Sprite(32, 16)
    for x, y, radius in ((16, 10, 7), (8, 13, 5), (24, 13, 5.5)):
        bush.ball(x, y, radius, radius, "HGGge", grain=0.35)
    bush.outline().save("props/bush")

    cloud = Sprite(48, 24)
    for x, y, wide, tall in ((24, 16, 20, 4), (31, 12, 8, 6), (20, 11, 9, 8), (11, 15, 6, 4)):
        cloud.ball(x, y, wide, tall, "IIIi")
    cloud.outline("i").save("props/cloud")

    rock = Sprite(16, 16)
    rock.ball(7, 14, 5.5, 6, "Ssd")
    rock.ball(12, 15, 3, 3, "Ssd")
    rock.outline().save("props/rock")


def draw_props():
    Sprite(16, 16).stamp(3, 5, """
        ...RRRR... .RPWWRRRr. .PRWWRRWr. RRRRRRRRrr RWRRRWWrrr .rrrrrrrr.
        ...wwww... ...WWWw... ...WWWw... ..WWWWww..""").outline().save("props/mushroom")
    Sprite(16, 16).stamp(5, 4, """
        .W.W. WWyWW .yuy. WWyWW .WgW. ..g.. G.g.. GGg.G .GgGG ..gG. ..g..
        """).outline().save("props/flower")
    Sprite(16, 16).stamp(1, 3, """
        .TTTTTTTTTTT.. .TNNNNNNWNNNN. .TNWWWWWWWNNNn .TNNNNNNWNNNn. .nnnnnnnnnnn..
        ......mm...... ......Nn...... ......Nn...... ......Nn...... ......Nn......
        ......Nn...... ......Nn......""").outline().save("props/sign")
    Sprite(24, 16).stamp(4, 3, """
        ..yTTTTTTTTTTy.. .yyTNNNNNNNNNyu. yyNNNNNNNNNNNNyu yuNNNNNNNNNNNNyu
        yunnnnYyyunnnnyu uuuuuuykkuuuuuuu yummmmykkummmmyu yuNNNNyuuuNNNNyu
        yuNNNNNNNNNNNNyu yunnnnnnnnnnnnyu yuNNNNNNNNNNNNyu uuuuuuuuuuuuuuuu
        """).outline().save("props/chest")

    crate = Sprite(16, 16, "k")
    crate.box(1, 1, 14, 14, "N")
    crate.line([(1, 14), (1, 1), (14, 1)], "T")
    crate.box(3, 3, 10, 10, "m")
    for x in (4, 7, 10):
        crate.box(x, 4, 2, 9, "n")
    crate.line([(3, 12), (12, 3)], "N", 3)
    crate.line([(3, 11), (11, 3)], "T")
    crate.save("props/crate")


def draw_ui():
    heart = ".RRR.RRR. RWPRRRRRr RPRRRRRRr RRRRRRRrr .RRRRRrr. ..RRRrr.. ...Rrr... ....r...."
    Sprite(16, 16).stamp(3, 4, heart).outline().save("ui/heart")
    empty = heart.translate(str.maketrans("WPRr", "ssdD"))
    Sprite(16, 16).stamp(3, 4, empty).outline().save("ui/heart_empty")

    panel = Sprite(26, 26)
    for inset, colour in enumerate("kTNmwW", start=1):
        corners = (inset, inset, 25 - inset, 25 - inset)
        panel.pen.rounded_rectangle(corners, max(0, 3 - inset), PALETTE[colour])
    for x in (2, 20):
        for y in (2, 20):
            panel.stamp(x, y, "YYyu Yyyu yyyu uuuu")
    # The marker ring: what stretches on the top and left, the content on the bottom and right.
    for marker in ((9, 0, 16, 0), (0, 9, 0, 16), (6, 25, 19, 25), (25, 6, 25, 19)):
        panel.pen.line(marker, "#000000")
    panel.save("ui/panel.9")


if __name__ == "__main__":
    draw_hero()
    draw_coin()
    draw_tiles()
    draw_scenery()
    draw_props()
    draw_ui()
