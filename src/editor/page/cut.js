// How the selection's file is cut: as its rules say, and as the user is making it.
//
// A cut has a `grid` and `regions` as rules spell them, either of which may be missing, and its
// `entries`, which are the pairs of name and keys in `animations`. The draft is saved after each
// change. If the build refuses it, it stays on the screen to be put right.

const LANE_KINDS = ["rows", "columns", "runs"];

const slicing = {
  /** The file's name and hash, its `image` and its number of `frames`. */
  picture: null,
  draft: null,
  /** The saved cut that the draft started from, as JSON. */
  base: "",
  isTouched: false,
  /** The index of the entry that cells are picked into, or of the region that keys move. */
  active: 0,
  /** The cell that the keyboard is on. */
  cursor: 0,
};

const slicedArt = () => artOf(state.selected);
const cutRule = (art) => giverOf(art.rules, "grid", "regions");

/** The sheet, those that are cut with it, and the uncut ones of its size in its `folder`. */
function sameSizeChoice(art, folder) {
  const size = slicing.picture?.size;
  const isBeside = ({ name }) => name.startsWith(folder) && !name.includes("/", folder.length);
  const isAlike = (other) =>
    cutRule(other)
      ? cutRule(other) === cutRule(art)
      : other.sprites.length === 1 && isSame(sizeInFile(other.sprites[0]), size);
  const names = served.files
    .filter((other) => other === art || (isBeside(other) && isAlike(other)))
    .map(({ name }) => name);
  return size && names.length > 1 && namesChoice("same-size", `The ${names.length} of ${sizeText(size)}`, names);
}

const cutScope = new Scope(
  "cut-scope",
  () => {
    const art = slicedArt();
    const [folder, extension] = [
      art.name.slice(0, art.name.lastIndexOf("/") + 1),
      art.name.slice(art.name.lastIndexOf(".")),
    ];
    const alike = `${escaped(folder) || "/"}*${extension}`;
    const pattern = suggestionFor(art)?.pattern;
    return [
      namesChoice("self", "This file", [art.name]),
      choice("alike", `Every ${alike.replace(/^\//, "")}`, { pattern: alike }),
      sameSizeChoice(art, folder),
      pattern &&
        pattern !== alike &&
        suggestionFor(art).files.length > 1 &&
        choice(`suggested ${pattern}`, pattern, { pattern }),
      ...selectionChoices((item) => artOf(item).name),
      ...art.rules.toReversed().map(ruleChoice),
    ];
  },
  () => cutRule(slicedArt()) && ruleId(cutRule(slicedArt())),
);

function savedCut(art) {
  const { grid, regions } = cutRule(art)?.keys ?? { grid: art.declaredGrid ?? undefined };
  const entries = new Map(art.rules.flatMap((rule) => Object.entries(rule.keys.animations ?? {})));
  return structuredClone({ grid, regions, entries: [...entries] });
}

async function loadPicture({ name, digest }) {
  const picture = (slicing.picture = { name, digest });
  try {
    const { png, frames } = await ask("sheet", name);
    const image = element("img", { src: `data:image/png;base64,${png}` });
    await image.decode();
    Object.assign(picture, { image, frames, size: [image.width, image.height] });
  } catch ({ message }) {
    picture.failure = message;
  }
  slicer.fit();
  refreshForms();
}

/** Starts the draft afresh for another file, or if its rules have changed in another way than by the draft. */
function followSavedCut() {
  const art = slicedArt();
  const isOtherFile = slicing.picture?.name !== art.name;
  if (isOtherFile) Object.assign(slicing, { active: 0, cursor: 0 });
  if (isOtherFile || slicing.picture.digest !== art.digest) loadPicture(art);
  const saved = savedCut(art);
  if (!isOtherFile && (isSaving || isDragging)) return;
  const isOvertaken = slicing.base !== JSON.stringify(saved) && cutChanges(art, slicing.draft ?? saved).length > 0;
  slicing.base = JSON.stringify(saved);
  if (isOtherFile || isOvertaken) slicing.isTouched = false;
  if (slicing.isTouched) return;
  const isUndecided = !saved.grid && !saved.regions && !giverOf(art.rules, "sheet");
  const { grid, regions } = (isUndecided && suggestionFor(art)?.keys) || saved;
  slicing.draft = structuredClone({ ...saved, grid, regions });
}

const pickKey = (keys) => ("steps" in keys ? "steps" : "cells");
const pickedIn = (keys) => numbersIn(keys[pickKey(keys)]) ?? [];
/** The order of keys does not matter, and the file keeps its own. */
const sorted = (value) =>
  JSON.stringify(value, (_, it) => (it?.constructor === Object ? Object.fromEntries(Object.entries(it).sort()) : it));

/** What makes the saved cut of `art` into `draft`. An animation waits until it has a step. */
function cutChanges(art, draft) {
  const saved = savedCut(art);
  const [before, after] = [saved.entries, draft.entries.filter(([, keys]) => pickedIn(keys).length)].map(
    (pairs) => new Map(pairs),
  );
  const names = [...new Set([...after.keys(), ...before.keys()])].filter(
    (name) => sorted(before.get(name)) !== sorted(after.get(name)),
  );
  const isRenaming =
    names.length === 2 &&
    !before.has(names[0]) &&
    !after.has(names[1]) &&
    sorted(after.get(names[0])) === sorted(before.get(names[1]));
  const isRecut = sorted([saved.grid, saved.regions]) !== sorted([draft.grid, draft.regions]);
  return [
    ...(isRecut
      ? (draft.regions ? ["regions", "grid"] : ["grid", "regions"]).map((key) => ({ key, value: draft[key] }))
      : []),
    // A dismissed suggestion has left a `sheet` behind, which says nothing once there is a cut.
    ...(isRecut ? [{ key: "sheet", value: art.declaredGrid && !draft.grid && !draft.regions ? false : null }] : []),
    ...(isRenaming
      ? [{ key: "animations", name: names[0], was: names[1], value: after.get(names[0]) }]
      : names.map((name) => ({ key: "animations", name, value: after.get(name) }))),
  ];
}

/** The names of the files that the draft is for. A rule's other files may have exceptions, which stay. */
const filesToCut = () => new Set([slicedArt().name, ...((!cutScope.target.ruleId && cutScope.reach?.files) || [])]);

/** What gives `draft` to the files with these `names`. Only the first loses animations that the draft lacks. */
function changesForFiles(names, draft) {
  const [first] = names;
  const changesFor = (art) => cutChanges(art, draft).filter(({ name, value }) => art.name === first || !name || value);
  const all = served.files.filter((art) => names.has(art.name)).flatMap(changesFor);
  return [...grouped(all, ({ key, name }) => `${key} ${name}`).values()].map(([change]) => change);
}

function saveCut() {
  const [names, draft] = [filesToCut(), structuredClone(slicing.draft)];
  slicing.isTouched = true;
  save(cutScope.target, () => changesForFiles(names, draft), `cut ${slicedArt().name}`);
}

/** Where the draft's cells lie. */
function gridLayout({ cell_size: cellSize, count, margin = 0, spacing = 0 } = slicing.draft.grid) {
  const room = slicing.picture.size.map((length) => length - 2 * margin + spacing);
  const cell = cellSize
    ? allOf(cellSize, 2)
    : allOf(count, 2).map((cells, axis) => Math.max(1, Math.floor(room[axis] / cells) - spacing));
  const [columns, rows] = count
    ? allOf(count, 2)
    : cell.map((length, axis) => Math.max(0, Math.floor(room[axis] / (length + spacing))));
  const rectOf = (number) =>
    [number % columns, Math.floor(number / columns)]
      .map((place, axis) => margin + place * (cell[axis] + spacing))
      .concat(cell);
  return { cell, columns, rows, margin, spacing, room, rectOf, total: columns * rows };
}

const laneKind = () => LANE_KINDS.find((kind) => slicing.draft.grid?.[kind]);
const laneNames = () => [slicing.draft.grid?.[laneKind()] ?? []].flat();

/** The lane that a cell is in, and its step along that. */
function placeOfCell(number, { columns, total }) {
  const length = { rows: columns, runs: Math.ceil(total / laneNames().length) }[laneKind()] ?? total;
  return laneKind() === "columns"
    ? { lane: number % columns, step: Math.floor(number / columns) }
    : { lane: Math.floor(number / length), step: number % length };
}

/** Changes keys of the grid. One that is 0, false or missing is left out, and each row or column keeps a name. */
function setGrid(keys) {
  const all = { ...slicing.draft.grid, ...keys };
  const { cell_size, count } = all;
  const grid = (slicing.draft.grid = Object.fromEntries(
    Object.entries({ cell_size, count, ...all }).filter(([, value]) => value),
  ));
  const [kind, names] = [laneKind(), laneNames()];
  const length = gridLayout()[kind];
  if (length) grid[kind] = Array.from({ length }, (_, lane) => names[lane] ?? "");
}

/** Gives an entry other steps. Its durations must stay as many. */
function setPicked(keys, numbers) {
  keys[pickKey(keys)] = spansOf(numbers);
  const times = [keys.durations].flat();
  if (keys.durations) keys.durations = numbers.map((_, step) => times[step] ?? times.at(-1));
}

function addEntry() {
  const { entries } = slicing.draft;
  const name = ["walk", "idle", "attack"].find((name) => !entries.some(([taken]) => taken === name));
  slicing.active =
    entries.push([
      name ??
        freeName(
          "move",
          entries.map(([taken]) => taken),
        ),
      { [laneKind() ? "steps" : "cells"]: [] },
    ]) - 1;
  slicing.isTouched = true;
  refreshForms();
}

/** Appends a cell to the active animation, or with `isRun` all from its last step up to that cell. */
function pickCell(number, isRun) {
  const { entries } = slicing.draft;
  if (!entries[slicing.active]) return tell("Add an animation first, and then pick its cells.", "notable");
  const [, keys] = entries[slicing.active];
  const [picked, next] = [pickedIn(keys), pickKey(keys) === "steps" ? placeOfCell(number, gridLayout()).step : number];
  setPicked(keys, [...picked, ...(isRun && picked.length ? numbersIn(`${picked.at(-1)}..${next}`).slice(1) : [next])]);
  saveCut();
}

function unpickCell() {
  const [, keys] = slicing.draft.entries[slicing.active] ?? [];
  if (!keys) return;
  setPicked(keys, pickedIn(keys).slice(0, -1));
  saveCut();
}

const regionList = () =>
  Object.entries(slicing.draft.regions ?? {}).map(([name, rect], index) => ({ name, rect, index }));

/** Puts `region` in the place of the one at `index`, or with none takes that away. It stays inside the picture. */
function setRegion(index, region) {
  const { size } = slicing.picture;
  const inside = ({ name, rect }) => {
    const [width, height] = size.map((most, axis) => clamp(rect[axis + 2], 1, most));
    return [name, [clamp(rect[0], 0, size[0] - width), clamp(rect[1], 0, size[1] - height), width, height]];
  };
  const pairs = Object.entries(slicing.draft.regions).toSpliced(index, 1, ...(region ? [inside(region)] : []));
  slicing.draft.regions = Object.fromEntries(pairs);
  slicing.active = region ? Object.keys(slicing.draft.regions).indexOf(region.name) : 0;
  slicing.isTouched = true;
}

const newRegionName = () => freeName("part", Object.keys(slicing.draft.regions));
