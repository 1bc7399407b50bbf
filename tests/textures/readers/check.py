"""Opens each texture in a folder and compares it with its name and its .rgba twin.

A name is CONTAINER-ENCODING-WxH-LAYERS-LEVELS-SRGB-PREMULTIPLIED-ZSTD, with 0 layers unless it is
an array. The twin holds every level of every layer, largest first.
"""

import json
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE / "site-packages"))

import numpy as np
import texture2ddecoder
import zstandard
from PIL import Image

# Every other encoding has blocks of 16 bytes.
BLOCK_BYTES = {"rgba8": 64, "bc1": 8}
# Plain, then sRGB.
DXGI = {"rgba8": (28, 29), "bc1": (71, 72), "bc2": (74, 75), "bc3": (77, 78), "bc7": (98, 99)}
VULKAN = {"rgba8": (37, 43), "bc1": (133, 134), "bc2": (135, 136), "bc3": (137, 138), "bc7": (145, 146)}
VULKAN |= {"etc2": (151, 152), "astc4x4": (157, 158), "astc6x6": (165, 166)}
OPENGL = {"etc2": (0x9278, 0x9279), "astc4x4": (0x93B0, 0x93D0), "astc6x6": (0x93B4, 0x93D4)}
# Straight, then premultiplied.
FOUR_CC = {"rgba8": (bytes(4), None), "bc1": (b"DXT1", None), "bc2": (b"DXT3", b"DXT2"), "bc3": (b"DXT5", b"DXT4")}


class Texture:
    def __init__(self, path):
        _, self.encoding, size, layers, levels, srgb, premultiplied, zstd = path.stem.split("-")
        self.path, self.data = path, path.read_bytes()
        self.width, self.height = map(int, size.split("x"))
        self.layers, self.levels = int(layers), int(levels)
        self.srgb, self.premultiplied = srgb == "true", premultiplied == "true"
        self.zstd = zstd == "true"
        self.side = 6 if self.encoding == "astc6x6" else 4
        self.block_bytes = BLOCK_BYTES.get(self.encoding, 16)

    def surfaces(self):
        return [(layer, level) for layer in range(max(self.layers, 1)) for level in range(self.levels)]

    def size(self, level):
        return self.width >> level, self.height >> level

    def length(self, level):
        width, height = self.size(level)
        return width * height * self.block_bytes // self.side**2

    def decode(self, data, start, level):
        data, size = data[start : start + self.length(level)], self.size(level)
        if self.encoding == "rgba8":
            return data
        # texture2ddecoder has no BC2, and ignores the alpha of BC1.
        if self.encoding in ("bc1", "bc2"):
            return Image.frombytes("RGBA", size, data, "bcn", int(self.encoding[2])).tobytes()
        if self.encoding.startswith("astc"):
            bgra = texture2ddecoder.decode_astc(data, *size, self.side, self.side)
        elif self.encoding == "etc2":
            bgra = texture2ddecoder.decode_etc2a8(data, *size)
        else:
            bgra = getattr(texture2ddecoder, f"decode_{self.encoding}")(data, *size)
        return Image.frombytes("RGBA", size, bgra, "raw", "BGRA").tobytes()

    def compare(self, pixels, whole):
        expected = self.path.with_suffix(".rgba").read_bytes()
        expected = expected if whole else expected[: self.width * self.height * 4]
        difference = np.frombuffer(pixels, np.uint8).astype(int) - np.frombuffer(expected, np.uint8)
        # Decoders may round the interpolated colours of BC1 to BC3 differently.
        assert abs(difference).max() <= (2 if self.encoding in ("bc1", "bc2", "bc3") else 0), self.path


def read_dds(texture):
    height, width, _, _, levels = struct.unpack_from("<5I", texture.data, 12)
    assert (width, height, levels) == (texture.width, texture.height, texture.levels), texture.path
    four_cc = texture.data[84:88]
    if four_cc == b"DX10":
        dxgi = DXGI[texture.encoding][texture.srgb]
        expected = (dxgi, 3, 0, max(texture.layers, 1), 1 + texture.premultiplied)
        assert struct.unpack_from("<5I", texture.data, 128) == expected, texture.path
        start, pillow_knows_it = 148, dxgi not in (72, 75, 78)
    else:
        assert four_cc == FOUR_CC[texture.encoding][texture.premultiplied], texture.path
        assert not texture.srgb and not texture.layers, texture.path
        start, pillow_knows_it = 128, not texture.premultiplied
    if pillow_knows_it:
        texture.compare(Image.open(texture.path).convert("RGBA").tobytes(), whole=False)
    for _, level in texture.surfaces():
        yield texture.decode(texture.data, start, level)
        start += texture.length(level)
    assert start == len(texture.data), texture.path


def read_ktx(texture):
    assert texture.data[:12] == b"\xabKTX 11\xbb\r\n\x1a\n", texture.path
    *header, entry_bytes = struct.unpack_from("<13I", texture.data, 12)
    formats = [0, 1, 0, OPENGL[texture.encoding][texture.srgb], 0x1908]
    extent = [texture.width, texture.height, 0, texture.layers, 1, texture.levels]
    assert header == [0x04030201, *formats, *extent], texture.path
    starts, end = [], 64 + entry_bytes
    for level in range(texture.levels):
        length = texture.length(level) * max(texture.layers, 1)
        assert end % 4 == 0 and struct.unpack_from("<I", texture.data, end) == (length,), texture.path
        starts.append(end + 4)
        end += 4 + length
    assert end == len(texture.data), texture.path
    for layer, level in texture.surfaces():
        yield texture.decode(texture.data, starts[level] + layer * texture.length(level), level)


def read_ktx2(texture, parsed):
    levels = parsed.pop("levels")
    assert parsed == {
        "format": VULKAN[texture.encoding][texture.srgb],
        "size": [texture.width, texture.height],
        "layers": texture.layers,
        "srgb": texture.srgb,
        "premultiplied": texture.premultiplied,
        "zstd": texture.zstd,
        "writer": "spritebake",
    }, (texture.path, parsed)
    alignment = 1 if texture.zstd else 4 if texture.encoding == "rgba8" else texture.block_bytes
    starts = [level["start"] for level in levels]
    assert starts == sorted(starts, reverse=True) and all(start % alignment == 0 for start in starts), texture.path
    data = [texture.data[level["start"] :][: level["length"]] for level in levels]
    if texture.zstd:
        data = [zstandard.ZstdDecompressor().decompressobj().decompress(level) for level in data]
    lengths = [texture.length(level) * max(texture.layers, 1) for level in range(texture.levels)]
    assert list(map(len, data)) == [level["inflated"] for level in levels] == lengths, texture.path
    for layer, level in texture.surfaces():
        yield texture.decode(data[level], layer * texture.length(level), level)


def main(folder):
    dds, ktx, ktx2 = (sorted(folder.glob(f"*.{extension}")) for extension in ("dds", "ktx", "ktx2"))
    for texture in map(Texture, dds):
        texture.compare(b"".join(read_dds(texture)), whole=True)
    for texture in map(Texture, ktx):
        texture.compare(b"".join(read_ktx(texture)), whole=True)
    parsed = json.loads(subprocess.check_output(["node", HERE / "describe-ktx2.mjs", *ktx2]))
    for texture, description in zip(map(Texture, ktx2), parsed, strict=True):
        texture.compare(b"".join(read_ktx2(texture, description)), whole=True)
    print(len(dds + ktx + ktx2), "files agree")


main(Path(sys.argv[1]))
