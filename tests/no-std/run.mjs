// Usage: node run.mjs no_std_consumer.wasm
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// The FNV-1a hash of the RGBA bytes of test-assets/bundles/page-*.png, as Pillow reads them.
const PIXELS = 0x58913c51;

// No imports are offered, so the module can need nothing from its host.
const wasm = readFileSync(process.argv[2]);
const { exports } = (await WebAssembly.instantiate(wasm)).instance;

for (const [file, codec] of ["fast", "small", "smallest"].entries()) {
  assert.equal(exports.hash_of_pixels(file) >>> 0, PIXELS, codec);
  assert.deepEqual([0, 150, 200].map((time) => exports.walk_x(file, time)), [12, 40, 76], codec);
  assert.equal(exports.notices_truncation(file), 1, codec);
}
console.log(`All three codecs decode in ${wasm.length} bytes of wasm, the files included.`);
