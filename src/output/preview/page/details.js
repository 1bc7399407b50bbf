// The selected sprite or animation: its constant, its numbers and what it is related to.

/** The most entries to show in one list. */
const MAX_LISTED = 100;

const rectText = ([x, y, ...size]) => `${sizeText(size)} at ${x}, ${y}`;
/** What the figures count, if that is not the pixels of the pages that are shown. */
const unitText = () => state.pageSet.scale !== pageSets[0].scale && `in pixels at scale ${pageSets[0].scale}`;
const pageNames = (item) => [...new Set(slotsOf(item).map((slot) => fileOf(slot.page).name))].join(", ");

/** A fact is a name, a value, and the colour in which the stage draws it, if it does. */
function frameFacts(frame) {
  const trimmed = trimmedRect(frame);
  const colours = boxColours(frame);
  return [
    ["Size", sizeText(frame.source)],
    ["Figures", unitText()],
    ["Trimmed to", rectArea(trimmed) < frame.source[0] * frame.source[1] && rectText(trimmed), !frame.pieces && "outline"],
    ["Pivot", frame.pivot.map(rounded).join(", "), "pivot"],
    ["Borders", frame.borders?.join(", "), "guide"],
    ["Padding", frame.padding?.join(", "), "padding"],
    ...boxesOf(frame).map(({ name, rect, isPoint }) =>
      [isPoint ? "Point" : "Box", `${name}: ${isPoint ? rect.slice(0, 2).map(rounded).join(", ") : rectText(rect)}`, colours.get(name)]),
    ["Outline", frame.vertices && `${frame.vertices.length} vertices`, "guide"],
    ["Hits", frame.mask && maskText(frame), "mask"],
    ["Area", shareText(areaOf(frame))],
    ["Page", pageNames(frame)],
    frame.pieces ? ["Pieces", piecesText(frame), "outline"] : ["Rectangle", rectText(frame.rect)],
    ["Rotated", frame.turns && (frame.turns > 0 ? "clockwise" : "counter-clockwise")],
    ["File", frame.file],
  ];
}

function piecesText(frame) {
  const isShared = ({ slot }) =>
    slot.page.slots.some((other) => overlap(slot.rect, other.rect) && other.frames.some(({ twins }) => twins !== frame.twins));
  const shared = frame.pieces.filter(isShared).length;
  return dotted(frame.pieces.length, shared && `${shared} shared`);
}

function animationFacts(animation) {
  const { frames, milliseconds, direction, passes } = animation;
  const isEven = new Set(milliseconds).size === 1;
  const times = milliseconds.slice(0, isEven ? 1 : MAX_LISTED).map(rounded).join(", ");
  const points = new Set(animation.marked.flatMap(boxesOf).filter((box) => box.isPoint).map((box) => box.name));
  return [
    ["Frames", `${frames.length}`],
    ["Timing", isEven ? `${times} ms each` : `${times}${milliseconds.length > MAX_LISTED ? ", …" : ""} ms`],
    ["Direction", direction],
    ["Plays", passes === 1 ? "once" : passes ? `${passes} times` : "for ever"],
    ...[...boxColours(animation)].map(([name, colourName]) => [points.has(name) ? "Point" : "Box", name, colourName]),
    ["Area", shareText(areaOf(animation))],
    ["Figures", unitText()],
    ["Pages", pageNames(animation)],
  ];
}

function factElements([name, value, colourName]) {
  const term = element("dt", {}, name);
  if (colourName) term.style.setProperty("--swatch", `var(--${colourName})`);
  return value ? [term, element("dd", {}, ...breakable(value))] : [];
}

function links(heading, targets, select) {
  if (targets.length === 0) return [];
  const link = (target) => element("button", { onclick: () => select(target), title: target.name }, shortened(target.name));
  const more = targets.length > MAX_LISTED ? [`and ${targets.length - MAX_LISTED} more`] : [];
  return [element("h3", {}, heading), ...targets.slice(0, MAX_LISTED).map(link), ...more];
}

/** The constant that has the selection for one direction, and a button for each direction. */
function facingsElements(item, select) {
  if (!item.facings) return [];
  const button = (member) =>
    element("button", { onclick: () => select(member.item), disabled: member.item === item, title: member.item.name }, member.facing);
  return [copyable(item.facings.constant), element("div", { className: "links" }, ...item.facings.members.map(button))];
}

/** Fills the pane. A click on a related item passes it to `select`. */
function showDetails(select) {
  const item = state.selected;
  byId("details").hidden = !item;
  if (!item) return;
  byId("name").replaceChildren(...breakable(item.name));
  byId("constant").replaceChildren(...breakable(item.constant));
  byId("copy").textContent = "Copy";
  byId("facts").replaceChildren(...(isAnimation(item) ? animationFacts(item) : frameFacts(item)).flatMap(factElements));
  byId("facings").replaceChildren(...facingsElements(item, select));
  const related = isAnimation(item)
    ? links("Frames", item.frames, select)
    : [
        ...links("Same pixels as", item.twins.filter((frame) => frame !== item), select),
        ...links("Part of", [...item.animations], select),
      ];
  byId("related").replaceChildren(...related);
}

/** Copies the text of `code`, and says so on `button`. */
async function copyCode(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard, so the user's own shortcut must do.
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
}

const copyConstant = () => state.selected && copyCode(byId("constant"), byId("copy"));

/** A constant, with a button that copies it. */
function copyable(constant) {
  const code = element("code", {}, ...breakable(constant));
  const button = element("button", { onclick: () => copyCode(code, button), ariaLive: "polite" }, "Copy");
  return element("div", { className: "code" }, code, button);
}
