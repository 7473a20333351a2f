/** A transparent sheet over the map. It is drawn afresh each time, but keeps its texts, which are costly. */

/** @typedef {{x: number, y: number}} Point */

export const INK = "#15130f";

/** @param {{levels?: string[]}} drawn */
export const isOnThisLevel = ({ levels }) =>
  !levels?.length || !canvas.level || levels.includes(canvas.level.id);

export class Sheet {
  /** @type {Map<string, any[]>} Texts that the last drawing used and this one has not yet. */
  #spare = new Map();
  /** @type {Map<string, any[]>} */
  #used = new Map();

  /**
   * @param {string} name
   * @param {number} zIndex
   */
  constructor(name, zIndex) {
    this.root = Object.assign(new PIXI.Container(), { name, zIndex, eventMode: "none" });
    this.patches = this.root.addChild(new PIXI.Container());
    this.pen = this.root.addChild(new PIXI.Graphics());
    canvas.interface.addChild(this.root);
  }

  /** A hundredth of a square: every length here is so many of these. */
  get unit() {
    return canvas.dimensions.size / 100;
  }

  /** @param {() => void} draw */
  redraw(draw) {
    [this.#spare, this.#used] = [this.#used, new Map()];
    this.pen.clear();
    for (const patch of this.patches.removeChildren()) patch.destroy({ children: true });
    draw();
    for (const text of [...this.#spare.values()].flat()) text.destroy();
  }

  /**
   * @param {string} words
   * @param {Point} centre
   * @param {{size?: number, fill?: string, halo?: boolean}} [look]
   */
  write(words, { x, y }, { size = 24, fill = "#ffffff", halo = true } = {}) {
    const key = [words, size, fill].join();
    const style = {
      fontFamily: CONFIG.canvasTextStyle.fontFamily,
      fontSize: size * this.unit,
      fontWeight: "bold",
      fill,
      stroke: INK,
      strokeThickness: halo ? 5 * this.unit : 0,
      lineJoin: "round",
    };
    const text =
      this.#spare.get(key)?.pop() ??
      this.root.addChild(new foundry.canvas.containers.PreciseText(words, new PIXI.TextStyle(style)));
    this.#used.set(key, [...(this.#used.get(key) ?? []), text]);
    text.anchor.set(0.5);
    text.position.set(x, y);
  }

  /**
   * A closed line with a dark edge, which shows on any map.
   * @param {number[]} ring
   * @param {string} colour
   * @param {{width?: number, alpha?: number, wash?: number}} [look] `wash` is the opacity of its filling.
   */
  outline(ring, colour, { width = 5, alpha = 1, wash = 0 } = {}) {
    this.pen.lineStyle((width + 4) * this.unit, INK, 0.6 * alpha).drawPolygon(ring);
    this.pen
      .lineStyle(width * this.unit, colour, alpha)
      .beginFill(colour, wash)
      .drawPolygon(ring)
      .endFill();
  }

  /**
   * An open line with a dark edge.
   * @param {number[]} chain
   * @param {string} colour
   * @param {number} width
   */
  stroke([x, y, ...rest], colour, width) {
    for (const [ink, breadth] of /** @type {const} */ ([
      [INK, width + 5],
      [colour, width],
    ])) {
      this.pen.lineStyle(breadth * this.unit, ink, 0.9).moveTo(x, y);
      for (let at = 0; at < rest.length; at += 2) this.pen.lineTo(rest[at], rest[at + 1]);
    }
  }

  /**
   * A circle of dots.
   * @param {Point} centre
   * @param {number} radius In pixels.
   * @param {string} colour
   * @param {any} [pen]
   */
  dots({ x, y }, radius, colour, pen = this.pen) {
    const count = Math.min(200, Math.ceil(radius / this.unit / 3));
    pen.lineStyle(1.5 * this.unit, INK, 0.7).beginFill(colour);
    for (const [dx, dy] of directions(count))
      pen.drawCircle(x + radius * dx, y + radius * dy, 4.5 * this.unit);
    pen.endFill();
  }

  destroy() {
    this.root.destroy({ children: true });
  }
}

/** @param {number} count */
export const directions = (count) =>
  Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count).map((angle) => [
    Math.cos(angle),
    Math.sin(angle),
  ]);
