// The atlas, with what follows from it: duplicates, fill and timing.

const byId = (id) => document.getElementById(id);
const atlas = JSON.parse(byId("atlas").textContent);
const { pages, frames, animations } = atlas;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const rounded = (number) => Number(number.toFixed(2));
const sizeText = ([width, height]) => `${width}×${height}`;
const percent = (part, whole) => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

function bytesText(bytes) {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}

/** A new element. Strings among `children` become text, never markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

pages.forEach((page, index) => {
  page.image = byId("images").children[index];
  // A slot is a rectangle on the page, with the frames that share it.
  page.slots = new Map();
});

/** Frames that show the same rectangles, by those rectangles. */
const twins = new Map();

for (const frame of frames) {
  // A frame that is not diced is its own only piece.
  frame.parts = frame.pieces ?? [frame];
  for (const part of frame.parts) {
    const { slots } = pages[part.page];
    const [, , width, height] = part.rect;
    const key = part.rect.join();
    if (!slots.has(key)) slots.set(key, { page: pages[part.page], rect: part.rect, frames: [] });
    part.slot = slots.get(key);
    part.slot.frames.push(frame);
    part.size = part.turns ? [height, width] : [width, height];
  }
  frame.slot = frame.parts[0].slot;
  const key = frame.parts.map(({ page, rect }) => [page, rect]).join();
  if (!twins.has(key)) twins.set(key, []);
  frame.twins = twins.get(key);
  frame.twins.push(frame);
  frame.animations = new Set();
}

/** The pixels that a page's slots cover. Those of diced frames may lie inside each other. */
function usedArea({ width, area, slots }) {
  if (!slots.some((slot) => slot.frames[0].pieces)) return sum(slots, ({ rect }) => rect[2] * rect[3]);
  const used = new Uint8Array(area);
  for (const { rect: [x, y, across, down] } of slots) {
    for (let row = y; row < y + down; row++) used.fill(1, row * width + x, row * width + x + across);
  }
  return sum(used, (pixel) => pixel);
}

for (const page of pages) {
  page.slots = [...page.slots.values()];
  page.area = page.width * page.height;
  page.used = usedArea(page);
}

for (const animation of animations) {
  animation.frames = animation.frames.map((index) => frames[index]);
  for (const frame of animation.frames) frame.animations.add(animation);

  const pass = animation.frames.map((frame, step) => ({ frame, time: animation.milliseconds[step] }));
  if (animation.direction.endsWith("reverse")) pass.reverse();
  const bounces = animation.direction.startsWith("ping-pong") && pass.length > 1;
  animation.cycle = bounces ? pass.concat(pass.slice(1, -1).reverse()) : pass;
  animation.steps = (animation.passes ?? Infinity) * (pass.length - bounces) + bounces;
}

const isAnimation = (item) => "cycle" in item;
const framesOf = (item) => (isAnimation(item) ? item.frames : [item]);
const isDuplicate = (item) => !isAnimation(item) && item.twins.length > 1;
const slotsOf = (item) => framesOf(item).flatMap((frame) => frame.parts.map((part) => part.slot));

/** How long an animation that ends holds its final frame before it is shown again. */
const REPLAY_PAUSE = 1000;

/** The frame that a sprite or an animation shows `time` milliseconds after its start. */
function frameAt(item, time) {
  if (!isAnimation(item)) return item;
  const { cycle, steps } = item;
  const timeOf = (count) => sum(cycle.slice(0, count), (step) => step.time);
  const length = timeOf(cycle.length);
  if (steps < Infinity) {
    const end = Math.floor(steps / cycle.length) * length + timeOf(steps % cycle.length);
    time %= end + REPLAY_PAUSE;
    if (time >= end) return cycle[(steps - 1) % cycle.length].frame;
  }
  time %= length;
  return (cycle.find((step) => (time -= step.time) < 0) ?? cycle[0]).frame;
}

/** What the panes share. */
const state = { selected: null, matches: [], time: 0 };
