// The form beside the Sheet tab.

/** The orders in which sheets usually have their directions. */
const USUAL_LANES = [
  "down, up, left, right",
  "down, left, right, up",
  "down, right, up, left",
  "down, left, up, right",
  "up, right, down, left",
  "up, left, down, right",
  "up, down, left, right",
  "down, up, right",
  "down, right, up",
  "left, right",
  "right, left",
  "down, down_right, right, up_right, up, up_left, left, down_left",
  "up, up_right, right, down_right, down, down_left, left, up_left",
];
const MAX_REGION_CARDS = 100;

const cutMode = ({ grid, regions }) => (regions ? "regions" : grid ? "grid" : "whole");
/** `change`, followed by a save. */
const saving = (change) => (value) => {
  change(value);
  saveCut();
};

function setCutMode(mode) {
  const { size } = slicing.picture;
  const advice = structuredClone(suggestionFor(slicedArt())?.keys) ?? {};
  const side = [Math.min(...size), 32, 16, 8].find(
    (side) => side < Math.max(...size) && size.every((length) => length % side === 0),
  );
  const grid = mode === "grid" ? (advice.grid ?? (side ? { cell_size: side } : { count: [1, 1] })) : undefined;
  const guess = { grid, regions: mode === "regions" ? (advice.regions ?? {}) : undefined, entries: [] };
  const saved = savedCut(slicedArt());
  slicing.draft = cutMode(saved) === mode ? saved : guess;
  Object.assign(slicing, { active: 0, isTouched: true });
  // A guess is shown first, and saved by its button or by the next change.
  if (mode === "whole") saveCut();
}

function gridGroup() {
  const { grid } = slicing.draft;
  const { cell, columns, rows, margin, spacing } = gridLayout();
  const set = (key) => saving((value) => setGrid({ [key]: value }));
  const atLeast = (min) => () => ({ min, max: Math.max(...slicing.picture.size) });
  return group(
    "grid-group",
    "Grid",
    numberFields(
      "cell",
      ["Width", "Height"],
      cell,
      saving((size) => setGrid({ cell_size: shortest(size), count: null })),
      atLeast(1),
    ),
    numberFields(
      "cells",
      ["Columns", "Rows"],
      [columns, rows],
      saving((count) => setGrid({ count, cell_size: null })),
      atLeast(1),
    ),
    numberFields(
      "gaps",
      ["Margin", "Spacing"],
      [margin, spacing],
      saving(([margin, spacing]) => setGrid({ margin, spacing })),
      atLeast(0),
    ),
    line(
      checkbox("skip-empty", "Skip empty", Boolean(grid.skip_empty), set("skip_empty")),
      checkbox("allow-spare", "Allow spare", Boolean(grid.allow_spare), set("allow_spare")),
    ),
  );
}

function lanesGroup() {
  const [kind, names, layout] = [laneKind(), laneNames(), gridLayout()];
  const split = (text) => text.split(",").map((name) => name.trim());
  const fitting = (kind) =>
    USUAL_LANES.filter((text) =>
      kind === "runs" ? layout.total % split(text).length === 0 : split(text).length === layout[kind],
    );
  const setKind = (chosen) => {
    const usual =
      fitting(chosen)[0] ?? Array.from({ length: layout[chosen] ?? 1 }, (_, lane) => `lane_${letters(lane)}`).join();
    const fits = names.length && (chosen === "runs" || names.length === layout[chosen]);
    setGrid({ rows: null, columns: null, runs: null, ...(chosen && { [chosen]: fits ? names : split(usual) }) });
  };
  const setNames = saving((text) => text && setGrid({ [kind]: split(text) }));
  const text = names.join(", ");
  const orders = [["", "Usual orders…"], ...fitting(kind).map((order) => [order, order])];
  return group(
    "lanes-group",
    "Lanes",
    labelled(
      "Each lane is",
      menu(
        "lane-kind",
        [
          ["", "no lanes"],
          ["rows", "a row"],
          ["columns", "a column"],
          ["runs", "a run of cells"],
        ],
        kind ?? "",
        saving(setKind),
      ),
    ),
    kind && labelled("Names", textField("lane-names", text, setNames)),
    kind &&
      orders.length > 1 &&
      line(menu("lane-order", orders, USUAL_LANES.includes(text) ? text : "", setNames, { ariaLabel: "Usual orders" })),
  );
}

/** `rename` is called unless the name is empty or among `taken`. */
function nameField(id, name, taken, rename) {
  const set = (text) =>
    taken.includes(text) ? tell(`There is a ${text} already.`, "refused") : text && saving(rename)(text);
  return textField(id, name, set, { ariaLabel: "Name" });
}

const activeCard = (index, colourName) => ({
  colourName,
  isActive: index === slicing.active,
  activate: () => ((slicing.active = index), refreshForms()),
});

function entryCard(entry, index) {
  const { entries } = slicing.draft;
  const [[name, keys], id] = [entry, `entry-${index}`];
  const setKind = (kind) => {
    const { steps, cells, ...others } = keys;
    entry[1] = { [kind]: steps ?? cells, ...others };
  };
  const setList = (text) => {
    const numbers = numbersIn(text.split(",").filter((span) => span.trim()));
    if (numbers) saving(() => setPicked(keys, numbers))();
    else tell("List numbers and ranges, as in 0..3, 5.", "refused");
  };
  const kinds = [
    ["steps", "each lane"],
    ["cells", "the sheet"],
  ];
  return card(
    id,
    activeCard(index, "accent"),
    line(
      nameField(
        `${id}-name`,
        name,
        entries.map(([taken]) => taken),
        (text) => (entry[0] = text),
      ),
      laneKind() && menu(`${id}-kind`, kinds, pickKey(keys), saving(setKind), { ariaLabel: "Count along" }),
      button(
        `${id}-remove`,
        "×",
        saving(() => entries.splice(index, 1)),
        { ariaLabel: `Remove ${name}` },
      ),
    ),
    labelled(
      pickKey(keys) === "steps" ? "Steps" : "Cells",
      textField(`${id}-list`, [keys[pickKey(keys)]].flat().join(", "), setList, {
        placeholder: "click cells, or type 0..3",
      }),
    ),
  );
}

function entriesGroup() {
  return group(
    "entries-group",
    "Animations",
    ...slicing.draft.entries.map(entryCard),
    block({ id: "entry-adding" }, button("add-entry", "+ Animation", addEntry)),
  );
}

function regionsGroup() {
  const all = regionList();
  const regionCard = ({ name, rect, index }) =>
    card(
      `region-${index}`,
      activeCard(index, laneColour(index)),
      line(
        nameField(
          `region-${index}-name`,
          name,
          all.map((region) => region.name),
          (text) => setRegion(index, { name: text, rect }),
        ),
        button(
          `region-${index}-remove`,
          "×",
          saving(() => setRegion(index, null)),
          { ariaLabel: `Remove ${name}` },
        ),
      ),
      numberFields(
        `region-${index}`,
        FIELD_NAMES.boxes,
        rect,
        saving((numbers) => setRegion(index, { name, rect: numbers })),
        () => ({ min: 0 }),
      ),
    );
  const add = saving(() =>
    setRegion(all.length, {
      name: newRegionName(),
      rect: [0, 0, ...slicing.picture.size.map((length) => Math.ceil(length / 4))],
    }),
  );
  const shown = all.filter(({ index }) => index < MAX_REGION_CARDS || index === slicing.active);
  return group(
    "regions-group",
    "Regions",
    ...shown.map(regionCard),
    block({ id: "region-adding" }, button("add-region", "+ Region", add)),
  );
}

const CUT_HINTS = {
  whole: "Choose a grid or regions to cut it.",
  grid: "Drag a line. Click cells to pick them, with Shift for a run.",
  regions: "Drag to draw a region, with Shift over another.",
};

function showCutForm() {
  askForSuggestions(false);
  followSavedCut();
  const [art, { picture, draft }] = [slicedArt(), slicing];
  byId("slicer-hint").textContent = byId("slicer-hint").title = picture.image ? CUT_HINTS[cutMode(draft)] : "";
  if (!picture.image) return patch(byId("cut-form"), [note(picture.failure ?? "")]);
  const mode = cutMode(draft);
  const scoping = block({ id: "cut-scoping", className: "card" }, ...cutScope.elements("file"));
  const isUnsaved = !isSaving && !isDragging && changesForFiles(filesToCut(), draft).length > 0;
  const isSuggestion = isUnsaved && !slicing.isTouched && cutChanges(art, draft).length > 0;
  const verb = isSuggestion ? "Accept" : isUnsaved ? "Save" : isSaving ? "Saving…" : "Saved";
  const modes = [
    ["whole", "Keep it whole"],
    ["grid", "A grid"],
    ["regions", "Regions"],
  ];
  patch(byId("cut-form"), [
    note(dotted(art.name, sizeText(picture.size), picture.frames > 1 && `the first of ${picture.frames} frames`)),
    scoping,
    block(
      { id: "cut-choice", className: "line" },
      labelled("Cut", menu("cut-mode", modes, mode, setCutMode)),
      button("save-cut", verb, saveCut, { className: isUnsaved ? "primary" : "", disabled: !isUnsaved }),
    ),
    isSuggestion && element("small", { id: "suggested-note" }, "This is a suggestion. Accept it, or change it."),
    mode === "grid" && gridGroup(),
    mode === "grid" && lanesGroup(),
    (mode === "grid" || (mode === "whole" && picture.frames > 1)) && entriesGroup(),
    mode === "regions" && regionsGroup(),
  ]);
}
