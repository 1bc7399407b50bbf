// Finds items by whatever a user has at hand: a few words, a file's path or a line of Rust.

const KINDS = {
  all: () => true,
  sprites: (item) => !isAnimation(item),
  animations: isAnimation,
  duplicates: isDuplicate,
};

const folded = (text) => text.normalize().toLowerCase();
const lastPart = (path) => path.split(/\/|::/).at(-1);

const ART_EXTENSION = /\.(png|apng|jpe?g|gif|webp|bmp|tga|qoi|svg|ase|aseprite|fnt|[ot]tf)$/;
const withoutExtension = (path) => path.replace(/(?<=.)(\.9)?\.\w*(\(.*)?$/, "");
const asPath = (text) => text.replaceAll("\\", "/").replace(/^["'`&(]+|["'`),;]+$/g, "");

function spellItem(item) {
  item.spellings = [item.name, item.constant].map(folded);
  item.path = folded(framesOf(item)[0].file).replaceAll("\\", "/");
}

/** `path` without its first part, without its first two, and so on. */
function tailsOf(path) {
  return [...path.matchAll(/(\/|::)(?=.)/g)].map(({ index, 0: separator }) => path.slice(index + separator.length));
}

/**
 * `path` as it may lie in the sprite folder, the longest first. Its start may be that folder's own
 * path, or the module that the game put the constants in, unless it is a folder of the atlas.
 */
function endsOf(path) {
  const top = path.slice(0, path.indexOf("/") + 1);
  const isInAtlas = top && items.some((item) => item.path.startsWith(top) || item.spellings[0].startsWith(top));
  const exists = (end) => items.some((item) => item.path === end);
  // A sprite folder can have a subfolder of its own name.
  return [path, ...tailsOf(path).filter((end) => !isInAtlas || (end.includes("/") && exists(end)))];
}

/** The ways to read the path of an art file. Each finds only what came from such a file. */
function fileReadings(path) {
  const reading = (end, test) => ({ text: withoutExtension(end), test });
  const exactly = (end) => reading(end, (item) => item.path === end);
  // The game may have an export of the file that the user is drawing in.
  const ofAnyType = (end) => reading(end, (item) => withoutExtension(item.path) === withoutExtension(end));
  const inAnyFolder = reading(path, (item) => `/${item.path}`.endsWith(`/${path}`));
  const byName = reading(path, (item) => `/${item.spellings[0]}`.endsWith(`/${withoutExtension(path)}`));
  const ends = endsOf(path);
  const named = (end) => reading(end, (item) => item.spellings[0] === withoutExtension(end));
  return [inAnyFolder, ...ends.map(exactly), ...ends.map(ofAnyType), byName, ...ends.map(named)];
}

/** The ways to read one word, the most literal first. Each has the text that it looks for, and a test. */
function readingsOf(word) {
  const anywhere = (text) => ({ text, test: (item) => item.spellings.some((name) => name.includes(text)) });
  const atStart = (text) => ({ text, test: (item) => item.spellings.some((name) => name.startsWith(text)) });
  const path = asPath(word);
  if (ART_EXTENSION.test(path)) return [anywhere(word), ...fileReadings(path)];
  const stem = withoutExtension(path);
  return [anywhere(word), anywhere(stem), ...endsOf(stem).slice(1).map(atStart)];
}

const findsSomething = ({ test }) => items.some(test);

/** The reading of each word. A pasted path may hold spaces, and is then one word. */
function readWords(text) {
  const whole = /[/\\]/.test(text) || ART_EXTENSION.test(asPath(text)) ? readingsOf(text).find(findsSomething) : null;
  const best = (all) => all.find(findsSomething) ?? all[0];
  return whole ? [whole] : text.split(/\s+/).filter(Boolean).map(readingsOf).map(best);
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
  const readings = readWords(folded(rest).trim());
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
