/** What follows the tokens: melees and auras. A token that this user cannot see leaves no trace. */
import { directions, INK } from "./sheet.js";

/**
 * @import { EffectView } from "../../wire"
 * @import { Melee } from "../melees.js"
 * @import { Sheet } from "./sheet.js"
 * @typedef {{x: number, y: number, radius: number}} Disc
 */

export const MAGIC = "#c3a6ff";
const AROUND = directions(72);

/**
 * @param {string[]} creatures
 * @returns {Disc[]}
 */
const discs = (creatures) =>
  creatures
    .flatMap((id) => canvas.tokens?.get(id) ?? [])
    .filter((token) => token.visible)
    .map(({ center, w, h }) => ({ x: center.x, y: center.y, radius: Math.max(w, h) / 2 }));

/**
 * A band stretched round some discs: in each direction, it touches the disc that reaches furthest.
 * @param {Disc[]} members
 * @param {number} margin
 */
const band = (members, margin) =>
  AROUND.flatMap(([dx, dy]) => {
    /** @param {Disc} disc */
    const reach = ({ x, y, radius }) => x * dx + y * dy + radius;
    const { x, y, radius } = members.reduce((best, disc) => (reach(disc) > reach(best) ? disc : best));
    return [x + (radius + margin) * dx, y + (radius + margin) * dy];
  });

/**
 * Each member wears the letter, since the band may also pass round a token that is not one.
 * @param {Sheet} sheet
 * @param {Melee} melee
 */
export function drawMelee(sheet, { members, letter, colour }) {
  const { pen, unit } = sheet;
  const seen = discs(members);
  if (seen.length < 2) return;
  sheet.outline(band(seen, 10 * unit), colour, { wash: 0.12 });
  for (const { x, y, radius } of seen) {
    const corner = { x: x + 0.7 * radius, y: y - 0.7 * radius };
    pen
      .lineStyle(3 * unit, INK)
      .beginFill(colour)
      .drawCircle(corner.x, corner.y, 17 * unit)
      .endFill();
    sheet.write(letter, corner, { size: 22, fill: INK, halo: false });
  }
}

/**
 * Dots round each creature that the aura covers, and its name over whoever made it.
 * @param {Sheet} sheet
 * @param {EffectView[]} auras
 */
export function drawAuras(sheet, auras) {
  const covered = new Set(auras.flatMap((aura) => aura.creatures));
  for (const disc of discs([...covered])) sheet.dots(disc, disc.radius, MAGIC);
  for (const owner of new Set(auras.map((aura) => aura.owner))) {
    const names = auras.filter((aura) => aura.owner === owner).map((aura) => aura.name);
    for (const { x, y, radius } of discs([owner])) {
      sheet.dots({ x, y }, radius + 24 * sheet.unit, MAGIC);
      sheet.write(names.join(", "), { x, y: y - radius - 46 * sheet.unit }, { fill: MAGIC });
    }
  }
}
