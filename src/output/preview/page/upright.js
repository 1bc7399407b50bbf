// Puts a frame together, upright, with its pivot on the origin of a view.

/** Browsers refuse a canvas that is much larger than this on a side. */
const LARGEST_SCRATCH = 8192;
const scratch = element("canvas");

/** A rectangle of the untrimmed sprite, measured from the frame's pivot. */
const fromPivot = ({ pivot }, [x, y, width, height]) => [x - pivot[0], y - pivot[1], width, height];
const partRect = (part) => fromPivot(part.frame, [...part.offset, ...part.size]);
const sourceRect = (frame) => fromPivot(frame, [0, 0, ...frame.source]);

/** The rectangle that holds the pixels of all the frames of `item`. */
const keptRect = (item) => (item.kept ??= union(framesOf(item).flatMap((frame) => frame.parts.map(partRect))));

function drawParts(context, frame, view) {
  context.imageSmoothingEnabled = view.zoom < texelsPerPixel();
  for (const part of frame.parts) {
    const [x, y, width, height] = project(view, partRect(part));
    const [across, down] = part.turns ? [height, width] : [width, height];
    context.save();
    context.translate(x + width / 2, y + height / 2);
    context.rotate((-part.turns * Math.PI) / 2);
    drawFromPage(context, part.slot.page, part.rect, [-across / 2, -down / 2, across, down]);
    context.restore();
  }
}

/** Draws `frame`, which is `item` or one of its frames. */
function drawUpright(context, item, frame, view) {
  const zoom = texelsPerPixel();
  const bounds = keptRect(item);
  const [left, top, width, height] = bounds.map((length) => length * zoom);
  const fitsScratch = Math.min(width, height) >= 1 && Math.max(width, height) <= LARGEST_SCRATCH;
  if (view.zoom >= zoom || !fitsScratch) return drawParts(context, frame, view);

  // Shrunk one by one, differently trimmed frames would round differently and wobble. So each is
  // put together at full size in the rectangle that they all share, and that is shrunk.
  Object.assign(scratch, { width: Math.ceil(width), height: Math.ceil(height) });
  drawParts(scratch.getContext("2d"), frame, { x: -left, y: -top, zoom });
  Object.assign(context, { imageSmoothingEnabled: true, imageSmoothingQuality: "medium" });
  context.drawImage(scratch, ...project(view, bounds));
}
