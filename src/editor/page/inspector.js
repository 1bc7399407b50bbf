// The form beside the Sprite tab, which has the numbers of each shape.

const FIELD_NAMES = {
  pivot: ["X", "Y"],
  points: ["X", "Y"],
  boxes: ["X", "Y", "W", "H"],
  nine_slice: ["L", "T", "R", "B"],
};
let newMarkName = "";

/** `id` starts the ids of its fields. */
function shapeCard(id, shape, ...heading) {
  const { key, numbers, colourName, rule } = shape;
  const limits = (at) => ({
    ...(numbers.length === 2 && { step: "any" }),
    ...((key === "nine_slice" || at >= 2) && { min: 0 }),
  });
  const more = {
    ariaLabel: `Remove ${shape.name ?? shape.id}`,
    title: rule ? `Remove it from ${rule.label}` : "No rule sets it",
    disabled: !rule,
  };
  return card(
    id,
    { colourName, isActive: shape.id === shaping.activeId, activate: () => activate(shape) },
    line(
      ...heading,
      button(`${id}-remove`, "×", () => removeShape(shape), more),
    ),
    numberFields(id, FIELD_NAMES[key], numbers, (changed) => saveShape(shape, changed), limits),
    shape.name && differsBySteps(shape.name) && note(`It differs by step, and this is step ${shownIndex()}.`),
    shapeScope.source(`${id}-source`, rule),
  );
}

function pivotGroup(pivot) {
  const size = sizeInFile(shownFrame());
  const options = [["", "by pixels"], ...ANCHORS.map((name) => [name, name])];
  const choose = (name) => name && saveShape(pivot, anchorPoint(name, size));
  const anchors = menu("anchor", options, anchorAt(pivot.numbers, size) ?? "", choose, { ariaLabel: "Named pivot" });
  return group("pivot-group", "Pivot", shapeCard("pivot", pivot, anchors));
}

function marksGroup(marks) {
  const markCard = (shape, at) => {
    const more = { ariaLabel: shape.key === "boxes" ? "Name of the box" : "Name of the point", readOnly: !shape.rule };
    return shapeCard(
      `mark-${at}`,
      shape,
      textField(`mark-${at}-name`, shape.name, (name) => renameShape(shape, name), more),
    );
  };
  const add = (key) => () => {
    addMark(key, newMarkName);
    newMarkName = "";
  };
  const name = textField("new-mark", newMarkName, (text) => (newMarkName = text), {
    placeholder: "name",
    ariaLabel: "Name of a new box or point",
  });
  const adding = block(
    { id: "adding", className: "line" },
    name,
    button("add-box", "+ Box", add("boxes")),
    button("add-point", "+ Point", add("points")),
  );
  return group("marks-group", "Boxes and points", ...marks.map(markCard), adding);
}

function nineSliceGroup(borders, padding) {
  const [width, height] = sizeInFile(shownFrame()).map((length) => Math.floor(length / 4));
  const add =
    (id, ...insets) =>
    () => {
      activate({ id });
      saveNineSlice(...insets);
    };
  const heading = (text) => element("label", {}, text);
  return group(
    "slice-group",
    "Nine-slice",
    borders
      ? shapeCard("borders", borders, heading("Borders"))
      : line(button("add-borders", "+ Borders", add("borders", [width, height, width, height]))),
    borders && element("canvas", { id: "stretched", role: "img", ariaLabel: "The nine-slice, stretched" }),
    padding && shapeCard("padding", padding, heading("Padding")),
    borders && !padding && line(button("add-padding", "+ Padding", add("padding", borders.numbers, borders.numbers))),
  );
}

function maskGroup() {
  const frame = shownFrame();
  const set = (key) => (value) => save(spriteTarget(), [{ key, value }], key);
  const threshold = giverOf(frame.rules, "hit_threshold")?.keys.hit_threshold ?? 0;
  // A threshold without a mask would only bring a warning.
  const turn = (isOn) =>
    save(spriteTarget(), [{ key: "hit_mask", value: isOn }, ...(isOn ? [] : [{ key: "hit_threshold" }])]);
  return group(
    "mask-group",
    "Hit mask",
    checkbox("has-mask", "Hit by pixel", Boolean(frame.mask), turn),
    frame.mask &&
      labelled("Miss up to alpha", numberField("threshold", threshold, set("hit_threshold"), { min: 0, max: 254 })),
    frame.mask && note(maskText(frame)),
  );
}

function showInspector() {
  const all = shapes();
  const find = (id) => all.find((shape) => shape.id === id);
  const { scale } = shownFrame().art;
  const forStep =
    player.animation &&
    checkbox("for-step", `Only step ${shownIndex()}`, shaping.isForStep, (isOn) => {
      shaping.isForStep = isOn;
      setPlaying(false);
    });
  patch(byId("inspector"), [
    block(
      { id: "shape-scoping", className: "card" },
      ...shapeScope.elements("sprite", "animation"),
      forStep,
      isForStep() && note(`A pivot or a border then goes on ${shownFrame().name} alone.`),
      scale !== 1 && note("Numbers are in the pixels of the file, before scaling."),
    ),
    pivotGroup(find("pivot")),
    marksGroup(all.filter((shape) => shape.name !== undefined)),
    player.animation && timingGroup(),
    nineSliceGroup(find("borders"), find("padding")),
    maskGroup(),
  ]);
  if (find("borders")) drawStretched(byId("stretched"));
}
