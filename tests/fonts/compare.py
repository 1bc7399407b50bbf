"""Compares FOLDER/out/art.json with what FreeType and HarfBuzz make of FOLDER/art/ui.ttf: compare.py FOLDER SIZE."""

import json
import sys
from pathlib import Path

import freetype
import numpy
import uharfbuzz
from PIL import Image

folder, size = Path(sys.argv[1]), float(sys.argv[2])
file = str(folder / "art/ui.ttf")
atlas = json.loads((folder / "out/art.json").read_text())
font, page = atlas["meta"]["bitmapFonts"]["ui"], Image.open(folder / "out/art.png").convert("RGBA").getchannel("A")
face, shaper = freetype.Face(file), uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(file)))
face.set_char_size(int(size * 64))


def on_canvas(picture, x, y):
    canvas = Image.new("L", (int(4 * size),) * 2)
    canvas.paste(picture, (int(size) + x, int(size) + y))
    return numpy.asarray(canvas, dtype=int)


def advance(text):
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(shaper, buffer, {"liga": False, "dlig": False, "calt": False})
    return sum(position.x_advance for position in buffer.glyph_positions) * size / shaper.face.upem


worst = 0
for glyph in font["glyphs"]:
    character = chr(glyph["code"])
    assert abs(glyph["advance"] - advance(character)) <= 0.501, character
    if "frame" in glyph:
        face.load_char(character, freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP | freetype.FT_LOAD_RENDER)
        bitmap, (x, y, w, h) = face.glyph.bitmap, (atlas["frames"][glyph["frame"]]["frame"][key] for key in "xywh")
        theirs = Image.frombytes("L", (bitmap.width, bitmap.rows), bytes(bitmap.buffer))
        theirs = on_canvas(theirs, face.glyph.bitmap_left, font["baseline"] - face.glyph.bitmap_top)
        worst = max(worst, abs(on_canvas(page.crop((x, y, x + w, y + h)), glyph["x"], glyph["y"]) - theirs).max())

kerning = {(pair["first"], pair["second"]): pair["amount"] for pair in font["kerning"]}
codes = [glyph["code"] for glyph in font["glyphs"]]
alone = {code: advance(chr(code)) for code in codes}
wrong = [chr(a) + chr(b) for a in codes for b in codes
         if abs(kerning.get((a, b), 0) - (advance(chr(a) + chr(b)) - alone[a] - alone[b])) > 0.501]
print(f"{len(codes)} glyphs, {len(kerning)} pairs, alpha off by at most {worst}, wrong pairs: {wrong}")
sys.exit(not kerning or worst > 24 or bool(wrong))
