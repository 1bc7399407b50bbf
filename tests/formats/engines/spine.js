// Prints, as JSON, the regions that spine-core finds in the `.atlas` file given.

import { readFileSync } from "node:fs";
import { TextureAtlas } from "@esotericsoftware/spine-core";

const atlas = new TextureAtlas(readFileSync(process.argv[2], "utf8"));
const regions = atlas.regions.map((region) => ({
  name: region.name,
  index: region.index,
  page: region.page.name,
  premultiplied: region.page.pma,
  // From the texture coordinates, since those are what Spine draws with.
  left: Math.round(region.u * region.page.width),
  top: Math.round(region.v * region.page.height),
  across: Math.round((region.u2 - region.u) * region.page.width),
  down: Math.round((region.v2 - region.v) * region.page.height),
  degrees: region.degrees,
  offsetX: region.offsetX,
  offsetY: region.offsetY,
  originalWidth: region.originalWidth,
  originalHeight: region.originalHeight,
  values: Object.fromEntries((region.names ?? []).map((name, place) => [name, region.values[place]])),
}));
console.log(JSON.stringify(regions));
