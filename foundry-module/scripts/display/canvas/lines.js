/**
 * Spells' walls and guarded ways. They lie over the tokens, which would hide most of a doorway.
 * @import { Line } from "#wire"
 * @import { Sheet } from "./sheet.js"
 */
import { MAGIC } from "./figures.js";

const STEEL = "#bcd6e6";

/**
 * A way is not drawn for a user who sees none of its guards. A wall is broader, so that both show in one doorway.
 * @param {Sheet} sheet
 * @param {Line[]} lines
 */
export function drawLines(sheet, lines) {
  for (const { kind, chains, name } of lines.filter(({ kind }) => kind !== "guard")) {
    for (const chain of chains) sheet.stroke(chain, MAGIC, kind === "solid" ? 32 : 22);
    const { x, y } = topOf(chains);
    sheet.write(name, { x, y: y - 44 * sheet.unit }, { fill: MAGIC });
  }
  const seen = lines.filter(({ creatures }) => creatures.some((id) => canvas.tokens?.get(id)?.visible));
  for (const chain of seen.flatMap(({ chains }) => chains)) sheet.stroke(chain, STEEL, 8);
}

/**
 * The middle of its highest points.
 * @param {number[][]} chains
 */
function topOf(chains) {
  const points = chains.flatMap((chain) => chain.flatMap((x, at) => (at % 2 ? [] : { x, y: chain[at + 1] })));
  const y = Math.min(...points.map((point) => point.y));
  const [first, second = first] = points.filter((point) => point.y === y);
  return { x: (first.x + second.x) / 2, y };
}
