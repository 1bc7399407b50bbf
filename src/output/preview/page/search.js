// Finds items by whatever a user has at hand: a few words, a file's path or a line of Rust.

const KINDS = {
  all: () => true,
  sprites: (item) => !isAnimation(item),
  animations: isAnimation,
  duplicates: isDuplicate,
};

const folded = (text) => text.normalize().toLowerCase();
const lastPart = (path) => path.split(/\/|::/).at(-1);

for (const item of items) {
  item.spellings = [item.name, item.constant].map(folded);
  item.path = folded(framesOf(item)[0].file).replaceAll("\\", "/");
}

/** `path` without its first part, without its first two, and so on. */
function tailsOf(path) {
  return [...path.matchAll(/(\/|::)(?=.)/g)].map(({ index, 0: separator }) => path.slice(index + separator.length));
}

/** The ways to read one word, the most literal first. Each has the text that it looks for, and a test. */
function readingsOf(word) {
  const anywhere = (text) => ({ text, test: (item) => item.spellings.some((name) => name.includes(text)) });
  const atStart = (text) => ({ text, test: (item) => item.spellings.some((name) => name.startsWith(text)) });
  const path = word.replaceAll("\\", "/").replace(/^["'`&(]+|["'`),;]+$/g, "");
  const stem = path.replace(/(?<=.)(\.9)?\.\w*(\(.*)?$/, "");
  const isFromFile = (item) => `/${item.path}`.endsWith(`/${path}`) || path.endsWith(`/${item.path}`);
  return [
    anywhere(word),
    { text: stem, test: (item) => stem !== path && isFromFile(item) },
    anywhere(stem),
    // The start may be the sprite folder's own path, or the module that the game put the constants in.
    ...tailsOf(stem).map(atStart),
  ];
}

/** Splits a search into the folder that it starts with, such as `hero/`, and the rest. */
function splitSearch(search) {
  const folder = search.slice(0, search.lastIndexOf("/") + 1);
  const rest = search.slice(folder.length);
  const isFolder = /^(\s|$)/.test(rest) && frames.some((frame) => frame.name.startsWith(folder));
  return isFolder ? { folder, rest } : { folder: "", rest: search };
}

/** The items of `kind` that fit every word of `search`, and the one that it names, if any. */
function find(search, kind) {
  const { folder, rest } = splitSearch(search);
  const words = folded(rest).split(/\s+/).filter(Boolean);
  const readings = words.map((word) => {
    const all = readingsOf(word);
    return all.find(({ test }) => items.some(test)) ?? all[0];
  });
  const fits = (item) => item.name.startsWith(folder) && readings.every(({ test }) => test(item));
  const matches = items.filter(KINDS[kind]).filter(fits);

  const text = readings.map((reading) => reading.text).join(" ");
  const named =
    matches.find(({ name, constant }) => [name, constant].includes(search.trim())) ??
    matches.find(({ spellings }) => spellings.includes(text)) ??
    matches.find(({ spellings }) => spellings.map(lastPart).includes(text));
  return { folder, matches, named };
}

/** `matches` in the chosen order. Duplicates are listed beside their twins. */
function ordered(matches, order, kind) {
  const listed = kind === "duplicates" ? [...grouped(matches, (frame) => frame.twins).values()].flat() : matches;
  return order === "area" ? listed.sort((one, other) => areaOf(other) - areaOf(one)) : listed;
}
