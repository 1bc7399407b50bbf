// Prints, as JSON, what ktx-parse finds in each file that is named.
import { readFileSync } from 'node:fs';
import { KHR_DF_FLAG_ALPHA_PREMULTIPLIED, KHR_DF_TRANSFER_SRGB, KHR_SUPERCOMPRESSION_ZSTD, read } from 'ktx-parse';

function describe(path) {
  const texture = read(new Uint8Array(readFileSync(path)));
  const [format] = texture.dataFormatDescriptor;
  return {
    format: texture.vkFormat,
    size: [texture.pixelWidth, texture.pixelHeight],
    layers: texture.layerCount,
    srgb: format.transferFunction === KHR_DF_TRANSFER_SRGB,
    premultiplied: format.flags === KHR_DF_FLAG_ALPHA_PREMULTIPLIED,
    zstd: texture.supercompressionScheme === KHR_SUPERCOMPRESSION_ZSTD,
    writer: texture.keyValue.KTXwriter,
    levels: texture.levels.map(({ levelData, uncompressedByteLength }) => ({
      start: levelData.byteOffset,
      length: levelData.length,
      inflated: uncompressedByteLength,
    })),
  };
}

console.log(JSON.stringify(process.argv.slice(2).map(describe)));
