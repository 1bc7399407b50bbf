// Joins the panes and the keyboard.

const PAN_STEP = 80;

function select(item) {
  state.selected = item;
  isSheetStale = true;
  if (item) reveal(framesOf(item)[0]);
  scrollToSelection();
  showDetails(select);
}

function search() {
  filterList();
  const typed = byId("search").value.trim();
  const exact = state.matches.find(({ name, constant }) => typed === name || typed === constant);
  select(exact ?? state.matches[0] ?? null);
}

function moveSelection(steps) {
  const { matches, selected } = state;
  const index = Math.max(0, Math.min(matches.length - 1, matches.indexOf(selected) + steps));
  select(matches[index] ?? null);
}

function applyOptions() {
  document.documentElement.classList.toggle("light", byId("light").checked);
  [isSheetStale, staged] = [true, null];
}

function showTotals() {
  const duplicates = frames.length - twins.size;
  document.title = byId("title").textContent = atlas.name;
  byId("summary").textContent = [
    counted(frames.length, "sprite"),
    animations.length && counted(animations.length, "animation"),
    duplicates && counted(duplicates, "duplicate"),
    counted(pages.length, "page"),
    `${percent(sum(pages, (page) => page.used), sum(pages, (page) => page.area))} full`,
    bytesText(sum(pages, (page) => page.bytes)),
    atlas.premultiplied && "premultiplied",
  ].filter(Boolean).join(" · ");

  for (const page of pages) {
    const facts = [sizeText([page.width, page.height]), `${percent(page.used, page.area)} full`, bytesText(page.bytes)];
    const onclick = () => zoomTo(pageRect(page));
    byId("pages").append(element("button", { onclick }, page.file, element("small", {}, facts.join(" · "))));
  }
}

const rowsInView = () => Math.floor(list.clientHeight / ROW_HEIGHT);
const LIST_KEYS = {
  ArrowUp: () => moveSelection(-1),
  ArrowDown: () => moveSelection(1),
  PageUp: () => moveSelection(-rowsInView()),
  PageDown: () => moveSelection(rowsInView()),
  Enter: copyConstant,
};
const SHORTCUTS = {
  "/": () => {
    byId("search").focus();
    byId("search").select();
  },
  "+": () => stepZoom(true),
  "=": () => stepZoom(true),
  "-": () => stepZoom(false),
  0: fitPages,
  f: () => state.selected && zoomTo(union(slotsOf(state.selected).map(slotRect))),
  o: () => byId("outlines").click(),
  p: () => byId("pivots").click(),
  a: () => byId("playing").click(),
  l: () => byId("light").click(),
};
const BROWSING_KEYS = {
  ...SHORTCUTS,
  ...LIST_KEYS,
  Home: () => moveSelection(-Infinity),
  End: () => moveSelection(Infinity),
};
/** The keys of each focused element, by id. Other controls keep their own, and add the shortcuts. */
const KEYS = {
  "": BROWSING_KEYS,
  list: BROWSING_KEYS,
  kind: {},
  search: { ...LIST_KEYS, Escape: () => list.focus() },
  sheet: {
    ...BROWSING_KEYS,
    ArrowLeft: () => pan(PAN_STEP * devicePixelRatio, 0),
    ArrowRight: () => pan(-PAN_STEP * devicePixelRatio, 0),
    ArrowUp: () => pan(0, PAN_STEP * devicePixelRatio),
    ArrowDown: () => pan(0, -PAN_STEP * devicePixelRatio),
  },
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { target, key } = event;
  const keys = target.tagName === "BUTTON" ? SHORTCUTS : (KEYS[target.id] ?? SHORTCUTS);
  const action = keys[key] ?? keys[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

function run(last) {
  requestAnimationFrame((now) => {
    if (byId("playing").checked) state.time += Math.max(0, now - last);
    if (isSheetStale) drawSheet();
    drawThumbnails();
    drawStage();
    run(now);
  });
}

addEventListener("load", () => {
  byId("light").checked = matchMedia("(prefers-color-scheme: light)").matches;
  byId("playing").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  applyOptions();
  showTotals();
  fitPages();
  search();

  watchSheet(select);
  watchList(select);
  addEventListener("keydown", onKey);
  for (const id of ["outlines", "pivots", "light"]) byId(id).onchange = applyOptions;
  byId("search").oninput = byId("kind").onchange = search;
  byId("zoom-in").onclick = SHORTCUTS["+"];
  byId("zoom-out").onclick = SHORTCUTS["-"];
  byId("fit").onclick = fitPages;
  byId("copy").onclick = copyConstant;
  run(performance.now());
});
