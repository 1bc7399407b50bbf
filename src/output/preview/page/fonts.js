// The Fonts tab: the user's own text in each font.

/** Small fonts are enlarged until a line is about this many CSS pixels high. */
const READABLE_LINE = 28;
const MAX_MISSING_LISTED = 40;

function missingCharacters(font, text) {
  const isBlank = (character) => [isWhitespace, isControl, hasNoWidth].some((test) => test(character));
  return [...new Set(text)].filter((character) => !font.glyphs.has(character) && !isBlank(character));
}

function sampleCanvas(font, { size, glyphs }, wrapWidth) {
  const rects = glyphs.map(({ frame, x, y }) => [x, y, ...frame.source]);
  const [left, top, width, height] = union([[0, 0, wrapWidth ?? size[0], size[1]], ...rects]);
  const wanted = Math.max(1, Math.round((READABLE_LINE * devicePixelRatio) / (font.lineHeight || 1)));
  const zoom = clamp(Math.floor(LARGEST_SCRATCH / Math.max(width, height)), 1, wanted);
  const [across, down] = [width, height].map((length) => clamp(length * zoom, 1, LARGEST_SCRATCH));
  const canvas = element("canvas", { width: across, height: down, role: "img", ariaLabel: `The text in ${font.name}` });
  canvas.style.width = `${across / devicePixelRatio}px`;
  for (const { frame, x, y } of glyphs) {
    const origin = { x: (x + frame.pivot[0] - left) * zoom, y: (y + frame.pivot[1] - top) * zoom };
    drawParts(canvas.getContext("2d"), frame, { ...origin, zoom });
  }
  return { canvas, zoom };
}

function fontSample(font) {
  const text = byId("sample").value;
  const width = byId("wrap").valueAsNumber > 0 ? Math.floor(byId("wrap").valueAsNumber) : null;
  const laidOut = layOut(font, text, { width, halves: byId("align").selectedIndex });
  const { canvas, zoom } = sampleCanvas(font, laidOut, width);
  const missing = missingCharacters(font, text);
  const facts = dotted(
    `${sizeText(laidOut.size)} px`,
    `shown at ${zoom * 100}%`,
    counted(font.glyphs.size, "glyph"),
    missing.length && `lacks ${missing.slice(0, MAX_MISSING_LISTED).join(" ")}`,
  );
  const sample = element("div", { className: "sample" }, canvas);
  return element("article", {}, copyable(font.constant), sample, element("small", {}, facts));
}

/** Fills the tab, if it is open. */
function showFonts() {
  if (!byId("fonts").hidden) byId("samples").replaceChildren(...fonts.map(fontSample));
}
