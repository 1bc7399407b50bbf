// What the user can do that concerns several panes.

function select(item) {
  const isNew = item !== state.selected;
  state.selected = item;
  sheet.isStale = true;
  if (item) reveal(item);
  scrollToSelection();
  if (!isNew) return;
  showDetails(select);
  loadPlayer();
  stage.fit();
  byId("selection").scrollTop = 0;
}

function moveSelection(steps) {
  const { matches, selected } = state;
  select(matches[clamp(matches.indexOf(selected) + steps, 0, matches.length - 1)] ?? null);
}

let lastSearch = "";

/** Applies the search, the kind and the order. The selection stays, unless the search asks for more. */
function search() {
  const [text, kind] = [byId("search").value, byId("kind").value];
  const { folder, matches, named } = find(text, kind);
  const staysSelected = lastSearch.startsWith(text.trim()) && matches.includes(state.selected);
  lastSearch = text;
  Object.assign(state, { folder, matches: ordered(matches, byId("order").value, kind) });
  showMatches();
  showRanking({ openFolder, select });
  select(staysSelected ? state.selected : named ?? state.matches[0] ?? null);
}

/** Searches in `folder`, for the same words. */
function openFolder(folder) {
  const words = splitSearch(byId("search").value).rest.trim();
  dispatchEvent(new Event("leavefolder"));
  byId("search").value = [folder, words].filter(Boolean).join(" ");
  search();
}

function openParentFolder() {
  if (state.folder) openFolder(state.folder.replace(/[^/]*\/$/, ""));
}

/** Applies the tab, the theme and the marks. */
function applyOptions() {
  showTab();
  document.documentElement.classList.toggle("light", byId("light").checked);
  showRanking({ openFolder, select });
  showFonts();
  showMap();
  sheet.isStale = stage.isStale = true;
}

/** Applies the scale and the map. */
function applyPageSet() {
  state.pageSet = chosenPageSet();
  showTotals();
  showDetails(select);
  showFonts();
  showMap();
  for (const row of rows.values()) row.drawn = null;
  sheet.isStale = stage.isStale = true;
}

function watchControls() {
  byId("search").oninput = byId("kind").onchange = byId("order").onchange = search;
  byId("scale").onchange = byId("map").onchange = applyPageSet;
  for (const control of [...tabs(), ...["outlines", "pivots", "masks", "light"].map(byId)]) control.onchange = applyOptions;
  byId("sample").oninput = byId("wrap").oninput = byId("align").onchange = showFonts;
  byId("animate").onchange = ({ target }) => setPlaying(target.checked);
  byId("tile-map").onchange = showMap;
  byId("copy").onclick = copyConstant;
}
