// A frame's single pixels: their colours, and whether its hit mask covers them.

/** A pixel with less alpha than this is hard to see, though it may be hit. */
const FAINT_ALPHA = 64;

/** The RGBA of a rectangle of the untrimmed sprite. */
function pixelsOf(frame, [x, y, width, height]) {
  const context = element("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  drawParts(context, frame, { x: frame.pivot[0] - x, y: frame.pivot[1] - y, zoom: 1 });
  return context.getImageData(0, 0, width, height).data;
}

function maskCovers(mask, x, y) {
  const [left, top, width, height] = mask.rect;
  [x, y] = [x - left, y - top];
  mask.bytes ??= atob(mask.bits);
  const isInside = x >= 0 && y >= 0 && x < width && y < height;
  return isInside && (mask.bytes.charCodeAt(y * Math.ceil(width / 8) + (x >> 3)) & (0x80 >> (x % 8))) !== 0;
}

/** How many pixels a frame's mask covers, how many of those are faint, and a picture that shows both. */
function studyMask(frame) {
  const { mask } = frame;
  const [pageSet, tint] = [state.pageSet, colour("mask")];
  if (mask.study?.pageSet === pageSet && mask.study.tint === tint) return mask.study;
  const [left, top, width, height] = mask.rect.map((number, at) => (at < 2 ? number : Math.max(1, number)));
  const [pixels, shown] = [pixelsOf(frame, [left, top, width, height]), new ImageData(width, height)];
  const study = { pageSet, tint, covered: 0, faint: 0, picture: element("canvas", { width, height }) };
  for (let at = 0; at < width * height; at++) {
    if (!maskCovers(mask, left + (at % width), top + Math.floor(at / width))) continue;
    const isFaint = pixels[4 * at + 3] < FAINT_ALPHA;
    shown.data[4 * at + 3] = isFaint ? 255 : 64;
    study.covered += 1;
    study.faint += isFaint;
  }
  const context = Object.assign(study.picture.getContext("2d"), {
    fillStyle: tint,
    globalCompositeOperation: "source-in",
  });
  context.putImageData(shown, 0, 0);
  context.fillRect(0, 0, width, height);
  return (mask.study = study);
}

/** Tints what can be hit, and paints the faint pixels among that solid. */
function drawMask(context, frame, onCanvas) {
  if (!frame.mask || !byId("masks").checked) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(studyMask(frame).picture, ...onCanvas(frame.mask.rect));
}

function maskText(frame) {
  const { covered, faint } = studyMask(frame);
  return dotted(counted(covered, "pixel"), faint && `${numberText(faint)} faint`);
}

/** The place and the colour of the pixel at `point` of the untrimmed sprite, which is `shown` in other units. */
function pixelText(frame, point, shown = point) {
  const [x, y] = point.map(Math.floor);
  if (x < 0 || y < 0 || x >= frame.source[0] || y >= frame.source[1]) return "";
  const [red, green, blue, alpha] = pixelsOf(frame, [x, y, 1, 1]);
  // A canvas rounds the colour of a pixel that is not opaque, so only its alpha can be trusted.
  const hexadecimal = [red, green, blue].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const hit = frame.mask && (maskCovers(frame.mask, x, y) ? "hit" : "miss");
  return dotted(shown.map(Math.floor).join(", "), alpha === 255 ? `#${hexadecimal}` : `alpha ${alpha}`, hit);
}
