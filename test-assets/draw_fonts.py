#!/usr/bin/env python3
"""Writes the fonts in `fonts/`. Needs fontTools."""

from pathlib import Path

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

# Rows from the top. The last stands on the baseline.
PICTURES = {
    "A": [".#.", "#.#", "###", "#.#", "#.#"],
    "T": ["###", ".#.", ".#.", ".#.", ".#."],
    "V": ["#.#", "#.#", "#.#", "#.#", ".#."],
    "Ä": ["#.#", "...", ".#.", "#.#", "###", "#.#"],
    "日": ["####", "#..#", "####", "#..#", "####"],
}
PIXEL = 125
# As in real pixel fonts, glyphs start between two pixels and their strokes are a little too wide.
BEARING, EXCESS = 80, 8


def name(character):
    return f"uni{ord(character):04X}"


def squares(rows):
    pen = TTGlyphPen(None)
    for y, row in enumerate(reversed(rows)):
        for x in (x for x, mark in enumerate(row) if mark == "#"):
            left, bottom, side = BEARING + x * PIXEL, y * PIXEL, PIXEL + EXCESS
            pen.moveTo((left, bottom))
            for corner in (left, bottom + side), (left + side, bottom + side), (left + side, bottom):
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


def drop(rows):
    pen, width, height = TTGlyphPen(None), len(rows[0]) * 131, len(rows) * 137
    pen.moveTo((BEARING, 0))
    pen.qCurveTo((BEARING + 17, height), (BEARING + width // 2, height))
    pen.qCurveTo((BEARING + width, height - 53), (BEARING + width, 0))
    pen.closePath()
    return pen.glyph()


def font(family, draw):
    pictures = {" ": [], **PICTURES}
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder([".notdef", *map(name, pictures)])
    builder.setupCharacterMap({ord(character): name(character) for character in pictures})
    blank = TTGlyphPen(None).glyph()
    builder.setupGlyf({".notdef": blank, **{name(c): draw(rows) if rows else blank for c, rows in pictures.items()}})
    advances = {name(c): ((len(rows[0]) + 1) * PIXEL, BEARING) if rows else (250, 0) for c, rows in pictures.items()}
    builder.setupHorizontalMetrics({".notdef": (500, 0), **advances})
    builder.setupHorizontalHeader(ascent=875, descent=-250)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=875, sTypoDescender=-250)
    builder.setupPost()
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    return builder.font


folder = Path(__file__).parent / "fonts"
a, t, v, umlaut = map(name, "ATVÄ")

blocks = font("Blocks", squares)
# The listed pair overrides its classes, and the second lookup adds to the first.
addOpenTypeFeaturesFromString(blocks, f"""
    lookup first {{ pos {umlaut} {t} 0; pos [{a} {umlaut}] [{t} {v}] -125; }} first;
    lookup second {{ pos {a} {v} -125; }} second;
    feature kern {{ lookup first; lookup second; }} kern;
""")
blocks.save(folder / "blocks.ttf")

drops, pairs = font("Drops", drop), KernTable_format_0()
pairs.version, pairs.coverage, pairs.kernTable = 0, 1, {(v, a): -150}
drops["kern"] = newTable("kern")
drops["kern"].version, drops["kern"].kernTables = 0, [pairs]
drops.save(folder / "drops.ttf")
