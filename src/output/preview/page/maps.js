// The Maps tab: one tile map at a time, with its layers and its objects.

const level = new Viewport({
  id: "level",
  margin: 16,
  wholeRect: () => [0, 0, ...(shownMap?.size ?? [1, 1])],
  draw: drawLevel,
});
/** With more than this in view, the overview is shown instead. */
const MOST_TILES_DRAWN = 20000;
let shownMap = null;

function drawTiles(context, view, map) {
  const { width, height } = context.canvas;
  const inView = [];
  for (const tile of tilesIn(map, [...level.unproject([0, 0]), width / view.zoom, height / view.zoom])) {
    if (inView.push(tile) > MOST_TILES_DRAWN) break;
  }
  context.imageSmoothingEnabled = view.zoom < texelsPerPixel();
  if (inView.length <= MOST_TILES_DRAWN) return inView.forEach((tile) => drawTile(context, view, map, ...tile));
  const { canvas, isDone } = overviewOf(map);
  context.drawImage(canvas, ...project(view, [0, 0, ...map.size]));
  level.isStale ||= !isDone;
}

function drawObject(context, view, { shape, points, rect, position, radians }) {
  const onCanvas = (point) => project(view, [...point, 0, 0]).slice(0, 2);
  const [[x, y], shown] = [onCanvas(position), project(view, rect)];
  context.setTransform(
    new DOMMatrix()
      .translate(x, y)
      .rotate((radians * 180) / Math.PI)
      .translate(-x, -y),
  );
  context.beginPath();
  if (shape === "rect") context.rect(...shown);
  else if (shape === "ellipse")
    context.ellipse(...middleOf(shown), Math.abs(shown[2]) / 2, Math.abs(shown[3]) / 2, 0, 0, 2 * Math.PI);
  else if (shape === "point") context.arc(x, y, 3 * hairline(), 0, 2 * Math.PI);
  else for (const point of points) context.lineTo(...onCanvas(point));
  if (shape === "polygon") context.closePath();
  context.stroke();
}

const shownObjects = () => shownMap.layers.filter((layer) => layer.isShown).flatMap((layer) => layer.objects);

function drawLevel(context, view) {
  const map = shownMap;
  if (!map?.isUnpacked) return;
  const whole = project(view, [0, 0, ...map.size]);
  context.fillStyle = checkerboard(context);
  context.fillRect(...whole);
  if (map.background) {
    context.fillStyle = `rgb(${map.background.slice(0, 3).join(" ")} / ${map.background[3] / 255})`;
    context.fillRect(...whole);
  }
  context.save();
  context.beginPath();
  context.rect(...whole);
  context.clip();
  drawTiles(context, view, map);
  context.restore();
  Object.assign(context, { strokeStyle: colour("accent"), lineWidth: hairline() });
  if (byId("outlines").checked) for (const object of shownObjects()) drawObject(context, view, object);
}

/** Tells where the pointer is, and of the topmost object there. */
function showMapPoint(point) {
  const [x, y] = point && shownMap?.isUnpacked ? level.unproject(point).map(Math.floor) : [];
  const near = 4 / level.view.zoom;
  const object =
    x !== undefined && shownObjects().findLast(({ rect }) => overlap(rect, [x - near, y - near, 2 * near, 2 * near]));
  byId("level-point").textContent =
    x === undefined ? "" : dotted(`${x}, ${y}`, ...new Set([object?.name, object?.class]));
}

function layerSwitch(map, layer) {
  const onchange = ({ target }) => {
    [layer.isShown, map.overview, level.isStale] = [target.checked, null, true];
  };
  const title = dotted(counted(layer.count, "tile"), counted(layer.objects.length, "object"));
  return element(
    "label",
    { title },
    element("input", { type: "checkbox", checked: layer.isShown, onchange }),
    layer.name,
  );
}

/** Fills the tab, if it is open. A map is unpacked only when it is first shown. */
async function showMap() {
  level.isStale = true;
  const map = atlas.tileMaps.find(({ name }) => name === byId("tile-map").value);
  if (byId("maps").hidden || !map) return;
  const isOther = shownMap && shownMap.name !== map.name;
  shownMap = map;
  if (isOther || level.isFitted) level.fit();
  await (map.unpacking ??= unpackMap(map));
  map.isUnpacked = level.isStale = true;
  if (map !== shownMap) return;
  byId("map-constant").replaceChildren(copyable(map.constant));
  byId("map-size").textContent = `${sizeText(map.size)} px`;
  byId("layers").replaceChildren(...map.layers.map((layer) => layerSwitch(map, layer)));
}
