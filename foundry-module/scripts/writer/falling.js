/** dnd5e 6's falling. It marks a token that cannot stay in the air, and rolls the damage when that comes down. */
import { combatOf } from "../table/creatures.js";
import { viewOf } from "../table/saved.js";

/** @type {Set<TokenDocument>} */
const falling = new Set();

/** @param {TokenDocument} token */
export const isFalling = (token) => falling.has(token);

/**
 * Lets dnd5e bring a token down, if it holds that the token is falling. Its card would name a hidden one.
 * @param {TokenDocument} token
 */
export async function fall(token) {
  if (token.hidden) return;
  falling.add(token);
  try {
    await token.updateFalling?.();
    await token.plummet?.();
  } finally {
    falling.delete(token);
  }
}

/** @param {TokenDocument} token */
function isHeldUp(token) {
  const combat = combatOf(token);
  return !isFalling(token) && combat && viewOf(combat)?.carried.some(({ creature }) => creature === token.id);
}

/** dnd5e does not know that a rider, or one who is held, is kept up by its carrier. */
export function holdUpTheCarried() {
  Hooks.on("preCreateActiveEffect", (/** @type {ActiveEffect} */ { statuses, parent }) => {
    if (!statuses.has("falling") || parent.documentName !== "Actor") return true;
    return !(parent.token ? [parent.token] : parent.getActiveTokens(true, true)).some(isHeldUp);
  });
}
