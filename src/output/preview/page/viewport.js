// A canvas that pans and zooms.

const ZOOMS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

/** Every viewport, by its canvas. */
const viewports = new Map();

class Viewport {
  view = { x: 0, y: 0, zoom: 1 };
  /** Until the user moves the view, it follows the canvas's size. */
  isFitted = true;
  isStale = true;

  /**
   * `id` is the canvas's, and starts those of its zoom controls. `wholeRect` gives what there is to
   * see, `draw` draws it, and `focusPoint` gives the point that the buttons zoom about, if any.
   */
  constructor({ id, margin, wholeRect, draw, focusPoint = () => null, largestFit = 16 }) {
    Object.assign(this, { id, margin, wholeRect, draw, focusPoint, largestFit, canvas: byId(id) });
    viewports.set(this.canvas, this);
  }

  set(view) {
    Object.assign(this, { view, isFitted: false, isStale: true });
    byId(`${this.id}-zoom`).value = `${Math.round(view.zoom * 100)}%`;
  }

  zoomTo(rect) {
    this.set(fitted(this.canvas, rect, this.margin, this.largestFit * hairline()));
  }

  fit() {
    cleared(this.canvas);
    this.zoomTo(this.wholeRect());
    this.isFitted = true;
  }

  /** The point that is in the middle of the canvas. */
  get middle() {
    const { canvas, view } = this;
    return [(canvas.width / 2 - view.x) / view.zoom, (canvas.height / 2 - view.y) / view.zoom];
  }

  lookAt(point, zoom = this.view.zoom) {
    this.set(centred(this.canvas, point, zoom));
  }

  pan(x, y, from = this.view) {
    this.set({ ...from, x: from.x + Math.round(x), y: from.y + Math.round(y) });
  }

  /** Goes one zoom level in or out, keeping one point of the canvas still. */
  stepZoom(isInward, point = this.focusPoint()) {
    const { canvas, view } = this;
    const [x, y] = point ?? [canvas.width / 2, canvas.height / 2];
    const next = isInward ? ZOOMS.find((zoom) => zoom > view.zoom) : ZOOMS.findLast((zoom) => zoom < view.zoom);
    const zoom = next ?? view.zoom;
    const moved = (origin, still) => Math.round(still - ((still - origin) * zoom) / view.zoom);
    this.set({ x: moved(view.x, x), y: moved(view.y, y), zoom });
  }

  /** Whether any of a projected rectangle is on the canvas. */
  shows([x, y, width, height]) {
    return x < this.canvas.width && y < this.canvas.height && x + width > 0 && y + height > 0;
  }

  drawIfStale() {
    if (!this.isStale) return;
    this.isStale = false;
    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.save();
    this.draw(context, this.view);
    context.restore();
  }

  onResize() {
    const { middle } = this;
    cleared(this.canvas);
    if (this.isFitted) this.fit();
    else this.lookAt(middle);
    this.drawIfStale();
  }

  /** A point of the canvas, in the units of what it shows. */
  unproject([x, y]) {
    return [(x - this.view.x) / this.view.zoom, (y - this.view.y) / this.view.zoom];
  }

  /**
   * Drag to pan and turn the wheel to zoom. `onClick`, `onHover` and `onGrab` get a point of the canvas.
   * `onGrab` can take the drag for itself, by giving an object with `move` and `drop`.
   */
  watch({ onClick, onHover, onGrab } = {}) {
    const { canvas, id } = this;
    const pointer = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
    let drag = null;
    let wheel = 0;
    canvas.onpointerdown = (event) => {
      if (event.button > 1) return;
      canvas.setPointerCapture(event.pointerId);
      drag = { from: pointer(event), view: this.view, hasMoved: false, grip: event.button === 0 && onGrab?.(pointer(event), event) };
    };
    canvas.onpointermove = (event) => {
      if (!drag) return onHover?.(pointer(event));
      const [x, y] = pointer(event).map((value, axis) => value - drag.from[axis]);
      drag.hasMoved ||= Math.hypot(x, y) > 4 * devicePixelRatio;
      if (drag.hasMoved && drag.grip) drag.grip.move(pointer(event));
      else if (drag.hasMoved) this.pan(x, y, drag.view);
    };
    canvas.onpointerup = (event) => {
      if (drag && !drag.hasMoved) onClick?.(pointer(event), event);
    };
    canvas.onlostpointercapture = () => {
      if (drag?.grip && drag.hasMoved) drag.grip.drop();
      drag = null;
    };
    canvas.onpointerleave = () => onHover?.(null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      // A touchpad sends many small steps, and a pinch smaller ones still.
      wheel += event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 4 : 1);
      if (Math.abs(wheel) < 50) return;
      this.stepZoom(wheel < 0, pointer(event));
      wheel = 0;
    };
    byId(`${id}-in`).onclick = () => this.stepZoom(true);
    byId(`${id}-out`).onclick = () => this.stepZoom(false);
    byId(`${id}-fit`).onclick = () => this.fit();
    new ResizeObserver(() => this.onResize()).observe(canvas);
  }
}
