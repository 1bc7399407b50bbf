// The picture of the selection, upright and untrimmed, with what is known about it drawn on top.

const stage = new Viewport({ id: "stage", margin: 16, wholeRect: stageRect, draw: drawStage });
let stagedFrame = null;
/** The frame as its animation shows it, which may have more boxes and points. */
let stagedStep = null;

/** As many as the style has. */
const BOX_COLOURS = 6;
const boxesOf = (frame) => frame.boxes ?? [];
/** A box's colour goes by its name, so it is the same in every frame. */
const boxNumbers = new Map();

function numberOfBox(name) {
  if (!boxNumbers.has(name)) boxNumbers.set(name, boxNumbers.size);
  return boxNumbers.get(name);
}

/** The colours of the boxes of `item`, by name. A box gives way if another of them has its colour. */
function boxColours(item) {
  const numbers = new Map();
  for (const name of new Set(markedOf(item).flatMap(boxesOf).map((box) => box.name))) {
    let number = numberOfBox(name) % BOX_COLOURS;
    while (numbers.size < BOX_COLOURS && [...numbers.values()].includes(number)) number = (number + 1) % BOX_COLOURS;
    numbers.set(name, number);
  }
  return new Map([...numbers].map(([name, number]) => [name, `box-${number}`]));
}

/** All that is drawn for the selection. Its pivot and boxes may lie outside the sprite. */
function stageRect() {
  const rects = (frame) => [sourceRect(frame), ...boxesOf(frame).map(({ rect }) => fromPivot(frame, rect))];
  return state.selected ? union([[0, 0, 0, 0], ...markedOf(state.selected).flatMap(rects)]) : [0, 0, 1, 1];
}

/** The part of a sprite that lies within `insets` of its edges. */
function inset({ source: [width, height] }, [left, top, right, bottom]) {
  return [left, top, width - left - right, height - top - bottom];
}

function drawNineSlice(context, frame, onStage) {
  const [x, y, width, height] = inset(frame, frame.borders);
  outline(context, [[x, 0, width, frame.source[1]], [0, y, frame.source[0], height]].map(onStage), "guide");
  if (!frame.padding) return;
  const content = onStage(inset(frame, frame.padding));
  context.fillStyle = `${colour("padding")}40`;
  context.fillRect(...content);
  context.setLineDash([4 * hairline(), 3 * hairline()]);
  outline(context, [content], "padding", 2 * hairline());
  context.setLineDash([]);
}

/** Draws the triangles faintly, and the polygon round them boldly. */
function drawPolygon(context, { vertices, triangles }, onStage) {
  const points = vertices.map((vertex) => onStage([...vertex, 0, 0]));
  const sides = triangles.flatMap(([a, b, c]) => [[a, b], [b, c], [c, a]]);
  // Another tool's vertices may be in any order, but a side that two triangles share lies inside.
  for (const uses of grouped(sides, (side) => `${Math.min(...side)},${Math.max(...side)}`).values()) {
    const isInside = uses.length > 1;
    context.strokeStyle = colour("guide") + (isInside ? "60" : "");
    context.lineWidth = hairline() * (isInside ? 1 : 2);
    context.beginPath();
    for (const vertex of uses[0]) context.lineTo(...points[vertex]);
    context.stroke();
  }
}

function drawBoxes(context, frame, onStage) {
  const colours = boxColours(state.selected);
  const unit = devicePixelRatio;
  for (const { name, rect, isPoint } of boxesOf(frame)) {
    const [x, y, width, height] = onStage(rect);
    const shown = isPoint ? [x - 2 * unit, y - 2 * unit, 4 * unit, 4 * unit] : [x, y, width, height];
    outline(context, [shown], colours.get(name), 2 * hairline());
  }
  const labels = boxesOf(frame).map(({ name, rect }) => ({ name, rect: onStage(rect), colourName: colours.get(name) }));
  drawLabels(context, labels, onStage([0, 0, ...frame.source]));
}

function drawStage(context, view) {
  const frame = stagedFrame;
  if (!frame || !state.selected) return;
  const onStage = (rect) => project(view, fromPivot(frame, rect));
  context.fillStyle = checkerboard(context);
  context.fillRect(...project(view, sourceRect(frame)));
  drawUpright(context, state.selected, frame, view);
  drawMask(context, frame, onStage);
  if (byId("outlines").checked) {
    // The rectangles of an animation's frames would only flicker.
    const isStill = !player.animation || !player.isPlaying;
    if (isStill) outline(context, frame.parts.map((part) => project(view, partRect(part))), "outline");
    if (frame.triangles) drawPolygon(context, frame, onStage);
    if (frame.borders) drawNineSlice(context, frame, onStage);
    drawBoxes(context, stagedStep, onStage);
  }
  markPivots(context, [[view.x, view.y]]);
}

/** Tells of the pixel at `point` of the stage, if any is there. */
function showPixel(point) {
  const inSprite = point && stagedFrame && stage.unproject(point).map((length, axis) => length + stagedFrame.pivot[axis]);
  byId("pixel").textContent = inSprite ? pixelText(stagedFrame, inSprite) : "";
}

let wasPlaying = false;

/** Draws the stage again if the player has moved on. */
function updateStage() {
  const frame = state.selected && frameOfStep(state.selected, player.step);
  const step = frame && isAnimation(state.selected) ? state.selected.marked[indexOfStep(state.selected, player.step)] : frame;
  stage.isStale ||= step !== stagedStep || player.isPlaying !== wasPlaying;
  [stagedFrame, stagedStep, wasPlaying] = [frame, step, player.isPlaying];
  stage.drawIfStale();
}
