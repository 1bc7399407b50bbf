// Starts the editor.

/** Moves the editor's markup to its places among the preview's. */
function mountAdditions() {
  for (const part of byId("additions").children) {
    const { firstIn, lastIn } = part.dataset;
    document.querySelector(firstIn ?? lastIn)[firstIn ? "prepend" : "append"](...part.children);
  }
  byId("pages-tab").defaultChecked = false;
  Object.assign(SAVED_CONTROLS, { edit: "board-tab", sheet: "slicer-tab", suggestions: "suggestions-tab" });
}

let shownKey = null;
let shownState = [];

/** Brings the open tab up to date with the selection, the player and the server. */
function updateEditor() {
  requestAnimationFrame(updateEditor);
  const { selected, matches, pageSet } = state;
  const tab = tabs().find((tab) => tab.checked).id;
  const now = [
    selected,
    matches,
    pageSet,
    tab,
    player.step,
    player.isPlaying,
    byId("light").checked,
    byId("masks").checked,
  ];
  const isNewItem = (selected && keyOf(selected)) !== shownKey;
  if (isNewItem) shaping.isForStep = false;
  if (isNewItem) board.fit();
  shownKey = selected && keyOf(selected);
  if (areFormsStale || now.some((value, at) => value !== shownState[at])) {
    [areFormsStale, shownState, board.isStale, slicer.isStale] = [false, now, true, true];
    if (tab === "board-tab") showTimeline();
    if (tab === "board-tab" && selected) showInspector();
    if (tab === "slicer-tab" && selected) showCutForm();
    if (tab === "suggestions-tab") showSuggestions();
    showRows();
  }
  if (tab === "board-tab") movePlayhead();
  if (tab === "board-tab") board.drawIfStale();
  if (tab === "slicer-tab") slicer.drawIfStale();
}

function watchEditorKeys() {
  const toPicture = () => (byId("slicer-tab").checked ? slicer : board).canvas.focus();
  for (const keys of [COMMON_KEYS, BROWSING_KEYS])
    Object.assign(keys, { x: () => toggleTick(state.selected), e: toPicture });
  addEventListener("keydown", (event) => {
    const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
    // While text is being typed, these keys are for that text.
    if (!action || !(event.ctrlKey || event.metaKey) || typedIn || event.target.matches("#search, textarea")) return;
    event.preventDefault();
    action();
  });
}

mountAdditions();
try {
  await adopt(await ask("state"));
} catch (failure) {
  tell(failure.message, "refused");
  throw failure;
}
tell("Drag on the picture, or type in the form. Each edit is saved in spritebake.json at once.");
byId("undo").onclick = undo;
byId("redo").onclick = redo;
watchPage();
watchBoard();
watchSlicer();
watchFields();
watchTicks();
watchEditorKeys();
updateEditor();
followFolder();
