// The list of matches. Only the rows in view exist, so it is as quick with thousands.

const list = byId("list");
const ROW_HEIGHT = 44;
const THUMBNAIL = { width: 36, height: 36 };
const KINDS = {
  all: () => true,
  sprites: (item) => !isAnimation(item),
  animations: isAnimation,
  duplicates: isDuplicate,
};
/** The rows in view, by their place among the matches. */
const rows = new Map();

// Each animation stands just before the first of its frames.
const items = [...new Set(frames.flatMap((frame) => [...frame.animations, frame]))];
const folded = (text) => text.normalize().toLowerCase();
for (const item of items) item.searchText = folded(`${item.name}\n${item.constant ?? ""}`);

/** Keeps the items of the chosen kind that hold every word of the search. */
function filterList() {
  const words = folded(byId("search").value).split(/\s+/);
  const isOfKind = KINDS[byId("kind").value];
  state.matches = items.filter((item) => isOfKind(item) && words.every((word) => item.searchText.includes(word)));
  const [shown, all] = [state.matches, items].map(({ length }) => length.toLocaleString("en"));
  byId("count").textContent = `${shown} of ${all}`;
  byId("rows").style.height = `${state.matches.length * ROW_HEIGHT}px`;
  byId("rows").replaceChildren();
  rows.clear();
  list.scrollTop = 0;
}

function caption(item) {
  if (isAnimation(item)) return `animation · ${counted(item.frames.length, "frame")}`;
  const notes = [sizeText(item.source), item.borders && "nine-slice", isDuplicate(item) && "duplicate"];
  return notes.filter(Boolean).join(" · ");
}

function newRow(index) {
  const item = state.matches[index];
  const canvas = element("canvas");
  const text = element("div", {}, element("span", {}, item.name), element("small", {}, caption(item)));
  const node = element("div", { id: `row-${index}`, className: "row", title: item.name }, canvas, text);
  node.setAttribute("role", "option");
  node.setAttribute("aria-posinset", index + 1);
  node.setAttribute("aria-setsize", state.matches.length);
  node.style.cssText = `top: ${index * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px`;
  byId("rows").append(node);
  return { item, node, canvas, bounds: union(framesOf(item).map(keptRect)), drawn: null };
}

function showRows() {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 4);
  const end = Math.min(state.matches.length, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 8);
  for (const [index, { node }] of rows) {
    if (index >= first && index < end) continue;
    node.remove();
    rows.delete(index);
  }
  let active = "";
  for (let index = first; index < end; index++) {
    if (!rows.has(index)) rows.set(index, newRow(index));
    const { item, node } = rows.get(index);
    node.setAttribute("aria-selected", item === state.selected);
    if (item === state.selected) active = node.id;
  }
  for (const owner of [list, byId("search")]) owner.setAttribute("aria-activedescendant", active);
  drawThumbnails();
}

function drawThumbnails() {
  for (const row of rows.values()) {
    const frame = frameAt(row.item, state.time);
    if (frame === row.drawn) continue;
    row.drawn = frame;
    const context = cleared(row.canvas, THUMBNAIL);
    drawUpright(context, frame, fitted(row.canvas, row.bounds, 0, 4 * hairline()));
  }
}

function scrollToSelection() {
  const top = state.matches.indexOf(state.selected) * ROW_HEIGHT;
  if (top >= 0) list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  showRows();
}

/** Passes the item of a clicked row to `select`. */
function watchList(select) {
  list.onscroll = showRows;
  list.onclick = ({ target }) => {
    const clicked = [...rows.values()].find(({ node }) => node.contains(target));
    if (clicked) select(clicked.item);
  };
  new ResizeObserver(showRows).observe(list);
}
