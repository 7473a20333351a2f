/**
 * Turning a round that changes the order. The new initiatives go in the update that begins the round, so that
 * Foundry and other modules hear of the right leader.
 * @import { Done } from "#wire"
 */
import { on } from "../foundry/notices.js";
import { creaturesOf } from "../table/creatures.js";
import { hasUndecided } from "../table/undecided.js";
import { firstTurn, initiativeUpdates } from "./apply.js";
import { resolve } from "./queue.js";
import { serve } from "./rpc.js";

/** If the service takes longer, the round turns in its old order, which is mended afterwards. */
const PATIENCE_MS = 400;

/** @type {WeakMap<Combat, {combatants: object[], turn: number}>} */
const turning = new WeakMap();

/** @param {Combat} combat */
export const isTurning = (combat) => turning.has(combat);

/**
 * @param {Combat} combat
 * @param {() => Promise<unknown>} turn Foundry's own way to begin the next round.
 * @returns {Promise<boolean>} False if it is left to the caller.
 */
export async function turnRound(combat, turn) {
  if (hasUndecided(combat)) return false;
  const clock = { round: combat.round + 1, combatant: combat.turns[firstTurn(combat)] };
  /** @param {boolean} preview */
  const submission = (preview) => ({
    id: foundry.utils.randomID(),
    event: /** @type {const} */ ({ type: "sync" }),
    preview,
  });
  /** @type {Promise<null>} */
  const late = new Promise((over) => setTimeout(over, PATIENCE_MS, null));
  const foreseen = await Promise.race([resolve(combat, submission(true), { clock }), late]);
  if (foreseen?.kind !== "done" || !foreseen.writes.initiatives.length) return false;

  let turned = false;
  const writeOrder = async (/** @type {Done} */ { writes, gm }) => {
    const creatures = creaturesOf(combat);
    const turns = gm.view.order.flatMap((id) => creatures.get(id)?.combatant ?? []);
    const combatants = initiativeUpdates(combat, writes);
    turning.set(combat, { combatants, turn: firstTurn({ turns, settings: combat.settings }) });
    turned = true;
    await turn().finally(() => turning.delete(combat));
  };
  await resolve(combat, submission(false), { clock, writeOrder });
  // Another module may have stopped the update, and the state must then step back.
  if (turned && combat.round !== clock.round) await resolve(combat, submission(false));
  return turned;
}

export function registerRounds() {
  on("combatRound", (combat, update) => Object.assign(update, turning.get(combat)));
  serve("round", ({ combat: id, round }, caller) => {
    const combat = game.combats.get(id);
    const last = combat?.turns.slice((combat.turn ?? 0) + 1).every((each) => each.isDefeated);
    const mayEnd = caller.isGM || (last && combat?.combatant?.actor?.testUserPermission(caller, "OWNER"));
    return combat && combat.round === round && mayEnd ? turnRound(combat, () => combat.nextRound()) : false;
  });
}
