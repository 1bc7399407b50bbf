// The Area tab: what packing saved on the matching sprites, and which of them take the most.

const MAX_RANKED = 100;

/** A row with a bar, which starts at `from` and is `area` long. Its percentage is of `whole`. */
function barRow(tag, properties, { label, note, area, from = 0, whole, fullBar = whole }) {
  const bar = element("i");
  bar.style.cssText = `margin-left: ${(100 * from) / (fullBar || 1)}%; width: ${(100 * area) / (fullBar || 1)}%`;
  const figures = [areaText(area), percent(area, whole)].map((text) => element("data", {}, text));
  const name = element("div", {}, shortened(label), element("small", {}, note ?? ""));
  return element(tag, properties, name, ...figures, element("div", { className: "bar" }, bar));
}

function savingRows(sprites) {
  const { drawn, trimmed, deduplicated, packed } = areasByStep(sprites);
  const total = (label, area) => barRow("div", { className: "total" }, { label, area, whole: drawn });
  const saving = (label, before, after) =>
    barRow("div", { className: "saving" }, { label, area: before - after, from: after, whole: drawn });
  // The frames of another tool's sheet can overlap without being diced.
  const overlaps = packed < deduplicated && !sprites.some((frame) => frame.pieces);
  return [
    total("As drawn", drawn),
    saving("Trimming saved", drawn, trimmed),
    saving("Dedupe saved", trimmed, deduplicated),
    saving(overlaps ? "Overlaps saved" : "Dicing saved", deduplicated, packed),
    total("On the pages", packed),
  ];
}

/** The folders and sprites that lie directly in the searched folder, the largest first. */
function rankedEntries(sprites) {
  const subfolder = ({ name }) => name.slice(0, name.indexOf("/", state.folder.length) + 1);
  const groups = grouped(sprites, (frame) => subfolder(frame) || frame);
  const entries = [...groups].map(([key, members]) => ({
    folder: subfolder(members[0]),
    label: (key.name ?? key).slice(state.folder.length),
    members,
    area: areaOfAll(members),
  }));
  return entries.sort((one, other) => other.area - one.area);
}

/** A button for the top folder, and one for each folder from there to the searched one. */
function folderTrail(openFolder) {
  const parts = state.folder.split(/(?<=\/)/).filter(Boolean);
  const button = (label, depth) => {
    const onclick = () => openFolder(parts.slice(0, depth).join(""));
    return element("button", { onclick, disabled: depth === parts.length }, label);
  };
  return ["All", ...parts].map(button);
}

/** Moves the focus along the ranking's rows. */
function moveInRanking(steps) {
  const all = [...byId("ranked").children];
  all[clamp(all.indexOf(document.activeElement) + steps, 0, all.length - 1)]?.focus();
}

/** Fills the tab, if it is open. A click on a row goes to `openFolder` or to `select`. */
function showRanking({ openFolder, select }) {
  if (byId("ranking").hidden) return;
  const sprites = matchedSprites();
  const which = sprites.length < frames.length ? "matching sprite" : "sprite";
  byId("savings-title").textContent = `What packing saved on ${counted(sprites.length, which)}`;
  byId("savings").replaceChildren(...savingRows(sprites));

  const entries = rankedEntries(sprites);
  const row = ({ folder, label, members, area }) => {
    const [first] = members;
    const note = folder ? counted(members.length, "sprite") : isDuplicate(first) ? `${first.twins.length} alike` : "";
    const onclick = () => (folder ? openFolder(folder) : select(first));
    const figures = { label, note, area, whole: pagesArea(), fullBar: entries[0].area };
    return barRow("button", { onclick, title: folder || first.name }, figures);
  };
  const hadFocus = byId("ranking").contains(document.activeElement);
  byId("trail").replaceChildren(...folderTrail(openFolder));
  byId("ranked").replaceChildren(...entries.slice(0, MAX_RANKED).map(row));
  if (hadFocus) byId("ranking").focus();
  const rest = entries.slice(MAX_RANKED).flatMap((entry) => entry.members);
  const gaps = pagesArea() - sum(pages, (page) => page.used);
  byId("unranked").textContent = [
    rest.length ? `The other ${counted(rest.length, "sprite")}: ${shareText(areaOfAll(rest))}.` : "",
    `Padding and free space: ${shareText(gaps)}.`,
  ].join(" ");
}
