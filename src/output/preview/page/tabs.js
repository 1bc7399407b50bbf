// The tabs of the middle pane. A tab's value is the id of what it shows over the pages.

const tabs = () => [...document.querySelectorAll(".tabs input")];
const isOffered = (tab) => !tab.parentNode.hidden;

function offerTabs() {
  byId("fonts-tab").parentNode.hidden = fonts.length === 0;
  byId("maps-tab").parentNode.hidden = atlas.tileMaps.length === 0;
  fillChooser("tile-map", atlas.tileMaps.map(({ name }) => name), (name) => name);
  byId("masks").parentNode.hidden = !frames.some((frame) => frame.mask);
}

/** The pages keep their size beneath the other tabs, so that they can go on following the selection. */
function showTab() {
  if (!tabs().some((tab) => tab.checked && isOffered(tab))) byId("pages-tab").checked = true;
  for (const tab of tabs().filter((tab) => byId(tab.value))) byId(tab.value).hidden = !tab.checked;
}

function nextTab() {
  const offered = tabs().filter(isOffered);
  offered[(offered.findIndex((tab) => tab.checked) + 1) % offered.length].click();
}
