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

/** The smallest rectangle that holds all of `rects`. */
function union(rects) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, width, height] of rects) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return [left, top, right - left, bottom - top];
}

/** The view that has `rect` in the middle of `canvas`. */
function centred(canvas, [x, y, width, height], zoom) {
  return {
    x: Math.round(canvas.width / 2 - (x + width / 2) * zoom),
    y: Math.round(canvas.height / 2 - (y + height / 2) * zoom),
    zoom,
  };
}

/** The largest crisp view of `rect` that leaves `margin` CSS pixels on each side. */
function fitted(canvas, rect, margin, maxZoom) {
  const room = (length) => Math.max(1, length - 2 * margin * devicePixelRatio);
  const zoom = Math.min(room(canvas.width) / rect[2], room(canvas.height) / rect[3], maxZoom);
  return centred(canvas, rect, crisp(zoom));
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

/** A rectangle of the untrimmed sprite, measured from the frame's pivot. */
const fromPivot = ({ pivot }, [x, y, width, height]) => [x - pivot[0], y - pivot[1], width, height];
const partRect = (frame, part) => fromPivot(frame, [...part.offset, ...part.size]);
const keptRect = (frame) => union(frame.parts.map((part) => partRect(frame, part)));
const sourceRect = (frame) => fromPivot(frame, [0, 0, ...frame.source]);

/** Draws `frame` upright, with its pivot on the view's origin. */
function drawUpright(context, frame, view) {
  for (const part of frame.parts) {
    const [x, y, width, height] = project(view, partRect(frame, part));
    const [across, down] = part.turns ? [height, width] : [width, height];
    context.save();
    context.imageSmoothingEnabled = view.zoom < 1;
    context.translate(x + width / 2, y + height / 2);
    context.rotate((-part.turns * Math.PI) / 2);
    context.drawImage(part.slot.page.image, ...part.rect, -across / 2, -down / 2, across, down);
    context.restore();
  }
}

/** Draws the polygon of `frame`, which lies as in `drawUpright`. */
function drawPolygon(context, frame, view) {
  context.beginPath();
  for (const corners of frame.triangles) {
    const points = corners.map((corner) => project(view, fromPivot(frame, [...frame.vertices[corner], 0, 0])));
    context.moveTo(...points[2]);
    for (const point of points) context.lineTo(...point);
  }
  context.strokeStyle = colour("guide");
  context.lineWidth = hairline();
  context.stroke();
}
