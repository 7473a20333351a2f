/**
 * Links between zones: a doorway where they face each other, else a trail. Either shows what lies across it.
 * @import { Board } from "../board.js"
 * @import { Box, Cell } from "../layout.js"
 */
import { nothing, svg } from "lit-html";
import { doorway, threshold, trail, wallToWall } from "../layout.js";
import { floorPlan } from "./map.js";

/** The zones' border in styles/map.css. */
const WALL = 2;

/**
 * @param {Board["picture"]} picture
 * @param {[string, string]} link
 */
function barOf(picture, [one, other]) {
  const walls = picture.wallsAt(one).filter((wall) => wall.across.includes(other));
  if (walls.length) return walls.some((wall) => wall.traits.includes("solid")) ? "solid" : "wall";
  if (picture.guardsOf([one, other]).length) return "guard";
  return picture.zones.get(one)?.obstacles?.includes(other) ? "obstacle" : null;
}

/**
 * @param {Board} board
 * @param {Map<string, Box>} boxes
 */
export function linksView(board, boxes) {
  const { cells, links } = floorPlan(board).plan;
  const gap = Math.min(...[...boxes.values()].map((box) => box.top));
  const here = board.selected && board.picture.zoneOf.get(board.selected)?.id;
  const [doors, trails] = [/** @type {unknown[]} */ ([]), /** @type {unknown[]} */ ([])];
  for (const link of links) {
    const [a, b] = link.map((id) => /** @type {Box} */ (boxes.get(id)));
    const [from, to] = link.map((id) => /** @type {Cell} */ (cells.get(id)));
    const bar = barOf(board.picture, link);
    if (wallToWall(from, to)) {
      doors.push(svg`<path class="mb-jambs" d=${doorway(a, b, WALL)}></path>
        <path class="mb-door" d=${doorway(a, b, WALL + 0.5)}></path>
        ${bar ? svg`<path class="mb-bar" data-bar=${bar} d=${threshold(a, b)}></path>` : nothing}`);
    } else {
      const path = trail(a, b, gap, trails.length);
      trails.push(
        svg`<path class="mb-trail" ?data-near=${here && link.includes(here)} data-bar=${bar ?? nothing} d=${path}></path>`,
      );
    }
  }
  return [trails, doors];
}
