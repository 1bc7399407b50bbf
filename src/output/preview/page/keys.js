// The keyboard.

const PAN_STEP = 80;

const TYPED_IN = "textarea, [type=number], [type=text]";

const rowsInView = () => Math.floor(list.clientHeight / ROW_HEIGHT);
const toggle = (id) => () => byId(id).click();

/** The zoom keys go to the picture that has the focus, and otherwise to that of the open tab. */
const focusedViewport = () =>
  viewports.get(document.activeElement) ?? viewports.get(document.querySelector(".pane:not([hidden]) canvas")) ?? sheet;
const panBy = (x, y) => () => focusedViewport().pan(x * PAN_STEP * devicePixelRatio, y * PAN_STEP * devicePixelRatio);

const LIST_KEYS = {
  ArrowUp: () => moveSelection(-1),
  ArrowDown: () => moveSelection(1),
  PageUp: () => moveSelection(-rowsInView()),
  PageDown: () => moveSelection(rowsInView()),
};
/** These work wherever text is not being typed. */
const COMMON_KEYS = {
  ...LIST_KEYS,
  Home: () => moveSelection(-Infinity),
  End: () => moveSelection(Infinity),
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  r: restart,
  "/": () => {
    byId("search").focus();
    byId("search").select();
  },
  "+": () => focusedViewport().stepZoom(true),
  "=": () => focusedViewport().stepZoom(true),
  "-": () => focusedViewport().stepZoom(false),
  0: () => focusedViewport().fit(),
  f: () => state.selected && sheet.zoomTo(union(slotsOf(state.selected).map(slotRect))),
  t: nextTab,
  o: toggle("outlines"),
  p: toggle("pivots"),
  a: toggle("animate"),
  m: toggle("masks"),
  l: toggle("light"),
  Backspace: openParentFolder,
};
/** A focused control needs these two for itself. */
const BROWSING_KEYS = { ...COMMON_KEYS, Enter: copyConstant, " ": togglePlaying };
const PAN_KEYS = { ArrowLeft: panBy(1, 0), ArrowRight: panBy(-1, 0), ArrowUp: panBy(0, 1), ArrowDown: panBy(0, -1) };

/** For a control that moves by these keys itself. */
const NO_ARROWS = Object.fromEntries([...Object.keys({ ...LIST_KEYS, ...PAN_KEYS }), "Home", "End"].map((key) => [key, null]));
const RANKING_KEYS = {
  ArrowUp: () => moveInRanking(-1),
  ArrowDown: () => moveInRanking(1),
  Home: () => moveInRanking(-Infinity),
  End: () => moveInRanking(Infinity),
};

function keysOf(focused) {
  if (focused.matches("#search")) return { ...LIST_KEYS, Enter: copyConstant, Escape: () => list.focus() };
  if (focused.matches(`select, ${TYPED_IN}`)) return {};
  if (focused.closest("#ranking")) return { ...COMMON_KEYS, ...NO_ARROWS, ...RANKING_KEYS };
  if (focused.matches("[type=range]")) return { ...BROWSING_KEYS, ...NO_ARROWS };
  if (focused.matches("[type=radio]")) return { ...COMMON_KEYS, ArrowLeft: null, ArrowRight: null };
  if (focused.matches("button, input, summary")) return COMMON_KEYS;
  return focused.matches("canvas") ? { ...BROWSING_KEYS, ...PAN_KEYS } : BROWSING_KEYS;
}

function watchKeys() {
  let isUsingPointer = false;
  addEventListener("pointerdown", () => (isUsingPointer = true));
  addEventListener("keydown", (event) => {
    isUsingPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const keys = keysOf(event.target);
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });

  // A control that was used by mouse hands the keys back, and so does one that has just removed itself.
  // Those that have a use for the arrow keys keep them.
  addEventListener("click", (event) => {
    const { target } = event;
    if (event.composedPath().includes(byId("ranking"))) return;
    if (target.closest("button, summary, [type=checkbox], [type=radio]") && (isUsingPointer || !target.isConnected)) list.focus();
  });
}
