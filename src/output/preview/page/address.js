// Keeps the view in the address, after the `#`, so that it survives a reload and can be shared.

/** Browsers limit how often a page may change its address. */
const SAVE_INTERVAL = 400;

/** The id of each control, by its key in the address. */
const SAVED_CONTROLS = {
  search: "search",
  show: "kind",
  order: "order",
  scale: "scale",
  map: "map",
  area: "area-tab",
  fonts: "fonts-tab",
  maps: "maps-tab",
  level: "tile-map",
  text: "sample",
  wrap: "wrap",
  align: "align",
  outlines: "outlines",
  pivots: "pivots",
  masks: "masks",
  animate: "animate",
  light: "light",
};

const isSwitch = (control) => ["checkbox", "radio"].includes(control.type);
const valueOf = (control) => (isSwitch(control) ? (control.checked ? "on" : "off") : control.value);

/** The value that the address leaves out. */
function defaultOf(control) {
  const prefers = (query) => matchMedia(`(prefers-${query})`).matches;
  const isOn = { light: prefers("color-scheme: light"), animate: !prefers("reduced-motion: reduce") };
  if (isSwitch(control)) return (isOn[control.id] ?? control.defaultChecked) ? "on" : "off";
  return control.options?.[0]?.value ?? control.defaultValue;
}

function setControl(control, value) {
  const isKnown = value !== null && (!control.options || [...control.options].some((option) => option.value === value));
  const chosen = isKnown ? value : defaultOf(control);
  if (isSwitch(control)) control.checked = chosen === "on";
  else control.value = chosen;
}

/** A view as its zoom and the point in its middle, measured from `origin`. */
function viewText({ view, middle: [x, y] }, origin) {
  return [Number(view.zoom.toPrecision(6)), rounded(x - origin.x), rounded(y - origin.y)].join("_");
}

function restoreView(viewport, text, origin) {
  const [zoom, x, y] = (text ?? "").split("_").map(Number);
  viewport.fit();
  if (!(zoom > 0 && zoom <= ZOOMS.at(-1) && Number.isFinite(x + y))) return;
  viewport.lookAt([origin.x + x, origin.y + y], zoom);
}

/** A window of another shape arranges the pages otherwise, so the sheet's view is measured from one. */
function nearestPage() {
  const [x, y] = sheet.middle;
  const distance = (page) => Math.hypot(x - clamp(x, page.x, page.x + page.width), y - clamp(y, page.y, page.y + page.height));
  return pages.reduce((nearest, page) => (distance(page) < distance(nearest) ? page : nearest));
}

function currentAddress() {
  const address = new URLSearchParams();
  for (const [key, id] of Object.entries(SAVED_CONTROLS)) {
    if (valueOf(byId(id)) !== defaultOf(byId(id))) address.set(key, valueOf(byId(id)));
  }
  const { selected } = state;
  if (selected) address.set(isAnimation(selected) ? "animation" : "sprite", selected.name);
  if (player.animation && !player.isPlaying) address.set("step", player.step);
  if (!sheet.isFitted) {
    const page = nearestPage();
    address.set("page", page.index);
    address.set("zoom", viewText(sheet, page));
  }
  if (!stage.isFitted) address.set("picture", viewText(stage, { x: 0, y: 0 }));
  if (!level.isFitted) address.set("place", viewText(level, { x: 0, y: 0 }));
  return `#${address}`.replaceAll("%2F", "/");
}

/** The address as this script last wrote or read it. */
let knownAddress = null;

function saveAddress() {
  // If they differ, the user has just changed the address, and it is about to be read.
  if (location.hash !== knownAddress || currentAddress() === knownAddress) return;
  try {
    history.replaceState(history.state, "", currentAddress());
    knownAddress = location.hash;
  } catch {
    // A page in a sandboxed frame may not change its address, and works without.
  }
}

/** Gives the present view an entry in the browser's history, so that Back returns to it. */
function keepInHistory() {
  saveAddress();
  try {
    history.pushState(null, "", location.hash);
  } catch {
    // As above.
  }
}

function restoreAddress() {
  knownAddress = location.hash;
  const address = new URLSearchParams(knownAddress.slice(1));
  for (const [key, id] of Object.entries(SAVED_CONTROLS)) setControl(byId(id), address.get(key));
  applyPageSet();
  applyOptions();
  sheet.fit();
  search();

  const named = (all, key) => all.find(({ name }) => name === address.get(key));
  select(named(frames, "sprite") ?? named(animations, "animation") ?? state.selected);
  if (/^\d{1,15}$/.test(address.get("step"))) goToStep(Number(address.get("step")), false);
  restoreView(sheet, address.get("zoom"), pages[Number(address.get("page"))] ?? pages[0]);
  restoreView(stage, address.get("picture"), { x: 0, y: 0 });
  restoreView(level, address.get("place"), { x: 0, y: 0 });
}

function watchAddress() {
  setInterval(saveAddress, SAVE_INTERVAL);
  addEventListener("leavefolder", keepInHistory);
  // Unlike `hashchange`, this also comes if Back is pressed before the new address was saved.
  addEventListener("popstate", restoreAddress);
}
