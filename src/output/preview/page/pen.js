// Lays text out in a font. This follows `runtime/pen.rs` and `runtime/text.rs`, and a test compares them.

const SPACES_IN_TAB = 4;
const NEVER_FIRST =
  "!%),.:;?]}’”…‥、。々〉》」』】〕〗〜ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶ・ーヽヾ！％），．：；？］｝～";
const NEVER_LAST = "$([{‘“〈《「『【〔〖＄（［｛￥";

const isWhitespace = (character) => /\p{White_Space}/u.test(character);
const isControl = (character) => /\p{Cc}/u.test(character);
const hasNoWidth = (character) => /[\r\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]/.test(character);
const isBreakingSpace = (character) =>
  character === "\u200b" || (isWhitespace(character) && !"\u00a0\u2007\u202f".includes(character));
const isWrittenWithoutSpaces = (character) =>
  /[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f\u{20000}-\u{3ffff}]/u.test(character);

/** The place in a line where the next glyph goes. */
class Pen {
  x = 0;
  previous = "";

  constructor(font) {
    this.font = font;
  }

  /** Moves past `character`. If that has a glyph, it gives that with the place where it begins. */
  write(character) {
    if (hasNoWidth(character)) return null;
    let glyph = this.font.glyphs.get(character);
    if (!glyph || (character === "\t" && (glyph.frame || glyph.advance <= 0))) {
      if (isWhitespace(character)) return this.skipSpace(character);
      glyph = !isControl(character) && this.font.glyphs.get("\ufffd");
      if (!glyph) return null;
    }
    const left = this.x + (this.font.kerning.get(this.previous + glyph.character) ?? 0);
    [this.x, this.previous] = [left + glyph.advance, glyph.character];
    return { glyph, left };
  }

  /** Moves past a kind of space that the font lacks. */
  skipSpace(character) {
    const { glyphs, lineHeight } = this.font;
    const space = glyphs.get(" ")?.advance ?? Math.floor(lineHeight / 4);
    const tab = space * SPACES_IN_TAB;
    if (character === "\t") this.x += tab && tab - (((this.x % tab) + Math.abs(tab)) % tab);
    else if ("\u2003\u3000".includes(character)) this.x += Math.min(tab, lineHeight);
    else if (!isControl(character)) this.x += space;
    this.previous = "";
    return null;
  }
}

function lineWidth(font, line) {
  const pen = new Pen(font);
  for (const character of line) pen.write(character);
  return Math.max(0, pen.x);
}

function mayBreakBetween(first, second) {
  if (isBreakingSpace(first) || isBreakingSpace(second)) return !isBreakingSpace(first);
  return [first, second].some(isWrittenWithoutSpaces) && !NEVER_LAST.includes(first) && !NEVER_FIRST.includes(second);
}

/** How many of `characters` fit in `width`, or else make the first word. */
function lineLength(font, characters, width) {
  const pen = new Pen(font);
  let lastBreak = null;
  for (const [at, character] of characters.entries()) {
    if (mayBreakBetween(characters[at - 1] ?? " ", character)) lastBreak = at;
    pen.write(character);
    if (lastBreak !== null && pen.x > width) return lastBreak;
  }
  return characters.length;
}

/** The lines of `text`, each a list of characters. */
function wrapped(font, text, width) {
  return text.split("\n").flatMap((paragraph) => {
    const [lines, rest] = [[], [...paragraph.replace(/\r+$/, "")]];
    do {
      lines.push(rest.splice(0, lineLength(font, rest, width)));
      while (rest.length && isBreakingSpace(rest[0])) rest.shift();
    } while (rest.length);
    return lines;
  });
}

/**
 * The size of `text`, and the frame and top-left of each visible glyph. `width` is where it wraps,
 * if it does, and `halves` is how many halves of the spare room lie to the left of a line.
 */
function layOut(font, text, { width, halves }) {
  const lines = wrapped(font, text, width ?? Infinity);
  const widths = lines.map((line) => lineWidth(font, line));
  const size = [widths.reduce((most, each) => Math.max(most, each)), lines.length * font.lineHeight];
  const glyphs = lines.flatMap((line, row) => {
    const [pen, start] = [new Pen(font), Math.floor((((width ?? size[0]) - widths[row]) * halves) / 2)];
    const written = line.map((character) => pen.write(character)).filter((it) => it?.glyph.frame);
    return written.map(({ glyph, left }) => ({
      frame: glyph.frame,
      x: start + left + glyph.x,
      y: row * font.lineHeight + glyph.y,
    }));
  });
  return { size, glyphs };
}
