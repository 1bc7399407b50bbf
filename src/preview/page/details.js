// The selected sprite or animation: its picture, its constant and its numbers.

const stage = byId("stage");
/** The most links to show under one heading. */
const MAX_LINKS = 100;
let staged = null;

const rectText = ([x, y, ...size]) => `${sizeText(size)} at ${x}, ${y}`;

function frameFacts(frame) {
  const isTrimmed = !frame.pieces && sizeText(frame.size) !== sizeText(frame.source);
  return [
    ["Size", sizeText(frame.source)],
    ["Trimmed to", isTrimmed && rectText([...frame.offset, ...frame.size])],
    ["Pivot", frame.pivot.map(rounded).join(", ")],
    ["Page", frame.slot.page.file],
    frame.pieces ? ["Pieces", `${frame.pieces.length}`] : ["Rectangle", rectText(frame.rect)],
    ["Outline", frame.vertices && `${frame.vertices.length} vertices`],
    ["Rotated", frame.turns && (frame.turns > 0 ? "clockwise" : "counter-clockwise")],
    ["Borders", frame.borders?.join(", ")],
    ["Padding", frame.padding?.join(", ")],
    ...(frame.boxes ?? []).map(({ name, rect }) => ["Box", `${name}: ${rectText(rect)}`]),
  ];
}

function animationFacts({ frames, milliseconds, direction, passes }) {
  const isEven = new Set(milliseconds).size === 1;
  return [
    ["Frames", `${frames.length}`],
    ["Timing", `${(isEven ? [milliseconds[0]] : milliseconds).map(rounded).join(", ")} ms${isEven ? " each" : ""}`],
    ["Direction", direction],
    ["Plays", passes ? counted(passes, "time") : "forever"],
    ["Pages", [...new Set(frames.map((frame) => frame.slot.page.file))].join(", ")],
  ];
}

function links(heading, targets, select) {
  if (targets.length === 0) return [];
  const link = (target) => {
    const onclick = () => {
      select(target);
      // The link is gone, and the keyboard needs somewhere to be.
      list.focus();
    };
    return element("button", { onclick }, target.name);
  };
  const more = targets.length > MAX_LINKS ? [`and ${targets.length - MAX_LINKS} more`] : [];
  return [element("h3", {}, heading), ...targets.slice(0, MAX_LINKS).map(link), ...more];
}

/** Fills the pane. A click on a related item passes it to `select`. */
function showDetails(select) {
  const item = state.selected;
  byId("details").hidden = !item;
  staged = null;
  if (!item) return;
  byId("name").textContent = item.name;
  byId("code").hidden = !item.constant;
  const segments = (item.constant ?? "").split(/(?<=::)/);
  byId("constant").replaceChildren(...segments.flatMap((segment) => [segment, element("wbr")]));
  byId("copy").textContent = "Copy";

  const facts = (isAnimation(item) ? animationFacts(item) : frameFacts(item)).filter(([, value]) => value);
  byId("facts").replaceChildren(...facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  const related = isAnimation(item)
    ? links("Frames", item.frames, select)
    : [
        ...links("Same pixels as", item.twins.filter((frame) => frame !== item), select),
        ...links("Part of", [...item.animations], select),
      ];
  byId("related").replaceChildren(...related);
}

/** The middle column and the middle row of a nine-slice. */
function stretchedBands({ borders: [left, top, right, bottom], source: [width, height] }) {
  return [[left, 0, width - left - right, height], [0, top, width, height - top - bottom]];
}

function drawStage() {
  const frame = state.selected && frameAt(state.selected, state.time);
  if (frame === staged) return;
  staged = frame;
  const context = cleared(stage);
  const stageView = fitted(stage, union(framesOf(state.selected).map(sourceRect)), 12, 16 * hairline());
  const onStage = (rect) => project(stageView, fromPivot(frame, rect));
  context.fillStyle = checkerboard(context);
  context.fillRect(...project(stageView, sourceRect(frame)));
  drawUpright(context, frame, stageView);
  if (byId("outlines").checked) {
    const parts = frame.parts.map((part) => project(stageView, partRect(frame, part)));
    if (!isAnimation(state.selected)) outline(context, parts, "outline");
    if (frame.triangles) drawPolygon(context, frame, stageView);
    if (frame.borders) outline(context, stretchedBands(frame).map(onStage), "guide");
    outline(context, (frame.boxes ?? []).map(({ rect }) => onStage(rect)), "guide");
  }
  markPivots(context, [[stageView.x, stageView.y]]);
}

async function copyConstant() {
  if (!state.selected?.constant) return;
  try {
    await navigator.clipboard.writeText(state.selected.constant);
    byId("copy").textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard, so the user's own shortcut must do.
    getSelection().selectAllChildren(byId("constant"));
    byId("copy").textContent = "Selected";
  }
}
