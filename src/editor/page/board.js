// The Sprite tab: the selection enlarged, with its shapes to drag.

const board = new Viewport({ id: "board", margin: 28, wholeRect: boardRect, draw: drawBoard, largestFit: 48 });
const NEIGHBOUR_OPACITY = 0.22;
/** From this zoom on, lines part the pixels. */
const LEAST_RULED_ZOOM = 10;
let showsNeighbours = true;

function boardRect() {
  return state.selected ? union([[0, 0, ...sizeInFile(shownFrame())], ...shapes().map(shapeRect)]) : [0, 0, 1, 1];
}

/** Draws `frame` so that its pivot lies on `pivot` of a view in file pixels. */
function drawOnPivot(context, frame, view, [x, y]) {
  drawParts(context, frame, {
    x: view.x + x * view.zoom,
    y: view.y + y * view.zoom,
    zoom: view.zoom / frame.art.scale,
  });
}

const pivotInFile = ({ pivot, art }) => pivot.map((length) => length / art.scale);

function drawNeighbours(context, view, pivot) {
  const { animation, step, isPlaying } = player;
  if (!animation || isPlaying || !showsNeighbours) return;
  const frameBy = (by) => frameOfStep(animation, (step + by + animation.steps) % animation.steps);
  context.globalAlpha = NEIGHBOUR_OPACITY;
  for (const frame of new Set([-1, 1].map(frameBy)))
    if (frame !== shownFrame()) drawOnPivot(context, frame, view, pivot);
  context.globalAlpha = 1;
}

function rulePixels(context, view, [width, height]) {
  if (view.zoom < LEAST_RULED_ZOOM) return;
  const [left, top, across, down] = project(view, [0, 0, width, height]);
  context.fillStyle = "#80808028";
  for (let x = 1; x < width; x++) context.fillRect(left + x * view.zoom, top, 1, down);
  for (let y = 1; y < height; y++) context.fillRect(left, top + y * view.zoom, across, 1);
}

function drawShape(context, view, shape, [width, height]) {
  const [x, y, across, down] = shapeRect(shape);
  const [rect, isActive] = [project(view, [x, y, across, down]), shape.id === shaping.activeId];
  if (shape.id === "pivot") {
    const radius = 8 * hairline();
    markPivots(context, [rect]);
    if (isActive) outline(context, [[rect[0] - radius, rect[1] - radius, 2 * radius, 2 * radius]], "pivot");
    return;
  }
  const lines =
    shape.id === "borders"
      ? [
          [x, 0, across, height],
          [0, y, width, down],
        ].map((it) => project(view, it))
      : [rect];
  // A rim sets the line off from art of any colour.
  outline(context, lines, "panel", 3 * hairline());
  context.setLineDash(shape.id === "padding" ? [4 * hairline(), 3 * hairline()] : []);
  outline(context, lines, shape.colourName, 2 * hairline());
  context.setLineDash([]);
  if (isActive || shape.key === "points") drawHandles(context, rect, shape.colourName);
}

/** A dotted line from a label to the nearest point of its shape. */
function drawLeader(context, { place, rect, colourName }) {
  const nearestIn = (area, point) => point.map((at, axis) => clamp(at, area[axis], area[axis] + area[axis + 2]));
  const end = nearestIn(rect, [place[0] + place[2] / 2, place[1] + place[3] / 2]);
  Object.assign(context, { strokeStyle: colour(colourName), lineWidth: hairline() });
  context.setLineDash([2 * hairline(), 2 * hairline()]);
  context.beginPath();
  context.moveTo(...nearestIn(place, end));
  context.lineTo(...end);
  context.stroke();
  context.setLineDash([]);
}

function drawBoard(context, view) {
  if (!state.selected) return;
  const [frame, all] = [shownFrame(), shapes()];
  const size = sizeInFile(frame);
  const whole = project(view, [0, 0, ...size]);
  context.fillStyle = checkerboard(context);
  context.fillRect(...whole);
  drawNeighbours(context, view, pivotInFile(frame));
  drawOnPivot(context, frame, view, pivotInFile(frame));
  drawMask(context, frame, (rect) =>
    project(
      view,
      rect.map((length) => length / frame.art.scale),
    ),
  );
  rulePixels(context, view, size);
  for (const shape of all.toReversed()) drawShape(context, view, shape, size);
  const named = all.filter((shape) => shape.name !== undefined);
  const labels = named.map((shape) => ({ ...shape, rect: project(view, shapeRect(shape)) }));
  for (const label of drawLabels(context, labels, whole)) drawLeader(context, label);
}

/** The nine-slice with the borders as they are now, stretched to fill `canvas`. */
function drawStretched(canvas) {
  const [frame, borders] = [shownFrame(), shapeById("borders").numbers];
  const [context, size] = [cleared(canvas), sizeInFile(frame)];
  if (canvas.width === 0) return;
  const zoom = Math.min(1, LARGEST_SCRATCH / Math.max(...size));
  const upright = element("canvas", { width: Math.ceil(size[0] * zoom), height: Math.ceil(size[1] * zoom) });
  drawOnPivot(upright.getContext("2d"), frame, { x: 0, y: 0, zoom }, pivotInFile(frame));
  const [margin, room] = [6 * hairline(), [canvas.width, canvas.height]];
  const enlarged = crisp(Math.min(...size.map((length, axis) => (room[axis] - 2 * margin) / (1.5 * length))));
  const cuts = (axis) => {
    const [before, after, end] = [borders[axis], borders[axis + 2], room[axis] - margin];
    const from = [0, before, size[axis] - after, size[axis]].map((at) => at * zoom);
    const to = [margin, margin + before * enlarged, end - after * enlarged, end].map(Math.round);
    return [0, 1, 2]
      .map((at) => [from[at], from[at + 1] - from[at], to[at], to[at + 1] - to[at]])
      .filter(([, length]) => length > 0);
  };
  context.imageSmoothingEnabled = enlarged < 1;
  for (const [x, width, left, across] of cuts(0)) {
    for (const [y, height, top, down] of cuts(1))
      context.drawImage(upright, x, y, width, height, left, top, across, down);
  }
}

/** The shape at a point of the canvas, as `thing`, with its grip. The active one is the easiest to catch. */
function shapeAt(canvasPoint) {
  const [point, distance] = [board.unproject(canvasPoint), gripDistance(board)];
  const all = shapes().map((shape) => ({ ...shape, rect: shapeRect(shape) }));
  all.sort((one, other) => (other.id === shaping.activeId) - (one.id === shaping.activeId));
  const spot = all.find(
    ({ numbers, rect }) => numbers.length === 2 && Math.hypot(rect[0] - point[0], rect[1] - point[1]) < 1.5 * distance,
  );
  if (spot) return { thing: spot, grip: WHOLE_GRIP };
  // A border's line runs right across the sprite.
  const isOnSprite = holds(
    [-distance, -distance, ...sizeInFile(shownFrame()).map((length) => length + 2 * distance)],
    point,
  );
  const lineGrip = ({ id, rect }) => edgeGrip(rect, point, distance, id === "borders" && isOnSprite);
  const lines = all.filter(({ key }) => key === "nine_slice").map((thing) => ({ thing, grip: lineGrip(thing) }));
  const box = rectAt(
    all.filter(({ key }) => key === "boxes"),
    point,
    distance,
  );
  return (box?.grip !== WHOLE_GRIP && box) || lines.find(({ grip }) => grip) || box;
}

function grabShape(point) {
  const { thing: shape, grip } = (state.selected && shapeAt(point)) || {};
  if (!shape) return null;
  activate(shape);
  let { numbers } = shape;
  return drag(
    board,
    point,
    (shift) => showShape(shape, (numbers = movedNumbers(shape, grip, shift))),
    () => saveShape(shape, numbers),
  );
}

function hoverOverBoard(point) {
  const [frame, found] = point && state.selected ? [shownFrame(), shapeAt(point)] : [];
  board.canvas.style.cursor = found ? cursorFor(found.grip) : "grab";
  const inFile = frame && board.unproject(point);
  const text =
    frame &&
    pixelText(
      frame,
      inFile.map((length) => length * frame.art.scale),
      inFile,
    );
  byId("board-pixel").textContent = text ?? "";
}

function boardKeys() {
  if (!state.selected) return {};
  const all = shapes();
  const active = all.find(({ id }) => id === shaping.activeId) ?? all[0];
  const nudge = (shift, { shiftKey }) => {
    const near = active.key === "nine_slice" ? SIZE_GRIP.map((isFar) => !isFar) : WHOLE_GRIP;
    activate(active);
    saveShape(active, movedNumbers(active, shiftKey ? SIZE_GRIP : near, shift));
  };
  return {
    ...arrowKeys(nudge),
    n: () => activate(all[(all.indexOf(active) + 1) % all.length]),
    Delete: () => removeShape(active),
    Backspace: () => removeShape(active),
    ",": () => stepBy(-1),
    ".": () => stepBy(1),
    Escape: () => list.focus(),
  };
}

function watchBoard() {
  board.watch({ onGrab: grabShape, onHover: hoverOverBoard });
  takeKeys(board.canvas, boardKeys);
}
