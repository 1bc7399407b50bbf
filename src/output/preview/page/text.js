// Numbers as text, and text as elements.

const byId = (id) => document.getElementById(id);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

const numberText = (number) => number.toLocaleString("en");
const counted = (count, noun) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;
const rounded = (number) => Number(number.toFixed(2));
const sizeText = ([width, height]) => `${width}×${height}`;
const areaText = (area) => `${numberText(area)} px`;
/** Facts on one line. Those that are empty, 0 or false are left out. */
const dotted = (...facts) => facts.filter(Boolean).join(" · ");

function percent(part, whole) {
  const share = (100 * part) / (whole || 1);
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}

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

/** A name on one line. If it is too long it loses its start, since names differ at their ends. */
const shortened = (name) => element("span", { className: "shortened" }, element("bdi", {}, name));

/** `text`, with a chance to break the line after each separator. */
const breakable = (text) => text.split(/(?<=::|[/_])/).flatMap((part) => [part, element("wbr")]);

/** The lists of `items` that have the same key, by that key. */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
