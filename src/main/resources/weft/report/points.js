// The points: where they lie, which one is near a place, and how they become pixels.
const PLACES = 1e6;
const GRID = 256;
const FADED = 0xe3e6eb;

class Points {
  constructor(places) {
    this.count = places.length / 2;
    this.x = Float32Array.from({ length: this.count }, (_, i) => places[2 * i] / PLACES);
    this.y = Float32Array.from({ length: this.count }, (_, i) => places[2 * i + 1] / PLACES);
    // A grid of linked lists.
    this.firstInCell = new Int32Array(GRID * GRID).fill(-1);
    this.nextInCell = new Int32Array(this.count);
    // Shuffled, so that the last class of a sorted file does not cover the others.
    this.order = new Int32Array(this.count);
    for (let i = 0; i < this.count; i++) {
      const cell = Points.cell(this.y[i]) * GRID + Points.cell(this.x[i]);
      this.nextInCell[i] = this.firstInCell[cell];
      this.firstInCell[cell] = i;
      const other = (Math.imul(i, 0x9e3779b1) >>> 8) % (i + 1);
      this.order[i] = this.order[other];
      this.order[other] = i;
    }
  }

  static cell(place) {
    return clamp(Math.floor(place * GRID), 0, GRID - 1);
  }

  /** The nearest point within `reach`, or −1. */
  near(x, y, reach) {
    let best = -1;
    let least = reach * reach;
    for (let row = Points.cell(y - reach); row <= Points.cell(y + reach); row++) {
      for (let column = Points.cell(x - reach); column <= Points.cell(x + reach); column++) {
        for (let i = this.firstInCell[row * GRID + column]; i >= 0; i = this.nextInCell[i]) {
          const square = (this.x[i] - x) ** 2 + (this.y[i] - y) ** 2;
          if (square < least) [best, least] = [i, square];
        }
      }
    }
    return best;
  }

  /** Lays the points out for painting: those that `isLit` refuses come first, and faded. */
  colour(rgbOf, isLit) {
    const lit = this.order.filter(isLit);
    const order = new Int32Array(this.count);
    order.set(this.order.filter((i) => !isLit(i)));
    this.firstLit = this.count - lit.length;
    order.set(lit, this.firstLit);
    this.paintX = new Float32Array(this.count).map((_, at) => this.x[order[at]]);
    this.paintY = new Float32Array(this.count).map((_, at) => this.y[order[at]]);
    this.paintColours = order.map((i, at) => {
      const rgb = at < this.firstLit ? FADED : rgbOf(i);
      return (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
    });
  }

  /** Blends discs straight into the pixels: a canvas takes many times as long over its arcs. */
  paint(image, scale, left, top, radius, litRadius) {
    new Int32Array(image.data.buffer).fill(-1);
    this.stamp(image, scale, left, top, radius, 0, this.firstLit);
    this.stamp(image, scale, left, top, litRadius, this.firstLit, this.count);
  }

  stamp(image, scale, left, top, radius, from, to) {
    const { paintX, paintY, paintColours } = this;
    const { width, height } = image;
    const pixels = new Int32Array(image.data.buffer);
    const reach = Math.ceil(radius);
    const [offsets, covers] = Points.disc(radius, width);
    for (let at = from; at < to; at++) {
      const x = paintX[at] * scale + left;
      const y = paintY[at] * scale + top;
      if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
      const centre = (y | 0) * width + (x | 0);
      const redBlue = paintColours[at] & 0xff00ff;
      const green = paintColours[at] & 0xff00;
      for (let k = 0; k < offsets.length; k++) {
        const old = pixels[centre + offsets[k]];
        const cover = covers[k];
        const outer = (Math.imul(redBlue, cover) + Math.imul(old & 0xff00ff, 256 - cover)) >>> 8;
        const middle = (green * cover + (old & 0xff00) * (256 - cover)) >> 8;
        pixels[centre + offsets[k]] = 0xff000000 | (outer & 0xff00ff) | (middle & 0xff00);
      }
    }
  }

  /** The pixels of a disc, and how much it covers each, of 256. */
  static disc(radius, width) {
    const [offsets, covers, reach] = [[], [], Math.ceil(radius)];
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const cover = Math.min(1, radius + 0.5 - Math.hypot(dx, dy));
        if (cover > 0.05) {
          offsets.push(dy * width + dx);
          covers.push(215 * cover);
        }
      }
    }
    return [Int32Array.from(offsets), Int32Array.from(covers)];
  }
}
