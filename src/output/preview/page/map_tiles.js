// Unpacks and draws the tiles of a map. `tile_map.rs` says what stamps and moves are.

/** The longest side of the one picture that stands for a map when too many of its tiles are in view. */
const LARGEST_OVERVIEW = 4096;
/** How long the overview is worked on for each picture of the page, in milliseconds. */
const OVERVIEW_SLICE = 30;

/** Gives a layer its `count` of tiles, and the `stamps`, `xs` and `ys` of each. */
async function unpackLayer(layer, { moves, unitsPerPixel }) {
  const packed = new Blob([Uint8Array.from(atob(layer.tiles), (byte) => byte.charCodeAt(0))]);
  const bytes = new Uint8Array(
    await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
  const [stamps, xs, ys] = [Uint32Array, Float32Array, Float32Array].map((List) => new List(bytes.length >> 1));
  let [at, count, x, y] = [0, 0, 0, 0];
  const next = () => {
    let number = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) number |= ((byte = bytes[at++]) & 0x7f) << shift;
    return number;
  };
  for (; at < bytes.length; count++) {
    stamps[count] = next();
    const move = moves[next()];
    xs[count] = (x = (x + move[0]) | 0) / unitsPerPixel;
    ys[count] = (y = (y + move[1]) | 0) / unitsPerPixel;
  }
  Object.assign(layer, { count, stamps, xs, ys, isShown: layer.isVisible });
}

async function unpackMap(map) {
  for (const stamp of map.stamps) {
    const [across, down] = (stamp.edges = stamp.edges.map((edge) => edge.map((units) => units / map.unitsPerPixel)));
    stamp.frame = frames[stamp.frame];
    stamp.reach = Math.hypot(...across) + Math.hypot(...down);
  }
  await Promise.all(map.layers.map((layer) => unpackLayer(layer, map)));
}

/** The frame of a stamp, upright, untrimmed and tinted. */
function pictureOf(stamp) {
  if (stamp.pageSet === state.pageSet) return stamp.picture;
  const {
    frame,
    colour: [red, green, blue],
  } = stamp;
  const zoom = Math.min(texelsPerPixel(), LARGEST_SCRATCH / Math.max(...frame.source));
  const [width, height] = frame.source.map((length) => Math.max(1, Math.round(length * zoom)));
  const context = element("canvas", { width, height }).getContext("2d");
  drawParts(context, frame, { x: frame.pivot[0] * zoom, y: frame.pivot[1] * zoom, zoom });
  if (red + green + blue < 3 * 255) {
    const pixels = context.getImageData(0, 0, width, height);
    pixels.data.forEach((byte, at) => at % 4 < 3 && (pixels.data[at] = (byte * stamp.colour[at % 4]) / 255));
    context.putImageData(pixels, 0, 0);
  }
  return Object.assign(stamp, { pageSet: state.pageSet, picture: context.canvas }).picture;
}

/** Its corners go on whole pixels, so that no seam shows between two tiles. */
function drawTile(context, view, map, layer, index) {
  const stamp = map.stamps[layer.stamps[index]];
  const [x, y] = [view.x + layer.xs[index] * view.zoom, view.y + layer.ys[index] * view.zoom];
  const [left, top] = [Math.round(x), Math.round(y)];
  const edge = ([across, down]) => [Math.round(x + across * view.zoom) - left, Math.round(y + down * view.zoom) - top];
  context.setTransform(...edge(stamp.edges[0]), ...edge(stamp.edges[1]), left, top);
  context.globalAlpha = stamp.colour[3] / 255;
  context.drawImage(pictureOf(stamp), 0, 0, 1, 1);
}

/** The layer and the index of each tile that may be in `rect`, in drawing order. */
function* tilesIn(map, [left, top, width, height]) {
  for (const layer of map.layers.filter((layer) => layer.isShown)) {
    const { count, stamps, xs, ys } = layer;
    for (let index = 0; index < count; index++) {
      const { reach } = map.stamps[stamps[index]];
      const [x, y] = [xs[index] - left, ys[index] - top];
      if (x > -reach && y > -reach && x < width + reach && y < height + reach) yield [layer, index];
    }
  }
}

/** A picture of the whole map. Each call draws some more of it, until it `isDone`. */
function overviewOf(map) {
  if (map.overview?.pageSet !== state.pageSet) {
    const zoom = Math.min(1, LARGEST_OVERVIEW / Math.max(...map.size));
    const [width, height] = map.size.map((length) => Math.max(1, Math.round(length * zoom)));
    map.overview = {
      pageSet: state.pageSet,
      zoom,
      canvas: element("canvas", { width, height }),
      waiting: tilesIn(map, [0, 0, ...map.size]),
    };
  }
  const { overview } = map;
  const [context, end] = [
    overview.canvas.getContext("2d", { willReadFrequently: true }),
    performance.now() + OVERVIEW_SLICE,
  ];
  context.imageSmoothingEnabled = overview.zoom < texelsPerPixel();
  while (!overview.isDone && performance.now() < end) {
    const { value, done } = overview.waiting.next();
    if (done) overview.isDone = true;
    else drawTile(context, { x: 0, y: 0, zoom: overview.zoom }, map, ...value);
  }
  return overview;
}
