// The window on the map: zoom and pan by mouse, touch and keys, and the marks of a chosen point.
const MOST_ZOOM = 2000;
const PICK_PIXELS = 10;
const DRAG_PIXELS = 4;

class View {
  constructor(points, onPick, onHover) {
    Object.assign(this, { points, onPick, onHover, zoom: 1, x: 0.5, y: 0.5, chosen: null });
    this.canvas = byId('points');
    this.marks = byId('marks');
    this.resize();
    new ResizeObserver(() => this.resize()).observe(byId('stage'));
    this.listenToPointers();
    this.listenToControls();
  }

  /** CSS pixels across the whole map. */
  get scale() {
    return this.zoom * Math.max(40, Math.min(this.width - 40, this.height - 84));
  }

  toScreen(point) {
    return [
      (this.points.x[point] - this.x) * this.scale + this.width / 2,
      (this.points.y[point] - this.y) * this.scale + this.height / 2,
    ];
  }

  toMap(x, y) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  }

  resize() {
    this.width = Math.max(1, this.canvas.clientWidth);
    this.height = Math.max(1, this.canvas.clientHeight);
    this.density = clamp(window.devicePixelRatio, 1, 2);
    this.image = new ImageData(Math.round(this.width * this.density), Math.round(this.height * this.density));
    for (const canvas of [this.canvas, this.marks]) {
      [canvas.width, canvas.height] = [this.image.width, this.image.height];
    }
    this.redraw();
  }

  moveTo(x, y, zoom = this.zoom) {
    Object.assign(this, { x: clamp(x, 0, 1), y: clamp(y, 0, 1), zoom });
    this.onHover(-1);
    this.redraw();
  }

  pan(dx, dy) {
    this.moveTo(this.x - dx / this.scale, this.y - dy / this.scale);
  }

  /** What lies under the given pixel stays there. */
  zoomBy(factor, pixelX = this.width / 2, pixelY = this.height / 2) {
    const [x, y] = this.toMap(pixelX, pixelY);
    const zoom = clamp(this.zoom * factor, 0.5, MOST_ZOOM);
    const kept = this.zoom / zoom;
    this.moveTo(x + (this.x - x) * kept, y + (this.y - y) * kept, zoom);
  }

  reveal(point) {
    const [x, y] = this.toScreen(point);
    if (x < 20 || y < 50 || x > this.width - 20 || y > this.height - 30) {
      this.moveTo(this.points.x[point], this.points.y[point]);
    }
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
    });
  }

  draw() {
    const { points, density, image } = this;
    const radiusAmong = (shown) =>
      clamp((0.18 * this.scale) / Math.sqrt(shown * this.zoom), 0.7, 5);
    const radius = radiusAmong(points.count);
    const litRadius = Math.min(radius + 1.5, radiusAmong(points.count - points.firstLit));
    const scale = this.scale * density;
    const [left, top] = [image.width / 2 - this.x * scale, image.height / 2 - this.y * scale];
    points.paint(image, scale, left, top, radius * density, litRadius * density);
    this.canvas.getContext('2d').putImageData(image, 0, 0);
    this.drawMarks(Math.max(radius, 3));
  }

  drawMarks(radius) {
    const pen = this.marks.getContext('2d');
    pen.setTransform(this.density, 0, 0, this.density, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    if (!this.chosen) return;
    const { point, links, nearest, colourOf } = this.chosen;
    Object.assign(pen, { strokeStyle: '#1c233088', lineWidth: 1 });
    pen.beginPath();
    for (const other of links) {
      pen.moveTo(...this.toScreen(point));
      pen.lineTo(...this.toScreen(other));
    }
    pen.stroke();
    for (const marked of [...nearest, ...links, point]) {
      const own = marked === point;
      Object.assign(pen, { fillStyle: colourOf(marked), strokeStyle: '#1c2330', lineWidth: own ? 2.5 : 1 });
      pen.beginPath();
      pen.arc(...this.toScreen(marked), radius + (own ? 4 : 0.5), 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }

  pointUnder(event) {
    return this.points.near(...this.toMap(event.offsetX, event.offsetY), PICK_PIXELS / this.scale);
  }

  listenToPointers() {
    const pressed = new Map();
    let travelled = 0;
    this.marks.onpointerdown = (event) => {
      if (event.button !== 0) return;
      travelled = pressed.size ? Infinity : 0;
      pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
      this.marks.setPointerCapture(event.pointerId);
    };
    this.marks.onpointermove = (event) => {
      const [x, y] = [event.offsetX, event.offsetY];
      if (!pressed.has(event.pointerId)) return this.onHover(this.pointUnder(event), x, y);
      const [oldX, oldY] = pressed.get(event.pointerId);
      pressed.set(event.pointerId, [x, y]);
      travelled += Math.hypot(x - oldX, y - oldY);
      const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
      if (!other) return this.pan(x - oldX, y - oldY);
      const gap = (fromX, fromY) => Math.max(1, Math.hypot(fromX - other[0], fromY - other[1]));
      return this.zoomBy(gap(x, y) / gap(oldX, oldY), ...other);
    };
    this.marks.onpointerup = (event) => {
      if (pressed.delete(event.pointerId) && travelled < DRAG_PIXELS) this.onPick(this.pointUnder(event));
    };
    this.marks.onpointercancel = (event) => pressed.delete(event.pointerId);
    this.marks.onpointerleave = () => this.onHover(-1);
    const onWheel = (event) => {
      // With the whole map in view, scrolling down goes on to the rest of the page.
      if (event.deltaY > 0 && this.zoom <= 1 && !event.ctrlKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      this.zoomBy(Math.exp(-clamp(pixels, -300, 300) / 400), event.offsetX, event.offsetY);
    };
    this.marks.addEventListener('wheel', onWheel, { passive: false });
  }

  listenToControls() {
    const keys = {
      '+': () => this.zoomBy(1.6),
      '=': () => this.zoomBy(1.6),
      '-': () => this.zoomBy(1 / 1.6),
      0: () => this.moveTo(0.5, 0.5, 1),
      ArrowLeft: () => this.pan(60, 0),
      ArrowRight: () => this.pan(-60, 0),
      ArrowUp: () => this.pan(0, 60),
      ArrowDown: () => this.pan(0, -60),
      Escape: () => this.onPick(-1),
    };
    this.marks.onkeydown = (event) => {
      if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    };
    byId('zoom-in').onclick = keys['+'];
    byId('zoom-out').onclick = keys['-'];
    byId('zoom-fit').onclick = keys[0];
  }
}
