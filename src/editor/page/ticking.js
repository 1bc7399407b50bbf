// Picking several things in the list for one edit, and marking there what an edit will reach.

function tick(some, isOn) {
  for (const item of some) ticked[isOn ? "add" : "delete"](keyOf(item));
  if (some.length) for (const scope of [shapeScope, timingScope, cutScope]) scope.choose("ticked");
}

const toggleTick = (item) => item && tick([item], !ticked.has(keyOf(item)));

/** Ctrl ticks a row and the selection, and Shift ticks all from the selection to the row. */
function tickByClick({ target, ctrlKey, metaKey, shiftKey }) {
  const { item } = [...rows.values()].find(({ node }) => node.contains(target)) ?? {};
  const { matches, selected } = state;
  if (!item) return;
  const [first, last] = [item, selected].map((it) => matches.indexOf(it)).sort((one, other) => one - other);
  if (shiftKey) tick(matches.slice(first < 0 ? last : first, last + 1), true);
  else if (!ctrlKey && !metaKey)
    tick(
      items.filter((it) => ticked.has(keyOf(it))),
      false,
    );
  else if (ticked.size === 0 && selected) tick([selected, item], true);
  else toggleTick(item);
}

function classesOfRow(item) {
  const { reach } = byId("slicer-tab").checked ? cutScope : byId("board-tab").checked ? shapeScope : {};
  const names = byId("slicer-tab").checked ? reach?.files : isAnimation(item) ? reach?.animations : reach?.sprites;
  const isReached = names?.includes(byId("slicer-tab").checked ? artOf(item).name : item.name);
  return [ticked.has(keyOf(item)) && "ticked", isReached && "reached"].filter(Boolean);
}

function watchTicks() {
  rowClasses = classesOfRow;
  // Before the click moves the selection.
  list.addEventListener("click", tickByClick, true);
}
