// The cells and lanes of the draft, and the ways to change it.

const LANE_KINDS = ["rows", "columns", "runs"];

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

/** Gives an entry other steps. Its durations must be as many, and are kept while it has none. */
function setPicked(keys, numbers) {
  keys[pickKey(keys)] = spansOf(numbers);
  const times = [keys.durations].flat();
  if (keys.durations && numbers.length) keys.durations = numbers.map((_, step) => times[step] ?? times.at(-1));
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
