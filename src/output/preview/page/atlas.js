// The atlas, with its parts linked to each other.
//
// An item is a frame or an animation. A part is one rectangle of a frame, which has several if it
// is diced. A slot is a rectangle on a page, with the frames that show it. A page set is every
// page at one scale, in colour or as one map.

let atlas, pages, pageSets, frames, animations, fonts;
/** Each animation stands just before the first of its frames. */
let items;

/** Takes up an atlas from its `json`, and the `addresses` of its pictures. Those that it has already are kept. */
async function readAtlas(json, addresses) {
  const data = JSON.parse(json);
  const known = new Map(pageSets?.flatMap((set) => set.files).map(({ address, image }) => [address, image]));
  const load = (file, index) => {
    file.address = addresses[index];
    file.image = known.get(file.address);
    return file.image ?? new Promise((onload, fail) => {
      const onerror = () => fail(new Error(`Cannot load ${file.name}.`));
      file.image = element("img", { onload, onerror, src: file.address });
    });
  };
  await Promise.all(data.pageSets.flatMap((set) => set.files).map(load));

  ({ pages, pageSets, frames, animations, fonts } = atlas = data);
  pages.forEach((page, index) => Object.assign(page, { index, area: page.width * page.height, slots: [] }));
  linkFrames();
  animations.forEach(linkAnimation);
  fonts.forEach(linkFont);
  atlas.facings.forEach(linkFacings);
  items = [...new Set(frames.flatMap((frame) => [...frame.animations, frame]))];
}

function linkFrames() {
  for (const frame of frames) {
    frame.parts = frame.pieces ?? [frame];
    frame.animations = new Set();
    for (const part of frame.parts) {
      const [, , width, height] = part.rect;
      Object.assign(part, { frame, size: part.turns ? [height, width] : [width, height] });
    }
  }
  const placeOf = ({ page, rect }) => `${page},${rect}`;
  for (const parts of grouped(frames.flatMap((frame) => frame.parts), placeOf).values()) {
    const [{ page, rect }] = parts;
    const slot = { page: pages[page], rect, frames: [...new Set(parts.map((part) => part.frame))] };
    slot.page.slots.push(slot);
    for (const part of parts) part.slot = slot;
  }
  // A frame's twins are all those with the same pixels, itself among them.
  for (const twins of grouped(frames, (frame) => frame.parts.map(placeOf).join()).values()) {
    for (const frame of twins) frame.twins = twins;
  }
}

function linkAnimation(animation) {
  animation.frames = animation.frames.map((index) => frames[index]);
  for (const frame of animation.frames) frame.animations.add(animation);
  // Each frame, or a stand-in for it that has the boxes and points that it has in this animation.
  animation.marked = animation.stepBoxes.map((boxes, at) =>
    boxes ? Object.create(animation.frames[at], { boxes: { value: boxes } }) : animation.frames[at]);
}

function linkFont(font) {
  font.glyphs = new Map(font.glyphs.map((glyph) => [glyph.character, { ...glyph, frame: frames[glyph.frame] }]));
  font.kerning = new Map(font.kerning);
}

function linkFacings(facings) {
  for (const member of facings.members) {
    member.item = (facings.isAnimated ? animations : frames)[member.index];
    member.item.facings ??= facings;
  }
}

const isAnimation = (item) => "frames" in item;
const framesOf = (item) => (isAnimation(item) ? item.frames : [item]);
const markedOf = (item) => (isAnimation(item) ? item.marked : [item]);
const isDuplicate = (item) => !isAnimation(item) && item.twins.length > 1;
const slotsOf = (item) => framesOf(item).flatMap((frame) => frame.parts.map((part) => part.slot));

/** What the panes share. */
const state = { selected: null, matches: [], folder: "", pageSet: null };

/** The file of `page` at the chosen scale and map. */
const fileOf = (page) => state.pageSet.files[page.index];
