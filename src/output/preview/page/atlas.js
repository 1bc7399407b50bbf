// The atlas, with its parts linked to each other.
//
// An item is a frame or an animation. A part is one rectangle of a frame, which has several if it
// is diced. A slot is a rectangle on a page, with the frames that show it. A page set is every
// page at one scale, in colour or as one map.

const atlas = JSON.parse(byId("atlas").textContent);
const { pages, pageSets, frames, animations, fonts } = atlas;

const images = [...byId("images").children];
pageSets.flatMap((set) => set.files).forEach((file, index) => (file.image = images[index]));
pages.forEach((page, index) => Object.assign(page, { index, area: page.width * page.height, slots: [] }));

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

for (const animation of animations) {
  animation.frames = animation.frames.map((index) => frames[index]);
  for (const frame of animation.frames) frame.animations.add(animation);
  // Each frame, or a stand-in for it that has the boxes and points that it has in this animation.
  animation.marked = animation.stepBoxes.map((boxes, at) =>
    boxes ? Object.create(animation.frames[at], { boxes: { value: boxes } }) : animation.frames[at]);
}

for (const font of fonts) {
  font.glyphs = new Map(font.glyphs.map((glyph) => [glyph.character, { ...glyph, frame: frames[glyph.frame] }]));
  font.kerning = new Map(font.kerning);
}

/** Each animation stands just before the first of its frames. */
const items = [...new Set(frames.flatMap((frame) => [...frame.animations, frame]))];

const isAnimation = (item) => "frames" in item;
const framesOf = (item) => (isAnimation(item) ? item.frames : [item]);
const markedOf = (item) => (isAnimation(item) ? item.marked : [item]);
const isDuplicate = (item) => !isAnimation(item) && item.twins.length > 1;
const slotsOf = (item) => framesOf(item).flatMap((frame) => frame.parts.map((part) => part.slot));

/** What the panes share. */
const state = { selected: null, matches: [], folder: "", pageSet: pageSets[0] };

/** The file of `page` at the chosen scale and map. */
const fileOf = (page) => state.pageSet.files[page.index];
