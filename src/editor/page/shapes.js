// The pivot, borders, boxes and points of the selection, and saving them.
//
// A shape has an `id`, the `key` that rules give it by, and `numbers`. These are in the pixels of
// the sprite's file, as in rules, whatever the scale of the atlas.

const ANCHORS = ["top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"];

const shapeScope = new Scope(
  "shape-scope",
  () => choicesFor(state.selected),
  () => "self",
);
const shaping = { activeId: "pivot", isForStep: false };

/** The place in the selected animation that is shown. */
const shownIndex = () => (player.animation ? indexOfStep(player.animation, player.step) : 0);
const shownFrame = () => framesOf(state.selected)[shownIndex()];
const isForStep = () => shaping.isForStep && Boolean(player.animation);

const sizeInFile = ({ source, art }) => source.map((length) => Math.round(length / art.scale));
const anchorPoint = (name, size) =>
  [ANCHORS.indexOf(name) % 3, Math.floor(ANCHORS.indexOf(name) / 3)].map((halves, axis) => (halves * size[axis]) / 2);
const anchorAt = (point, size) => ANCHORS.find((name) => isSame(anchorPoint(name, size), point));
const markId = (key, name) => `${key} ${name}`;

function savedShapes() {
  const [item, frame, step] = [state.selected, shownFrame(), shownIndex()];
  const { scale } = frame.art;
  /** Scaling has rounded the atlas's numbers, so those of the rule are better where they agree. */
  const inFile = (numbers, ruled, round = Math.round) =>
    ruled?.every?.((number, at) => Math.abs(number * scale - numbers[at]) <= 1) && scale !== 1
      ? ruled
      : numbers.map((number) => round(number / scale));
  const pivotRule = giverOf(frame.rules, "pivot");
  const pivot = inFile(frame.pivot, pivotRule?.keys.pivot.pixels, rounded);
  const sliceRule = giverOf(frame.rules, "nine_slice");
  const slice = sliceRule?.keys.nine_slice;
  const insets = (id, ruled, colourName) =>
    frame[id] && { id, key: "nine_slice", numbers: inFile(frame[id], allOf(ruled, 4)), colourName, rule: sliceRule };
  const colours = boxColours(item);
  const mark = ({ name, rect, isPoint }) => {
    const key = isPoint ? "points" : "boxes";
    const said = markInRules(rulesFor(item, frame), key, name, isAnimation(item) ? step : null);
    const numbers = isPoint ? inFile(rect.slice(0, 2), said?.numbers, rounded) : inFile(rect, said?.numbers);
    return { id: markId(key, name), key, name, numbers, colourName: colours.get(name), rule: said?.rule };
  };
  return [
    { id: "pivot", key: "pivot", numbers: pivot, colourName: "pivot", rule: pivotRule },
    insets("borders", slice?.borders ?? slice, "guide"),
    insets("padding", slice?.padding, "padding"),
    ...boxesOf(markedOf(item)[step]).map(mark),
  ].filter(Boolean);
}

/** An unsaved shape belongs to one step of one item. */
const unsavedId = (id) => `${keyOf(state.selected)} ${shownIndex()} ${id}`;
const shapes = () =>
  savedShapes().map((shape) => ({ ...shape, numbers: unsaved.get(unsavedId(shape.id)) ?? shape.numbers }));
const shapeById = (id) => shapes().find((shape) => shape.id === id);

function activate({ id }) {
  shaping.activeId = id;
  setPlaying(false);
  refreshForms();
}

function showShape({ id }, numbers) {
  unsaved.set(unsavedId(id), numbers);
  refreshForms();
}

/** A pivot or a border belongs to the picture, so for one step it goes on that step's sprite. */
const spriteTarget = () => (isForStep() ? { names: [nameInRules(shownFrame())] } : shapeScope.target);
/** A box or a point that differs between steps is changed only on the one that is shown. */
function differsBySteps(name) {
  const rectOn = (step) => `${boxesOf(step).find((box) => box.name === name)?.rect}`;
  return new Set(markedOf(state.selected).map(rectOn)).size > 1;
}

const markChange = (key, name, value) => ({
  key,
  name,
  value,
  ...((isForStep() || differsBySteps(name)) && { step: shownIndex() }),
});

function saveNineSlice(borders, padding, topic) {
  const value = padding ? { borders: shortest(borders), padding: shortest(padding) } : shortest(borders);
  save(spriteTarget(), [{ key: "nine_slice", value }], topic);
}

function saveShape(shape, numbers) {
  showShape(shape, numbers);
  const { id, key, name } = shape;
  const topic = unsavedId(id);
  if (key === "nine_slice") return saveNineSlice(shapeById("borders").numbers, shapeById("padding")?.numbers, topic);
  if (key !== "pivot") return save(shapeScope.target, [markChange(key, name, numbers)], topic);
  save(spriteTarget(), [{ key, value: anchorAt(numbers, sizeInFile(shownFrame())) ?? { pixels: numbers } }], topic);
}

/** Takes a shape out of the rule that gives it. */
function removeShape({ id, key, name, rule }) {
  if (!rule) return tell("No rule sets that. If the art itself has it, change it there.", "refused");
  if (id === "padding") return save(ruleTarget(rule), [{ key, value: rule.keys.nine_slice.borders }]);
  const isByStep = name !== undefined && (isForStep() || !Array.isArray(rule.keys[key][name]));
  save(ruleTarget(rule), [isByStep ? markChange(key, name) : { key, name }]);
}

function renameShape({ key, name, rule }, newName) {
  if (!newName || newName === name) return;
  if (
    markedOf(state.selected)
      .flatMap(boxesOf)
      .some((box) => box.name === newName)
  )
    return tell(`There is a ${newName} already.`, "refused");
  shaping.activeId = markId(key, newName);
  save(ruleTarget(rule), [{ key, name: newName, was: name, value: rule.keys[key][name] }]);
}

/** Adds a box over the middle of the sprite, or a point beside that. One that other steps have starts as there. */
function addMark(key, wantedName) {
  const taken = shapes()
    .filter((shape) => shape.key === key)
    .map((shape) => shape.name);
  const name = freeName(wantedName || (key === "boxes" ? "hit" : "hand"), taken);
  const [frame, isPoint] = [shownFrame(), key === "points"];
  const [width, height] = sizeInFile(frame);
  const elsewhere = markedOf(state.selected)
    .flatMap(boxesOf)
    .find((box) => box.name === name && Boolean(box.isPoint) === isPoint);
  const usual = isPoint ? [(3 * width) / 4, height / 2] : [width / 4, height / 4, width / 2, height / 2];
  const numbers = (elsewhere?.rect.map((number) => number / frame.art.scale) ?? usual)
    .slice(0, usual.length)
    .map(Math.round);
  activate({ id: markId(key, name) });
  save(shapeScope.target, [markChange(key, name, numbers)]);
}

/** The rectangle of a shape. That of the pivot or a point has no size. */
function shapeRect({ key, numbers }) {
  return key === "nine_slice" ? inset({ source: sizeInFile(shownFrame()) }, numbers) : [...numbers, 0, 0].slice(0, 4);
}

/** The numbers of `shape` once the edges of `grip` have moved by `shift`. */
function movedNumbers({ key, numbers }, grip, shift) {
  const size = sizeInFile(shownFrame());
  if (key === "boxes") return movedRect(numbers, grip, shift);
  if (key === "nine_slice") {
    const moved = (border, side) => border + Math.round(shift[side % 2]) * (side < 2 ? 1 : -1);
    return numbers.map((border, side) =>
      grip[side] ? clamp(moved(border, side), 0, size[side % 2] - numbers[(side + 2) % 4]) : border,
    );
  }
  // The middle of an odd size is worth a stop, though it lies between two pixels' edges.
  const snapped = (length, middle) => (Math.abs(length - middle) < 0.3 ? middle : Math.round(length));
  return numbers.map((number, axis) => (shift[axis] ? snapped(number + shift[axis], size[axis] / 2) : number));
}
