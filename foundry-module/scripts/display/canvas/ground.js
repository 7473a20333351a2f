/** What lies still on the map: zones, the links between them, and spell-made zones. */
import { label, zoneName } from "../../foundry/words.js";
import { foundScreened, lists } from "../../settings/zones.js";
import { MAGIC } from "./figures.js";
import { INK } from "./sheet.js";

/**
 * @import { Mark, Zone } from "#wire"
 * @import { Point, Sheet } from "./sheet.js"
 */

const CHALK = "#f2ead8";
const AMBER = "#f0a030";

/** @param {Pick<Zone, "difficult" | "obscuring" | "dark" | "cover">} ground */
const terrain = ({ difficult, obscuring, dark, cover = "none" }) =>
  [
    difficult && label("trait.difficult"),
    obscuring && label("trait.obscuring"),
    dark && label("board.dark"),
    cover !== "none" && label(`cover.${cover}`),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * The middle of the widest stretch that a level line cuts out of a shape, so a point inside it.
 * @param {number[][]} rings
 * @param {(top: number, bottom: number) => number} height Where to draw that line.
 * @returns {Point}
 */
function inside(rings, height) {
  const ys = rings.flatMap((ring) => ring.filter((_, index) => index % 2));
  const y = height(Math.min(...ys), Math.max(...ys));
  const xs = [];
  for (const ring of rings) {
    for (let at = 0; at < ring.length; at += 2) {
      const [x0, y0, x1, y1] = [at, at + 1, at + 2, at + 3].map((index) => ring[index % ring.length]);
      if (y0 > y !== y1 > y) xs.push(x0 + ((y - y0) * (x1 - x0)) / (y1 - y0));
    }
  }
  xs.sort((one, other) => one - other);
  let widest = 0;
  for (let at = 2; at < xs.length; at += 2)
    if (xs[at + 1] - xs[at] > xs[widest + 1] - xs[widest]) widest = at;
  return { x: xs.length ? (xs[widest] + xs[widest + 1]) / 2 : rings[0][0], y };
}

/**
 * @param {Sheet} sheet
 * @param {Zone} zone
 */
export function drawZone(sheet, zone) {
  if (!zone.shape) return;
  for (const ring of zone.shape) sheet.outline(ring, CHALK, { width: 2, alpha: 0.5 });
  const { x, y } = inside(zone.shape, (top, bottom) => Math.min(top + 36 * sheet.unit, (top + bottom) / 2));
  sheet.write(zoneName(zone), { x, y }, { size: 28, fill: CHALK });
  if (terrain(zone)) sheet.write(terrain(zone), { x, y: y + 32 * sheet.unit }, { size: 20, fill: CHALK });
}

/**
 * A link that is an obstacle is amber, and one that the GM has cut is faint. Where the walls screen a link,
 * it has a bar across it, like a shut door.
 * @param {Sheet} sheet
 * @param {Zone[]} zones
 */
export function drawLinks({ pen, unit }, zones) {
  const middles = new Map(
    zones.map((zone) => [zone, zone.shape && inside(zone.shape, (top, bottom) => (top + bottom) / 2)]),
  );
  for (const [zone, from] of middles) {
    for (const other of zones.filter(({ id }) => zone.adjacent?.includes(id) || zone.added?.includes(id))) {
      const to = middles.get(other);
      if (!from || !to) continue;
      const alpha = lists("cut", zone, other) ? 0.15 : 0.8;
      pen.lineStyle(6 * unit, lists("obstacles", zone, other) ? AMBER : CHALK, alpha);
      pen.moveTo(from.x, from.y).lineTo(to.x, to.y);
      if (!foundScreened(zone, other)) continue;
      const scale = (22 * unit) / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
      const [x, y, dx, dy] = [
        (from.x + to.x) / 2,
        (from.y + to.y) / 2,
        (from.y - to.y) * scale,
        (to.x - from.x) * scale,
      ];
      pen.moveTo(x - dx, y - dy).lineTo(x + dx, y + dy);
    }
  }
  pen.lineStyle(3 * unit, INK).beginFill(CHALK);
  for (const middle of middles.values()) if (middle) pen.drawCircle(middle.x, middle.y, 14 * unit);
  pen.endFill();
}

/**
 * @param {Sheet} sheet
 * @param {Mark} mark
 * @param {string} [name]
 */
export function drawMark(sheet, mark, name) {
  const [x, y, radius] = mark.circle;
  const patch = sheet.patches.addChild(new PIXI.Graphics());
  patch
    .beginFill(mark.dark ? INK : MAGIC, mark.dark ? 0.55 : mark.obscuring ? 0.3 : 0.16)
    .drawCircle(x, y, radius)
    .endFill();
  sheet.dots({ x, y }, radius, MAGIC, patch);
  if (mark.clip.length) {
    patch.mask = sheet.patches.addChild(new PIXI.Graphics().beginFill(INK));
    for (const ring of mark.clip) patch.mask.drawPolygon(ring);
  }
  const words = [name, terrain(mark)].filter(Boolean).join(" · ");
  if (words) sheet.write(words, { x, y: y - Math.min(0.7 * radius, 190 * sheet.unit) }, { fill: MAGIC });
}
