// Drawing. Canvases work in device pixels, so that a whole zoom is crisp on any screen.

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const hairline = () => Math.max(1, Math.round(devicePixelRatio));

/** Whole above 1, so that every texel is the same size. */
const crisp = (zoom) => (zoom >= 1 ? Math.floor(zoom) : zoom);

/** Clears `canvas`, and gives it a pixel for each of the screen's. */
function cleared(canvas, box = canvas.getBoundingClientRect()) {
  canvas.width = Math.round(box.width * devicePixelRatio);
  canvas.height = Math.round(box.height * devicePixelRatio);
  return canvas.getContext("2d");
}

/** `rect` under a view, which is an origin and a zoom, on whole pixels. */
function project({ x, y, zoom }, [left, top, width, height]) {
  const [fromX, fromY] = [Math.round(x + left * zoom), Math.round(y + top * zoom)];
  const [toX, toY] = [Math.round(x + (left + width) * zoom), Math.round(y + (top + height) * zoom)];
  return [fromX, fromY, toX - fromX, toY - fromY];
}

const middleOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** The view that has the point `x`, `y` in the middle of `canvas`. */
function centred(canvas, [x, y], zoom) {
  return { x: Math.round(canvas.width / 2 - x * zoom), y: Math.round(canvas.height / 2 - y * zoom), zoom };
}

/** The largest crisp view of `rect` that leaves `margin` CSS pixels on each side. */
function fitted(canvas, rect, margin, maxZoom) {
  const room = (length) => Math.max(1, length - 2 * margin * devicePixelRatio);
  const zoom = Math.min(room(canvas.width) / rect[2], room(canvas.height) / rect[3], maxZoom);
  return centred(canvas, middleOf(rect), crisp(zoom));
}

function checkerboard(context) {
  const side = 8 * hairline();
  const tile = element("canvas", { width: 2 * side, height: 2 * side });
  const pen = tile.getContext("2d");
  pen.fillStyle = colour("check-a");
  pen.fillRect(0, 0, 2 * side, 2 * side);
  pen.fillStyle = colour("check-b");
  pen.fillRect(0, 0, side, side);
  pen.fillRect(side, side, side, side);
  return context.createPattern(tile, "repeat");
}

/** Draws a line just outside each rectangle, where it hides none of the pixels. */
function outline(context, rects, colourName, width = hairline()) {
  context.strokeStyle = colour(colourName);
  context.lineWidth = width;
  for (const [x, y, across, down] of rects) {
    context.strokeRect(x - width / 2, y - width / 2, across + width, down + width);
  }
}

function markPivots(context, points) {
  const unit = hairline();
  for (const [fill, arm, thickness] of [[colour("panel"), 5, 2], [colour("pivot"), 4, 1]]) {
    const [long, short] = [arm * unit, thickness * unit];
    context.fillStyle = fill;
    for (const [x, y] of points) {
      context.fillRect(x - long, y - short, 2 * long, 2 * short);
      context.fillRect(x - short, y - long, 2 * short, 2 * long);
    }
  }
}

/** How many texels the chosen scale has for each pixel of the layout. */
const texelsPerPixel = () => fileOf(pages[0]).width / pages[0].width;

/** Draws `rect` of `page`, at the chosen scale and map, onto `target`. */
function drawFromPage(context, page, rect, target) {
  const ratio = texelsPerPixel();
  context.drawImage(fileOf(page).image, ...rect.map((length) => length * ratio), ...target);
}
