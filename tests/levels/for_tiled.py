"""Copies MAP into FOLDER without its shapes, which we do not draw: for_tiled.py MAP FOLDER.

Tiled before 1.9 knows no tile that shows a part of an image, so each such part becomes an image.
Its rasteriser reads no template, so each is merged into its objects.
"""

import json
import shutil
import sys
import xml.etree.ElementTree as xml
from pathlib import Path

from PIL import Image

source, folder = map(Path, sys.argv[1:])
shutil.copytree(source.parent, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
copy = folder / source.name
if copy.suffix == ".json":
    level = json.loads(copy.read_text())
    for layer in level["layers"]:
        layer["objects"] = [it for it in layer.get("objects", []) if "gid" in it]
    copy.write_text(json.dumps(level))
else:
    level = xml.parse(copy)
    for group in level.findall("objectgroup"):
        for instance in group.findall("object[@template]"):
            template = xml.parse(folder / instance.attrib.pop("template")).find("object")
            instance.attrib = {**template.attrib, **instance.attrib}
        group[:] = [it for it in group if "gid" in it.attrib]
    level.write(copy)

for file in folder.glob("*.tsx"):
    tileset = xml.parse(file)
    for tile in tileset.findall("tile[@width]"):
        (x, y, width, height), image = (int(tile.get(key)) for key in ("x", "y", "width", "height")), tile.find("image")
        name = f"part{tile.get('id')}.png"
        Image.open(folder / image.get("source")).crop((x, y, x + width, y + height)).save(folder / name)
        image.attrib, tile.attrib = {"source": name}, {"id": tile.get("id")}
    tileset.write(file)
