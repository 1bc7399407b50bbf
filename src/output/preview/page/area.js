// How much of the pages sprites take, and how much they would have taken.

const pagesArea = () => sum(pages, (page) => page.area);
const rectArea = ([, , width, height]) => width * height;

/** The smallest rectangle that holds all of `rects`. */
function union(rects) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, width, height] of rects) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return [left, top, right - left, bottom - top];
}

/** The pixels that slots of one page cover. Borrowed pieces lie inside others, and count once. */
function coveredArea(slots) {
  if (slots.length < 2) return sum(slots, (slot) => rectArea(slot.rect));
  const rects = slots.map((slot) => slot.rect).sort((one, other) => one[0] - other[0]);
  // From left to right, each row need only remember how far it is covered.
  const coveredTo = new Uint32Array(slots[0].page.height);
  let area = 0;
  for (const [x, y, width, height] of rects) {
    for (let row = y; row < y + height; row++) {
      area += Math.max(0, x + width - Math.max(x, coveredTo[row]));
      coveredTo[row] = Math.max(coveredTo[row], x + width);
    }
  }
  return area;
}

/** The pixels of the pages that `some` items cover together. */
function areaOfAll(some) {
  const slotsByPage = grouped(new Set(some.flatMap(slotsOf)), (slot) => slot.page);
  return sum([...slotsByPage.values()], coveredArea);
}

const areaOf = (item) => (item.area ??= areaOfAll([item]));
const shareText = (area) => `${areaText(area)} · ${percent(area, pagesArea())}`;

/** What trimming kept of a sprite. A diced one has lost its margins too. */
const trimmedRect = (frame) => union(frame.parts.map((part) => [...part.offset, ...part.size]));

/** The area of `sprites` as they were drawn, and what was left after each step. */
function areasByStep(sprites) {
  const distinct = [...new Set(sprites.map((frame) => frame.twins[0]))];
  const trimmedArea = (frame) => rectArea(trimmedRect(frame));
  return {
    drawn: sum(sprites, ({ source }) => source[0] * source[1]),
    trimmed: sum(sprites, trimmedArea),
    deduplicated: sum(distinct, trimmedArea),
    packed: areaOfAll(sprites),
  };
}

function measurePages() {
  for (const page of pages) page.used = coveredArea(page.slots);
}

/** The sprites that the matches show. An animation may use some from outside the searched folder. */
const matchedSprites = () => [...new Set(state.matches.flatMap(framesOf))].filter(({ name }) => name.startsWith(state.folder));
