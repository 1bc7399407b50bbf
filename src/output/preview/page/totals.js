// The totals of the atlas and of each page, and the choice of scale and map.

function fillChooser(id, values, labelOf) {
  const options = [...new Set(values)].map((value) => element("option", { value }, labelOf(value)));
  const chosen = byId(id).value;
  byId(id).replaceChildren(...options);
  byId(id).selectedIndex = Math.max(0, options.findIndex((option) => option.value === chosen));
  byId(id).hidden = options.length < 2;
}

function offerPageSets() {
  fillChooser("scale", pageSets.map((set) => set.scale), (scale) => `Scale ${scale}`);
  fillChooser("map", pageSets.map((set) => set.map), (map) => (map ? `Map ${map}` : "Colour"));
}

function chosenPageSet() {
  return pageSets.find(({ scale, map }) => `${scale}` === byId("scale").value && map === byId("map").value) ?? pageSets[0];
}

function showTotals() {
  const duplicates = frames.filter(isDuplicate);
  const pictures = new Set(duplicates.map((frame) => frame.twins)).size;
  document.title = byId("title").textContent = atlas.name;
  byId("summary").textContent = dotted(
    counted(frames.length, "sprite"),
    animations.length && counted(animations.length, "animation"),
    duplicates.length && `${counted(duplicates.length, "duplicate")} of ${counted(pictures, "picture")}`,
    counted(pages.length, "page"),
    `${percent(sum(pages, (page) => page.used), pagesArea())} full`,
    bytesText(sum(state.pageSet.files, (file) => file.bytes)),
    atlas.premultiplied && "premultiplied",
    unitText() && `sprites' sizes and areas ${unitText()}`,
  );

  const button = (page) => {
    const { name, width, height, bytes } = fileOf(page);
    const facts = dotted(sizeText([width, height]), `${percent(page.used, page.area)} full`, bytesText(bytes));
    return element("button", { onclick: () => sheet.zoomTo(pageRect(page)) }, name, element("small", {}, facts));
  };
  byId("pages").replaceChildren(...pages.map(button));
}
