// The Sheet tab: the selection's file, with its grid or its regions to drag.

const slicer = new Viewport({
  id: "slicer",
  margin: 40,
  wholeRect: () => [0, 0, ...(slicing.picture?.size ?? [1, 1])],
  draw: drawSlicer,
});
/** Cells get their numbers from this size on, in CSS pixels. */
const LEAST_NUMBERED_CELL = 40;
const MOST_CELLS_DRAWN = 20000;

const isSlicing = () => Boolean(state.selected && slicing.draft && slicing.picture?.image);
const laneColour = (lane) => `box-${lane % BOX_COLOURS}`;

function drawLaneNames(context, view, layout) {
  const length = Math.ceil(layout.total / laneNames().length);
  useLabelFont(context);
  laneNames().forEach((name, lane) => {
    const [x, y] = project(view, layout.rectOf(laneKind() === "columns" ? lane : lane * length));
    const [width, height] = labelSize(context, name);
    const place = laneKind() === "rows" ? [Math.max(0, x - width - 2), y] : [x, Math.max(0, y - height - 2)];
    if (name) drawLabel(context, name, place, laneColour(lane));
  });
}

function drawGrid(context, view) {
  const layout = gridLayout();
  const [, keys] = slicing.draft.entries[slicing.active] ?? [];
  const orders = grouped(keys ? [...pickedIn(keys).entries()] : [], ([, number]) => number);
  const isNumbered = Math.min(...layout.cell) * view.zoom >= LEAST_NUMBERED_CELL * devicePixelRatio;
  const cells = Array.from({ length: Math.min(layout.total, MOST_CELLS_DRAWN) }, (_, number) => ({
    number,
    rect: project(view, layout.rectOf(number)),
  }));
  const shown = cells.filter(({ rect }) => slicer.shows(rect));
  outline(
    context,
    shown.map(({ rect }) => rect),
    "outline",
  );
  for (const { number, rect } of shown) {
    const { lane, step } = placeOfCell(number, layout);
    const counted = keys && pickKey(keys) === "steps" ? step : number;
    const isPicked = orders.has(counted) && (pickKey(keys) === "cells" || laneNames()[lane] !== "");
    context.fillStyle = `${colour("accent")}38`;
    if (isPicked) context.fillRect(...rect);
    if (isNumbered) drawLabel(context, `${counted}`, rect, isPicked ? "accent" : "quiet");
  }
  drawLaneNames(context, view, layout);
  if (slicer.canvas.matches(":focus-visible"))
    outline(context, [project(view, layout.rectOf(slicing.cursor))], "text", 2 * hairline());
}

function drawRegions(context, view) {
  for (const { name, rect, index } of regionList()) {
    const shown = project(view, rect);
    outline(context, [shown], laneColour(index), 2 * hairline());
    if (index !== slicing.active) continue;
    drawHandles(context, shown, laneColour(index));
    drawLabel(context, name, [shown[0] + 5 * hairline(), shown[1] - 17 * devicePixelRatio], laneColour(index));
  }
}

function drawSlicer(context, view) {
  if (!isSlicing()) return;
  const { image, size } = slicing.picture;
  context.fillStyle = checkerboard(context);
  context.fillRect(...project(view, [0, 0, ...size]));
  context.imageSmoothingEnabled = view.zoom < 1;
  context.drawImage(image, ...project(view, [0, 0, ...size]));
  if (slicing.draft.regions) drawRegions(context, view);
  else if (slicing.draft.grid) drawGrid(context, view);
}

/** The grid's line at a point of the canvas: its axis, and how many cells come before it. */
function gridLineAt(canvasPoint) {
  const [point, { cell, margin, spacing }] = [slicer.unproject(canvasPoint), gridLayout()];
  const distance = Math.min(gripDistance(slicer), Math.min(...cell) / 4);
  if (!holds([-distance, -distance, ...slicing.picture.size.map((length) => length + 2 * distance)], point))
    return null;
  const lines = point.map((at, axis) => {
    const cells = Math.max(0, Math.round((at - margin) / (cell[axis] + spacing)));
    return { axis, cells, gap: Math.abs(at - margin - Math.max(0, cells * (cell[axis] + spacing) - spacing)) };
  });
  return lines.sort((one, other) => one.gap - other.gap).find(({ gap }) => gap < distance);
}

/** The first line sets the margin, and any other the size of the cells. */
function grabGridLine(point) {
  const { axis, cells } = gridLineAt(point) ?? {};
  if (axis === undefined) return null;
  const [{ cell, margin, spacing, room }, before] = [gridLayout(), slicing.draft.grid];
  const move = (shift) => {
    // Starting from the grid as it was, so that no lane loses its name on the way.
    slicing.draft.grid = before;
    if (cells === 0) return setGrid({ margin: Math.max(0, Math.round(margin + shift[axis])) });
    const wanted = Math.max(1, cell[axis] + shift[axis] / cells);
    const dividing = room[axis] / Math.max(1, Math.round(room[axis] / (wanted + spacing))) - spacing;
    const snaps = Number.isInteger(dividing) && Math.abs(dividing - wanted) * cells < gripDistance(slicer);
    setGrid({ cell_size: shortest(cell.with(axis, snaps ? dividing : Math.round(wanted))), count: null });
  };
  return drag(slicer, point, move, saveCut);
}

/** A drag from inside a region moves it, and one from anywhere else on the picture draws a new one. */
function grabRegion(canvasPoint, { shiftKey }) {
  const [point, { size }, all] = [slicer.unproject(canvasPoint), slicing.picture, regionList()];
  const found = !shiftKey && rectAt([...all.slice(slicing.active), ...all], point, gripDistance(slicer));
  if (found) {
    const {
      thing: { name, rect, index },
      grip,
    } = found;
    slicing.active = index;
    refreshForms();
    return drag(
      slicer,
      canvasPoint,
      (shift) => setRegion(index, { name, rect: movedRect(rect, grip, shift) }),
      saveCut,
    );
  }
  const near = gripDistance(slicer);
  if (!holds([-near, -near, ...size.map((length) => length + 2 * near)], point)) return null;
  const name = newRegionName();
  const draw = (shift) => {
    const corners = [point, point.map((at, axis) => at + shift[axis])];
    const rect = union(
      corners.map((corner) => [...corner.map((at, axis) => clamp(Math.round(at), 0, size[axis])), 0, 0]),
    );
    setRegion(all.length, { name, rect });
  };
  return drag(slicer, canvasPoint, draw, saveCut);
}

function cellAt(canvasPoint) {
  const { cell, margin, spacing, columns, rows } = gridLayout();
  const [column, row] = slicer
    .unproject(canvasPoint)
    .map((at, axis) => Math.floor((at - margin) / (cell[axis] + spacing)));
  return holds([0, 0, columns, rows], [column, row]) ? row * columns + column : null;
}

const showsGrid = () => isSlicing() && slicing.draft.grid && !slicing.draft.regions;
const showsRegions = () => isSlicing() && slicing.draft.regions;

function slicerCursor(point) {
  const region = showsRegions() && rectAt(regionList(), slicer.unproject(point), gripDistance(slicer));
  if (showsRegions()) return region ? cursorFor(region.grip) : "crosshair";
  return ["col-resize", "row-resize"][showsGrid() && gridLineAt(point)?.axis] ?? "default";
}

function slicerKeys() {
  const region = showsRegions() && regionList()[slicing.active];
  const change = (to) => {
    setRegion(region.index, to);
    saveCut();
  };
  const leave = { Escape: () => list.focus() };
  if (region) {
    const nudge = (shift, { shiftKey }) =>
      change({ ...region, rect: movedRect(region.rect, shiftKey ? SIZE_GRIP : WHOLE_GRIP, shift) });
    const [remove, next] = [() => change(null), () => (slicing.active = (region.index + 1) % regionList().length)];
    return { ...arrowKeys(nudge), ...leave, Delete: remove, Backspace: remove, n: next };
  }
  if (!showsGrid()) return leave;
  const { columns, total } = gridLayout();
  const walk = ([across, down]) => {
    const next = slicing.cursor + across + down * columns;
    slicing.cursor = next >= 0 && next < total ? next : clamp(slicing.cursor, 0, total - 1);
  };
  const pick = ({ shiftKey }) => pickCell(slicing.cursor, shiftKey);
  return { ...arrowKeys(walk), ...leave, Enter: pick, " ": pick, Backspace: unpickCell };
}

function watchSlicer() {
  slicer.watch({
    onGrab: (point, event) => (showsRegions() ? grabRegion(point, event) : showsGrid() && grabGridLine(point)),
    onClick(point, { shiftKey }) {
      const number = showsGrid() ? cellAt(point) : null;
      if (number !== null) pickCell((slicing.cursor = number), shiftKey);
    },
    onHover: (point) => point && (slicer.canvas.style.cursor = slicerCursor(point)),
  });
  slicer.canvas.onfocus = slicer.canvas.onblur = refreshForms;
  takeKeys(slicer.canvas, slicerKeys);
}
