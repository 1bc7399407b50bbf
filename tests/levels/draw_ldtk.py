"""Draws each level of the projects in SOURCE to OUT/PROJECT/LEVEL.png: draw_ldtk.py SOURCE OUT.

OUT already has each Aseprite file as a PNG.
"""

import json
import sys
from pathlib import Path

from PIL import Image

source, out = map(Path, sys.argv[1:])


def sheet(path):
    return Image.open((out / path).with_suffix(".png") if path.endswith(".aseprite") else source / path).convert("RGBA")


def draw(level, tilesets):
    canvas = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
    for layer in reversed(level["layerInstances"]):
        tileset = tilesets.get(layer["__tilesetDefUid"])
        if not (layer["visible"] and tileset and tileset["relPath"]):
            continue
        image, side = sheet(tileset["relPath"]), tileset["tileGridSize"]
        for tile in layer["gridTiles"] + layer["autoLayerTiles"]:
            # This goes by the id, where we go by `src`.
            x, y = (tileset["padding"] + it * (side + tileset["spacing"]) for it in divmod(tile["t"], tileset["__cWid"])[::-1])
            part = image.crop((x, y, x + side, y + side))
            for bit, flip in (1, Image.FLIP_LEFT_RIGHT), (2, Image.FLIP_TOP_BOTTOM):
                part = part.transpose(flip) if tile["f"] & bit else part
            part.putalpha(part.getchannel("A").point(lambda it: round(it * tile["a"] * layer["__opacity"])))
            x, y = tile["px"][0] + layer["__pxTotalOffsetX"], tile["px"][1] + layer["__pxTotalOffsetY"]
            canvas.paste(Image.alpha_composite(canvas.crop((x, y, x + side, y + side)), part), (x, y))
    return canvas


for file in source.glob("*.ldtk"):
    project = json.loads(file.read_text())
    (out / file.stem).mkdir()
    for level in project["levels"]:
        if level["externalRelPath"]:
            level = json.loads((source / level["externalRelPath"]).read_text())
        draw(level, {it["uid"]: it for it in project["defs"]["tilesets"]}).save(out / file.stem / f"{level['identifier']}.png")
