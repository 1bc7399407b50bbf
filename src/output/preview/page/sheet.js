// The pages, side by side on one canvas.

const sheet = new Viewport({
  id: "sheet",
  margin: 24,
  wholeRect: arrangeBest,
  draw: drawSheet,
  focusPoint: () => state.selected && middleInView(state.selected),
});
let hovered = null;

const pageRect = (page) => [page.x, page.y, page.width, page.height];
const slotRect = ({ page, rect: [x, y, width, height] }) => [page.x + x, page.y + y, width, height];
const firstRect = (item) => slotRect(framesOf(item)[0].parts[0].slot);

/** Lays the pages out in rows of `columns`, and gives the zoom at which they would fill the canvas. */
function arrangePages(columns) {
  const gap = Math.ceil(pages.reduce((most, page) => Math.max(most, page.width, page.height), 0) / 16);
  let [x, y, right, bottom] = [0, 0, 0, 0];
  pages.forEach((page, index) => {
    // Rows lie further apart, to leave room for the labels.
    if (index > 0 && index % columns === 0) [x, y] = [0, bottom + 2 * gap];
    [page.x, page.y] = [x, y];
    [right, bottom] = [Math.max(right, x + page.width), Math.max(bottom, y + page.height)];
    x += page.width + gap;
  });
  return Math.min(sheet.canvas.width / right, sheet.canvas.height / bottom);
}

/** Lays the pages out to suit the canvas's shape, and gives the rectangle that they take. */
function arrangeBest() {
  const zooms = pages.map((_, index) => arrangePages(index + 1));
  arrangePages(zooms.lastIndexOf(Math.max(...zooms)) + 1);
  return union(pages.map(pageRect));
}

/** The middle of an item's first rectangle on the canvas, unless that is out of view. */
function middleInView(item) {
  const middle = middleOf(project(sheet.view, firstRect(item)));
  return sheet.shows([...middle, 0, 0]) ? middle : null;
}

function reveal(item) {
  if (!middleInView(item)) sheet.lookAt(middleOf(firstRect(item)));
}

/** The part that holds a frame's pivot, or else lies nearest to it. */
function partAtPivot({ parts }) {
  const distance = (part) => {
    const [x, y, width, height] = partRect(part);
    return Math.hypot(clamp(0, x, x + width), clamp(0, y, y + height));
  };
  return parts.reduce((nearest, part) => (distance(part) < distance(nearest) ? part : nearest));
}

/** Where a frame's pivot lies among the pages, measured from `part` and having turned with it. */
function pivotPoint({ frame, slot, offset, turns }) {
  const [left, top, width, height] = slotRect(slot);
  const [x, y] = [frame.pivot[0] - offset[0], frame.pivot[1] - offset[1]];
  const [across, down] = [[y, height - x], [x, y], [width - y, x]][turns + 1];
  return project(sheet.view, [left + across, top + down, 0, 0]);
}

/** Puts each page's name above it, or above the canvas while the page's top is out of view. */
function labelPages(shown, view) {
  const label = (page) => {
    const [x, y, width] = project(view, pageRect(page)).map((length) => length / devicePixelRatio);
    const left = Math.max(0, x);
    const node = shortened(fileOf(page).name);
    node.style.cssText = `left: ${left}px; top: ${Math.max(0, y - 1)}px; max-width: ${x + width - left}px`;
    return node;
  };
  byId("labels").replaceChildren(...shown.map(label));
}

function drawSheet(context, view) {
  const shown = pages.filter((page) => sheet.shows(project(view, pageRect(page))));
  const onSheet = (slot) => project(view, slotRect(slot));
  const slots = shown.flatMap((page) => page.slots).filter((slot) => sheet.shows(onSheet(slot)));
  const matching = new Set(state.matches.flatMap(slotsOf));
  const matches = slots.filter((slot) => matching.has(slot));
  labelPages(shown, view);

  context.imageSmoothingEnabled = view.zoom < texelsPerPixel();
  context.imageSmoothingQuality = "medium";
  context.fillStyle = checkerboard(context);
  for (const page of shown) {
    context.fillRect(...project(view, pageRect(page)));
    context.drawImage(fileOf(page).image, ...project(view, pageRect(page)));
  }
  if (matches.length < slots.length) {
    context.fillStyle = `${colour("desk")}cc`;
    for (const page of shown) context.fillRect(...project(view, pageRect(page)));
    context.fillStyle = checkerboard(context);
    for (const slot of matches) {
      context.fillRect(...onSheet(slot));
      drawFromPage(context, slot.page, slot.rect, onSheet(slot));
    }
  }
  if (byId("outlines").checked) {
    // Fainter from afar, where the lines would hide the sprites.
    context.globalAlpha = Math.min(0.7, view.zoom * 0.4);
    outline(context, matches.filter((slot) => slot.frames.length === 1).map(onSheet), "outline");
    context.globalAlpha = Math.min(1, 0.3 + view.zoom * 0.5);
    outline(context, matches.filter((slot) => slot.frames.length > 1).map(onSheet), "duplicate");
    context.globalAlpha = 1;
  }
  if (hovered) outline(context, [onSheet(hovered)], "text");
  const selected = state.selected ? slotsOf(state.selected) : [];
  outline(context, selected.map(onSheet), "accent", 2 * hairline());
  if (byId("pivots").checked) {
    const inView = new Set(matches.flatMap((slot) => slot.frames));
    markPivots(context, [...inView].map(partAtPivot).map(pivotPoint));
  }
}

function slotAt(point) {
  const [left, top] = sheet.unproject(point);
  const holds = (rect) => left >= rect[0] && top >= rect[1] && left < rect[0] + rect[2] && top < rect[1] + rect[3];
  return pages.find((page) => holds(pageRect(page)))?.slots.find((slot) => holds(slotRect(slot)));
}

/** Passes a clicked frame to `select`. */
function watchSheet(select) {
  sheet.watch({
    onClick(point) {
      // Each click on a shared rectangle selects the next of its frames.
      const shared = slotAt(point)?.frames;
      if (shared) select(shared[(shared.indexOf(state.selected) + 1) % shared.length]);
    },
    onHover(point) {
      const slot = (point && slotAt(point)) ?? null;
      sheet.isStale ||= slot !== hovered;
      hovered = slot;
      sheet.canvas.title = slot?.frames[0].name ?? "";
    },
  });
}
