// Rectangles that are dragged by their edges, in whole pixels. Boxes, borders and regions all are.

/** How near the pointer must come to a handle, in CSS pixels. */
const GRIP_DISTANCE = 7;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A grip says which of the left, top, right and bottom edges move. */
const WHOLE_GRIP = [true, true, true, true];
const SIZE_GRIP = [false, false, true, true];

/** `GRIP_DISTANCE` in the units of what `viewport` shows. */
const gripDistance = (viewport) => (GRIP_DISTANCE * devicePixelRatio) / viewport.view.zoom;
const edgesOf = ([x, y, width, height]) => [x, y, x + width, y + height];
const holds = ([left, top, width, height], [x, y]) => x >= left && y >= top && x < left + width && y < top + height;

/** The grip of the edges of `rect` that are within `distance` of `point`, if any are. */
function edgeGrip(rect, point, distance, areEndless = false) {
  const edges = edgesOf(rect);
  const gaps = edges.map((edge, side) => Math.abs(edge - point[side % 2]));
  const isAlong = (axis) => point[axis] > edges[axis] - distance && point[axis] < edges[axis + 2] + distance;
  const isNearer = (side) => (side < 2 ? gaps[side] < gaps[side + 2] : gaps[side] <= gaps[side - 2]);
  const grip = gaps.map((gap, side) => gap < distance && isNearer(side) && (areEndless || isAlong(1 - (side % 2))));
  return grip.includes(true) ? grip : null;
}

/** The one of `things` whose `rect` is at `point`, with the grip. Edges come first, and then the smallest. */
function rectAt(things, point, distance) {
  const onEdge = things
    .map((thing) => ({ thing, grip: edgeGrip(thing.rect, point, distance) }))
    .find(({ grip }) => grip);
  const [inside] = things
    .filter(({ rect }) => holds(rect, point))
    .sort((one, other) => rectArea(one.rect) - rectArea(other.rect));
  return onEdge ?? (inside && { thing: inside, grip: WHOLE_GRIP });
}

/** `rect` once the edges of `grip` have moved by `shift`. It keeps at least one pixel each way. */
function movedRect(rect, grip, shift) {
  const edges = edgesOf(rect).map((edge, side) => edge + (grip[side] ? Math.round(shift[side % 2]) : 0));
  const [left, top] = [0, 1].map((axis) => (grip[axis + 2] ? edges[axis] : Math.min(edges[axis], edges[axis + 2] - 1)));
  return [left, top, Math.max(1, edges[2] - left), Math.max(1, edges[3] - top)];
}

function cursorFor(grip) {
  const [left, top, right, bottom] = grip;
  return left && right ? "move" : `${top ? "n" : bottom ? "s" : ""}${left ? "w" : right ? "e" : ""}-resize`;
}

/** Marks the corners of a projected rectangle as the ones that can be dragged. */
function drawHandles(context, rect, colourName) {
  const [left, top, right, bottom] = edgesOf(rect);
  for (const [fill, radius] of [
    [colour("panel"), 4 * hairline()],
    [colour(colourName), 3 * hairline()],
  ]) {
    context.fillStyle = fill;
    for (const x of [left, right])
      for (const y of [top, bottom]) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

/** What a viewport's `onGrab` gives. `move` gets how far the pointer has gone, in the viewport's units. */
function drag(viewport, from, move, drop) {
  const start = viewport.unproject(from);
  return {
    move(point) {
      isDragging = true;
      move(viewport.unproject(point).map((length, axis) => length - start[axis]));
      refreshForms();
    },
    drop() {
      isDragging = false;
      drop();
    },
  };
}

/** Has `canvas` act on `keys`, which the rest of the page then does not see. */
function takeKeys(canvas, keys) {
  canvas.onkeydown = (event) => {
    const action = !(event.ctrlKey || event.metaKey || event.altKey) && memberOf(keys(), event.key);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action(event);
    refreshForms();
  };
}

/** The arrow keys, each of which passes its direction and the event to `nudge`. */
const arrowKeys = (nudge) =>
  Object.fromEntries(Object.entries(NUDGES).map(([key, shift]) => [key, (event) => nudge(shift, event)]));
