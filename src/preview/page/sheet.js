// The pages, side by side on one canvas that pans and zooms.

const sheet = byId("sheet");
const ZOOMS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
let view = { x: 0, y: 0, zoom: 1 };
/** Until the user moves the view, it follows the window's size. */
let isFitted = true;
let isSheetStale = true;
let hovered = null;

const pageRect = (page) => [page.x, page.y, page.width, page.height];
const slotRect = ({ page, rect: [x, y, width, height] }) => [page.x + x, page.y + y, width, height];

/** Lays the pages out in rows of `columns`, and gives the zoom at which they would fill the canvas. */
function arrangePages(columns) {
  const gap = Math.ceil(pages.reduce((most, page) => Math.max(most, page.width, page.height), 0) / 16);
  let [x, y, right, bottom] = [0, 0, 0, 0];
  pages.forEach((page, index) => {
    if (index > 0 && index % columns === 0) [x, y] = [0, bottom + gap];
    [page.x, page.y] = [x, y];
    [right, bottom] = [Math.max(right, x + page.width), Math.max(bottom, y + page.height)];
    x += page.width + gap;
  });
  return Math.min(sheet.width / right, sheet.height / bottom);
}

function setView(next) {
  [view, isFitted, isSheetStale] = [next, false, true];
  byId("zoom").value = `${Math.round(view.zoom * 100)}%`;
}

const zoomTo = (rect) => setView(fitted(sheet, rect, 24, 16 * hairline()));
const pan = (x, y) => setView({ ...view, x: view.x + Math.round(x), y: view.y + Math.round(y) });

function fitPages() {
  cleared(sheet);
  const zooms = pages.map((_, index) => arrangePages(index + 1));
  arrangePages(zooms.lastIndexOf(Math.max(...zooms)) + 1);
  zoomTo(union(pages.map(pageRect)));
  isFitted = true;
}

/** Goes one zoom level in or out, keeping the point `x`, `y` still. */
function stepZoom(isInward, [x, y] = pointOfInterest()) {
  const next = isInward ? ZOOMS.find((zoom) => zoom > view.zoom) : ZOOMS.findLast((zoom) => zoom < view.zoom);
  const zoom = next ?? view.zoom;
  const moved = (origin, still) => Math.round(still - ((still - origin) * zoom) / view.zoom);
  setView({ x: moved(view.x, x), y: moved(view.y, y), zoom });
}

/** The middle of a frame on the canvas, unless that is out of view. */
function middleInView(frame) {
  const [x, y, width, height] = project(view, slotRect(frame.slot));
  const middle = [x + width / 2, y + height / 2];
  return isOnSheet([...middle, 0, 0]) ? middle : null;
}

function pointOfInterest() {
  return (state.selected && middleInView(framesOf(state.selected)[0])) ?? [sheet.width / 2, sheet.height / 2];
}

function reveal(frame) {
  if (!middleInView(frame)) setView(centred(sheet, slotRect(frame.slot), view.zoom));
}

function isOnSheet([x, y, width, height]) {
  return x < sheet.width && y < sheet.height && x + width > 0 && y + height > 0;
}

const isWhole = (frame) => !frame.pieces;

/** Where a frame's pivot lies among the pages, having turned with the frame. */
function pivotPoint(frame) {
  const [left, top, width, height] = slotRect(frame.slot);
  const [x, y] = [frame.pivot[0] - frame.offset[0], frame.pivot[1] - frame.offset[1]];
  const [across, down] = [[y, height - x], [x, y], [width - y, x]][frame.turns + 1];
  return project(view, [left + across, top + down, 0, 0]);
}

function drawSheet() {
  isSheetStale = false;
  const context = cleared(sheet);
  const shown = pages.filter((page) => isOnSheet(project(view, pageRect(page))));
  const onSheet = (slot) => project(view, slotRect(slot));
  const slots = shown.flatMap((page) => page.slots).filter((slot) => isOnSheet(onSheet(slot)));
  const matching = new Set(state.matches.flatMap(slotsOf));
  const matches = slots.filter((slot) => matching.has(slot));

  context.imageSmoothingEnabled = view.zoom < 1;
  context.fillStyle = checkerboard(context);
  for (const page of shown) {
    context.fillRect(...project(view, pageRect(page)));
    context.drawImage(page.image, ...project(view, pageRect(page)));
  }
  if (matches.length < slots.length) {
    context.fillStyle = `${colour("desk")}cc`;
    for (const page of shown) context.fillRect(...project(view, pageRect(page)));
    context.fillStyle = checkerboard(context);
    for (const slot of matches) {
      context.fillRect(...onSheet(slot));
      context.drawImage(slot.page.image, ...slot.rect, ...onSheet(slot));
    }
  }
  if (byId("outlines").checked) {
    // Fainter from afar, where the lines would hide the sprites.
    context.globalAlpha = Math.min(0.7, view.zoom * 0.4);
    outline(context, matches.filter((slot) => slot.frames.length === 1).map(onSheet), "outline");
    context.globalAlpha = 1;
    outline(context, matches.filter((slot) => slot.frames.length > 1).map(onSheet), "duplicate");
  }
  if (hovered) outline(context, [onSheet(hovered)], "text");
  const selected = state.selected ? slotsOf(state.selected) : [];
  outline(context, selected.map(onSheet), "accent", 2 * hairline());
  if (byId("pivots").checked) markPivots(context, matches.flatMap((slot) => slot.frames).filter(isWhole).map(pivotPoint));
}

const pointer = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];

function slotAt([x, y]) {
  const [left, top] = [(x - view.x) / view.zoom, (y - view.y) / view.zoom];
  const holds = (rect) => left >= rect[0] && top >= rect[1] && left < rect[0] + rect[2] && top < rect[1] + rect[3];
  return pages.find((page) => holds(pageRect(page)))?.slots.find((slot) => holds(slotRect(slot)));
}

function hover(slot) {
  isSheetStale ||= slot !== hovered;
  hovered = slot;
  sheet.title = slot?.frames[0].name ?? "";
}

/** Drag to pan, turn the wheel to zoom, and click to pass a frame to `select`. */
function watchSheet(select) {
  let drag = null;
  let wheel = 0;
  sheet.onpointerdown = (event) => {
    if (event.button > 1) return;
    sheet.setPointerCapture(event.pointerId);
    drag = { from: pointer(event), view, hasMoved: false };
  };
  sheet.onpointermove = (event) => {
    if (!drag) return hover(slotAt(pointer(event)));
    const [x, y] = pointer(event).map((value, axis) => Math.round(value - drag.from[axis]));
    drag.hasMoved ||= Math.hypot(x, y) > 4 * devicePixelRatio;
    if (drag.hasMoved) setView({ ...drag.view, x: drag.view.x + x, y: drag.view.y + y });
  };
  sheet.onpointerup = (event) => {
    const shared = drag && !drag.hasMoved && slotAt(pointer(event))?.frames;
    // Each click on a shared rectangle selects the next of its frames.
    if (shared) select(shared[(shared.indexOf(state.selected) + 1) % shared.length]);
  };
  sheet.onlostpointercapture = () => (drag = null);
  sheet.onpointerleave = () => hover(undefined);
  sheet.onwheel = (event) => {
    event.preventDefault();
    // A touchpad sends many small steps, and a pinch smaller ones still.
    wheel += event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 4 : 1);
    if (Math.abs(wheel) < 50) return;
    stepZoom(wheel < 0, pointer(event));
    wheel = 0;
  };
  new ResizeObserver(() => {
    if (isFitted) fitPages();
    drawSheet();
  }).observe(sheet);
}
