// The names of boxes and points. They stand clear of the sprite, since they would hide a small one.

function useLabelFont(context) {
  Object.assign(context, { font: `${11 * devicePixelRatio}px system-ui, sans-serif`, textBaseline: "middle" });
}

const labelSize = (context, text) =>
  [context.measureText(text).width + 6 * devicePixelRatio, 14 * devicePixelRatio].map(Math.ceil);

function drawLabel(context, text, [x, y], colourName) {
  useLabelFont(context);
  const [width, height] = labelSize(context, text);
  context.fillStyle = colour(colourName);
  context.fillRect(x, y, width, height);
  context.fillStyle = colour("panel");
  context.fillText(text, x + 3 * devicePixelRatio, y + height / 2);
}

const overlap = ([x, y, width, height], [left, top, across, down]) =>
  x < left + across && left < x + width && y < top + down && top < y + height;

/**
 * Each label has a name, a colour and the rectangle that it is for. It goes beside that if the place
 * is free, and else beside, above or below `sprite`. One that fits nowhere is left to the list of facts.
 * It gives those that it drew, each with its `place`.
 */
function drawLabels(context, labels, sprite) {
  useLabelFont(context);
  const gap = 2 * hairline();
  const [taken, drawn] = [[sprite, ...labels.map(({ rect }) => rect)], []];
  const [left, top, right, bottom] = [sprite[0], sprite[1], sprite[0] + sprite[2], sprite[1] + sprite[3]];
  for (const label of labels) {
    const [{ name, colourName }, [x, y]] = [label, label.rect];
    const [width, height] = labelSize(context, name);
    const run = (place) => Array.from({ length: 12 }, (_, nth) => place(nth));
    const places = [
      [x - gap, y - height - gap],
      ...run((nth) => [right + 2 * gap, Math.max(0, y) + nth * height]),
      ...run((nth) => [left - width - 2 * gap, Math.max(0, y) + nth * height]),
      ...run((nth) => [Math.max(0, left) + (nth * width) / 2, top - height - gap]),
      ...run((nth) => [Math.max(0, left) + (nth * width) / 2, bottom + gap]),
    ].map((place) => [...place.map(Math.round), width, height]);
    const isInView = ([x, y]) =>
      x >= 0 && y >= 0 && x + width <= context.canvas.width && y + height <= context.canvas.height;
    const place = places.find((place) => isInView(place) && !taken.some((other) => overlap(place, other)));
    if (!place) continue;
    taken.push(place);
    drawn.push({ ...label, place });
    drawLabel(context, name, place, colourName);
  }
  return drawn;
}
