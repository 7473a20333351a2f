/** The offered rooms and their landmarks on the canvas, and the GM's pointing at them. */
import { label } from "../../foundry/words.js";
import { holds } from "../../settings/rooms.js";
import { drawZone } from "../canvas/ground.js";
import { INK, Sheet } from "../canvas/sheet.js";

/**
 * @import { Zone } from "#wire"
 * @import { Landmark, Offer } from "../../settings/rooms.js"
 * @import { Point } from "../canvas/sheet.js"
 *
 * @typedef {object} Listener
 * @property {() => "merge" | "split" | null} tool To split, the next two points are the ends of a line.
 * @property {(cut: number[]) => unknown} line
 * @property {(room: Offer) => unknown} room One was clicked, to merge it.
 * @property {(at: [number, number]) => unknown} ground
 * @property {(landmark: Landmark, to?: [number, number]) => unknown} landmark One was clicked, or dragged.
 */

const COLOURS = ["#5ec4ff", "#ffb454", "#8be07a", "#ff8ad1", "#b9a2ff", "#f5e663", "#5fe3cf"];
const [GREY, WHITE] = ["#a9a69c", "#ffffff"];
const EVENTS = /** @type {const} */ (["pointerdown", "pointermove", "pointerup"]);

/** A pointer that has moved further on the screen was dragged. */
const CLICK_PIXELS = 6;

/** A landmark's radius, in hundredths of a square. */
const MARKER = 28;

/** @type {WeakMap<Offer | Landmark, string>} */
const colours = new WeakMap();

/** @param {Offer} room */
export const colourOf = (room) => (room.ticked && colours.get(room)) || GREY;

/**
 * Gives each room the colour that the rooms round it use least. One with a landmark keeps that landmark's.
 * @param {Offer[]} rooms
 */
function dealColours(rooms) {
  const boxes = rooms.map(({ shape }) => boxOf(shape[0]));
  for (const room of rooms)
    if (colours.has(room.marks[0])) colours.set(room, colours.get(room.marks[0]) ?? GREY);
  for (const [index, room] of rooms.entries()) {
    if (colours.has(room)) continue;
    const [left, top, right, bottom] = boxes[index];
    const near = rooms.filter((_, other) => {
      const [x0, y0, x1, y1] = boxes[other];
      return x0 <= right && left <= x1 && y0 <= bottom && top <= y1;
    });
    const uses = COLOURS.map((colour) => near.filter((other) => colours.get(other) === colour).length);
    for (const owner of [room, ...room.marks]) colours.set(owner, COLOURS[uses.indexOf(Math.min(...uses))]);
  }
}

/** @param {number[]} ring */
function boxOf(ring) {
  const [xs, ys] = [0, 1].map((axis) => ring.filter((_, index) => index % 2 === axis));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export class Overlay {
  #ground = new Sheet("mischia.rooms", (canvas.tokens?.zIndex ?? 0) + 2);
  #hand = new Sheet("mischia.rooms-hand", (canvas.tokens?.zIndex ?? 0) + 3);
  /** @type {Offer[]} */
  #rooms = [];
  /** @type {Offer | null} */
  #chosen = null;
  /** @type {PointerEvent | null} */
  #pressed = null;
  /** @type {Point | null} Where the line began. */
  #start = null;
  /** @type {Landmark | null} The one under the pressed pointer. */
  #held = null;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    for (const type of EVENTS) window.addEventListener(type, this.#point, true);
  }

  destroy() {
    for (const type of EVENTS) window.removeEventListener(type, this.#point, true);
    for (const sheet of [this.#ground, this.#hand]) sheet.destroy();
  }

  /**
   * @param {Offer[]} rooms
   * @param {Zone[]} zones Those that exist already.
   */
  show(rooms, zones) {
    this.#rooms = rooms;
    dealColours(rooms);
    this.#ground.redraw(() => {
      for (const zone of zones) drawZone(this.#ground, zone);
      for (const room of rooms) drawRoom(this.#ground, room);
      for (const { at } of rooms.flatMap(({ marks }) => marks)) drawMarker(this.#ground, at);
    });
  }

  /**
   * Outlines one room, and forgets any line begun.
   * @param {Offer | null} room
   */
  choose(room) {
    [this.#chosen, this.#start] = [room, null];
    this.#drawHand();
  }

  /** @param {Point} [end] */
  #drawHand(end) {
    const [sheet, start] = [this.#hand, this.#start];
    sheet.redraw(() => {
      for (const ring of this.#chosen?.shape ?? []) sheet.outline(ring, WHITE, { width: 8 });
      if (this.#held && end) drawMarker(sheet, [end.x, end.y]);
      if (!start || !end) return;
      sheet.pen
        .lineStyle(8 * sheet.unit, WHITE)
        .moveTo(start.x, start.y)
        .lineTo(end.x, end.y);
      sheet.pen.drawCircle(start.x, start.y, 10 * sheet.unit);
    });
  }

  /**
   * Foundry sees every press but those on a landmark, and those that draw a line.
   * @param {PointerEvent} event
   */
  #point = (event) => {
    if (event.target !== canvas.app.view || event.button > 0) {
      if (event.type === "pointerup") this.#held = this.#pressed = null;
      return;
    }
    const at = canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY });
    if (event.type === "pointermove") return (this.#start || this.#held) && this.#drawHand(at);
    const tool = this.#listener.tool();
    if (event.type === "pointerdown") this.#held = tool ? null : this.#landmarkAt(at);
    if (tool === "split" || this.#held) event.stopPropagation();
    if (event.type === "pointerup") return this.#release(event, at);
    if (this.#start) return;
    this.#pressed = event;
    if (tool === "split") this.#start = at;
    this.#drawHand(at);
  };

  /**
   * A line is dragged, or clicked at each end.
   * @param {PointerEvent} event
   * @param {Point} point
   */
  #release({ clientX, clientY }, { x, y }) {
    const [from, held, start, listener] = [this.#pressed, this.#held, this.#start, this.#listener];
    const moved = !from || Math.hypot(clientX - from.clientX, clientY - from.clientY) > CLICK_PIXELS;
    this.#held = null;
    if (held) return listener.landmark(held, moved ? [x, y] : undefined);
    if (start) return moved && listener.line([start.x, start.y, x, y]);
    if (moved) return;
    if (!listener.tool()) return listener.ground([x, y]);
    const room = this.#rooms.find((each) => holds(each, [x, y]));
    return room && listener.room(room);
  }

  /** @param {Point} point */
  #landmarkAt({ x, y }) {
    const reach = 1.5 * MARKER * this.#ground.unit;
    const landmarks = this.#rooms.flatMap(({ marks }) => marks);
    return landmarks.findLast(({ at }) => Math.hypot(at[0] - x, at[1] - y) <= reach) ?? null;
  }
}

/**
 * @param {Sheet} sheet
 * @param {number[]} at
 */
function drawMarker({ pen, unit }, [x, y]) {
  pen.lineStyle(8 * unit, INK).beginFill(WHITE);
  pen.drawCircle(x, y, MARKER * unit).endFill();
}

/**
 * @param {Sheet} sheet
 * @param {Offer} room
 */
function drawRoom(sheet, room) {
  const { shape, holes, middle, marks, name, ticked, large } = room;
  const [colour, { pen, unit }] = [colourOf(room), sheet];
  pen.lineStyle(0).beginFill(colour, ticked ? 0.35 : 0.1);
  for (const [index, ring] of shape.entries()) {
    if (holes.includes(index)) pen.beginHole().drawPolygon(ring).endHole();
    else pen.drawPolygon(ring);
  }
  pen.endFill();
  for (const ring of shape) sheet.outline(ring, colour, { width: 4, alpha: ticked ? 1 : 0.4 });
  const [left, , right] = boxOf(shape[0]);
  const size = Math.min(90, Math.max(30, (right - left) / unit / 8));
  const [x, anchor] = marks[0]?.at ?? middle;
  const y = marks.length ? anchor + (MARKER + 0.7 * size) * unit : anchor;
  sheet.write(name, { x, y }, { size, fill: ticked ? WHITE : GREY });
  if (ticked && large)
    sheet.write(label("rooms.large"), { x, y: y + size * unit }, { size: 0.6 * size, fill: colour });
}
