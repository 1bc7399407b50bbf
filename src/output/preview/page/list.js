// The list of matches. Only the rows in view exist, so it is as quick with thousands.

const list = byId("list");
const ROW_HEIGHT = 44;
const THUMBNAIL = { width: 36, height: 36 };
/** The rows in view, by their place among the matches. */
const rows = new Map();
/** The milliseconds for which the thumbnails have played. */
let thumbnailTime = 0;

/** The editor marks rows by further classes. */
let rowClasses = () => [];

/** Starts the list afresh from the matches. */
function showMatches() {
  const { matches } = state;
  byId("count").textContent = `${numberText(matches.length)} of ${numberText(items.length)}`;
  byId("total").textContent = shareText(areaOfAll(matchedSprites()));
  byId("nothing").hidden = matches.length > 0;
  byId("rows").style.height = `${matches.length * ROW_HEIGHT}px`;
  byId("rows").replaceChildren();
  rows.clear();
  list.scrollTop = 0;
}

function caption(item) {
  const area = byId("order").value === "area" && shareText(areaOf(item));
  if (isAnimation(item)) return dotted(area || "animation", counted(item.frames.length, "frame"));
  return dotted(
    area || sizeText(item.source),
    isDuplicate(item) && `${item.twins.length} alike`,
    item.borders && "nine-slice",
    item.pieces && counted(item.pieces.length, "piece"),
  );
}

function newRow(index) {
  const item = state.matches[index];
  const canvas = element("canvas");
  const text = element("div", {}, shortened(item.name), element("small", {}, caption(item)));
  const node = element("div", { id: `row-${index}`, className: "row", title: item.name }, canvas, text);
  node.setAttribute("role", "option");
  node.setAttribute("aria-posinset", index + 1);
  node.setAttribute("aria-setsize", state.matches.length);
  node.style.cssText = `top: ${index * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px`;
  byId("rows").append(node);
  return { item, node, canvas, drawn: null };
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
    node.className = ["row", ...rowClasses(item)].join(" ");
    if (item === state.selected) active = node.id;
  }
  for (const owner of [list, byId("search")]) owner.setAttribute("aria-activedescendant", active);
  advanceThumbnails(0);
}

function advanceThumbnails(milliseconds) {
  if (byId("animate").checked) thumbnailTime += milliseconds;
  for (const row of rows.values()) {
    const { item, canvas } = row;
    const frame = frameAt(item, thumbnailTime);
    if (frame === row.drawn) continue;
    row.drawn = frame;
    const context = cleared(canvas, THUMBNAIL);
    drawUpright(context, item, frame, fitted(canvas, keptRect(item), 0, 4 * hairline()));
  }
}

function scrollToSelection() {
  const top = state.matches.indexOf(state.selected) * ROW_HEIGHT;
  if (top >= 0) list.scrollTop = clamp(list.scrollTop, top + ROW_HEIGHT - list.clientHeight, top);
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
