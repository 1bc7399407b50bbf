// How the selection's file is cut: as its rules say, and as the user is making it.
//
// A cut has a `grid` and `regions` as rules spell them, either of which may be missing, and its
// `entries`, which are the pairs of name and keys in `animations`. The draft is saved after each
// change. If the build refuses it, it stays on the screen to be put right.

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

/** The rules after the chosen one that give the file animations of their own. */
function laterRulesWithEntries() {
  const { rules } = slicedArt();
  const chosen = rules.findIndex((rule) => ruleId(rule) === cutScope.target.ruleId);
  return chosen < 0 ? [] : rules.slice(chosen + 1).filter((rule) => rule.keys.animations);
}

/** An animation that a later rule gives is changed there, so the chosen rule's other files keep theirs. */
function saveCut() {
  const [names, draft, later] = [filesToCut(), structuredClone(slicing.draft), laterRulesWithEntries()];
  const ownerOf = ({ name, was = name }) => name && later.findLast((rule) => memberOf(rule.keys.animations, was));
  const changesIn = (rule) => () => changesForFiles(names, draft).filter((change) => ownerOf(change) === rule);
  slicing.isTouched = true;
  save(cutScope.target, changesIn(undefined), `cut ${slicedArt().name}`);
  for (const rule of later) save(ruleTarget(rule), changesIn(rule));
}
