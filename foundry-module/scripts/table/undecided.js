/**
 * Drags that have yet to be judged. Until then the table lists the token, the round and the turn as they were.
 * @import { Place } from "./tokens.js"
 *
 * @typedef {{round: number, combatant: Combatant | undefined}} Clock
 */

/** @type {Map<TokenDocument, {combat: Combat, from: Place, clock: Clock}>} */
const undecided = new Map();

/** @param {Combat} combat */
const firstIn = (combat) => [...undecided.values()].find((drag) => drag.combat === combat);

/** @param {Combat} combat */
export const hasUndecided = (combat) => Boolean(firstIn(combat));

/**
 * @param {Combat} combat
 * @returns {Clock}
 */
export const clockOf = (combat) =>
  firstIn(combat)?.clock ?? { round: combat.round, combatant: combat.started ? combat.combatant : undefined };

/**
 * Where a token's undecided drag began, if it has one.
 * @param {TokenDocument} token
 */
export const startOf = (token) => undecided.get(token)?.from;

/**
 * A drag that is already under way keeps its start.
 * @param {TokenDocument} token
 * @param {Combat} combat
 * @param {Place} from
 */
export function beginDrag(token, combat, from) {
  if (!undecided.has(token)) undecided.set(token, { combat, from, clock: clockOf(combat) });
}

/**
 * The drag has been judged as far as this place, and the token has moved on.
 * @param {TokenDocument} token
 * @param {Place} place
 */
export function judgedAsFarAs(token, place) {
  const drag = undecided.get(token);
  if (drag) drag.from = place;
}

/** @param {TokenDocument} token */
export const endDrag = (token) => void undecided.delete(token);
