/** On a grid, a creature of another disposition blocks a move, whatever its action. Sizes are not modelled. */
import { along } from "../core/geometry.js";
import { Hooks } from "../core/hooks.js";

function blocks(token, place) {
  const { size } = token.parent.grid;
  const { x, y } = token.getCenterPoint(place);
  const space = { i: Math.floor(y / size), j: Math.floor(x / size), k: 0 };
  const covers = (at, from, squares) => at >= from && at < from + squares * size;
  const found = new Set(
    token.parent.tokens.filter(
      ({ _source: other }) =>
        !other.hidden &&
        other.disposition !== token.disposition &&
        covers(x, other.x, other.width) &&
        covers(y, other.y, other.height),
    ),
  );
  Hooks.callAll("dnd5e.determineOccupiedGridSpaceBlocking", space, token.object, { preview: false }, found);
  return found.size > 0;
}

/** The last place before a creature that is in the way, or null if none is. */
export function stopBeforeCreature(token, from, to, teleport) {
  const { type, size } = token.parent.grid;
  if (!type || !token.object) return null;
  const steps = teleport ? 1 : Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / size);
  const at = (step) => ({ ...to, ...along(from, to, step / steps) });
  for (let step = 1; step <= steps; step++) if (blocks(token, at(step))) return at(step - 1);
  return null;
}
