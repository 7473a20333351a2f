/**
 * Applying a reply to the table. The values are absolute, so writing one twice is harmless.
 * @import { Request, StatusWrite, Table, Writes } from "#wire"
 * @import { Place } from "../table/tokens.js"
 */
import { pick } from "../table/compact.js";
import { creaturesOf } from "../table/creatures.js";
import { carrierOf, sourceOf } from "../table/ties.js";
import { centredOn, placeOf, samePlace } from "../table/tokens.js";
import { startOf } from "../table/undecided.js";
import { awaitsDie } from "./dice.js";
import { fall, isFalling } from "./falling.js";

const UNHINDERED = {
  autoRotate: false,
  constrainOptions: { ignoreWalls: true, ignoreCost: true, ignoreTokens: true },
};

/** @type {Map<TokenDocument, Place>} */
const ordered = new Map();

/**
 * Whether a token has just arrived where we sent it.
 * @param {TokenDocument} token
 */
export function isOurMove(token) {
  const place = ordered.get(token);
  return isFalling(token) || Boolean(place && samePlace(place, placeOf(token)));
}

/**
 * The GM's Ctrl+Z should take back the GM's own last move, not our correction of it.
 * @param {() => Promise<unknown>} change
 */
async function unrecorded(change) {
  const history = canvas.tokens?.history ?? [];
  const latest = history.at(-1);
  await change();
  if (history.at(-1) !== latest) history.pop();
}

/**
 * It also clears the ruler, which would show a path that the creature never took.
 * @param {TokenDocument} token
 * @param {Place} place
 */
export async function put(token, place) {
  if (samePlace(place, placeOf(token)) || !token.parent.tokens.has(token.id)) return;
  ordered.set(token, place);
  try {
    await unrecorded(() => token.move([{ ...place, action: "displace" }], UNHINDERED));
  } finally {
    ordered.delete(token);
  }
  if (token.movementHistory?.length) await unrecorded(() => token.clearMovementHistory());
}

/**
 * A token in the middle of a drag, or waiting for its die, is left alone. The next reply repeats its position.
 * @param {Combat} combat
 * @param {Writes} writes
 * @param {Request["event"]} event
 */
export async function writePositions(combat, { positions, heights = [] }, event) {
  const creatures = creaturesOf(combat);
  /** @type {Map<string, {to?: [number, number], elevation?: number | null, level?: string | null}>} */
  const goals = new Map();
  // When the GM allows a refused drag, its tokens have been put back, and so must be moved again.
  for (const drop of event.type === "drag" ? [event, ...(event.others ?? [])] : [])
    goals.set(drop.actor, drop);
  for (const { creature, at } of positions)
    if (!awaitsDie(creature)) goals.set(creature, { ...goals.get(creature), to: at });
  for (const { creature, elevation } of heights) goals.set(creature, { ...goals.get(creature), elevation });
  for (const [creature, goal] of goals) {
    const token = creatures.get(creature)?.token;
    if (!token || startOf(token) || carrierOf(token)) continue;
    if (heights.some((each) => each.creature === creature && each.fell)) await unrecorded(() => fall(token));
    await put(token, {
      ...(goal.to ? centredOn(token, goal.to) : placeOf(token)),
      ...pick(goal, "elevation", "level"),
    });
  }
}

/**
 * The turn that Foundry gives at the top of a round.
 * @param {Pick<Combat, "turns" | "settings">} combat
 */
export const firstTurn = ({ turns, settings }) =>
  settings.skipDefeated
    ? Math.max(
        0,
        turns.findIndex((combatant) => !combatant.isDefeated),
      )
    : 0;

/**
 * @param {Combat} combat
 * @param {Pick<Writes, "initiatives">} writes
 */
export function initiativeUpdates(combat, { initiatives }) {
  const creatures = creaturesOf(combat);
  return initiatives.flatMap(({ creature, initiative, applied }) => {
    const _id = creatures.get(creature)?.combatant?.id;
    return _id ? [{ _id, initiative, flags: { mischia: { applied } } }] : [];
  });
}

/**
 * One update for all, since after each update Foundry keeps the turn on the combatant who had it.
 * @param {Combat} combat
 * @param {Writes} writes
 */
export async function writeInitiatives(combat, { initiatives, restart, resume }) {
  const [creatures, updates] = [creaturesOf(combat), initiativeUpdates(combat, { initiatives })];
  const handOver = restart ? { combatTurn: firstTurn(combat) } : {};
  if (updates.length) {
    await combat.updateEmbeddedDocuments("Combatant", updates, { ...handOver, turnEvents: false });
  }
  const resumed = combat.turns.findIndex((combatant) => combatant === creatures.get(resume ?? "")?.combatant);
  const turn = restart ? firstTurn(combat) : resumed;
  if (turn >= 0 && turn !== combat.turn) await combat.update({ turn }, { turnEvents: false });
}

/**
 * @param {Combat} combat
 * @param {StatusWrite[]} statuses
 */
export async function writeStatuses(combat, statuses) {
  for (const { creature, status, active } of statuses) {
    const actor = creaturesOf(combat).get(creature)?.actor;
    if (actor && actor.statuses.has(status) !== active) await actor.toggleStatusEffect(status, { active });
    // An item's own effect may give the condition too, and ends with the grapple.
    const held =
      status === "grappled" && !active && actor?.effects.filter(({ statuses }) => statuses.has(status));
    for (const effect of held || []) await effect.delete();
  }
}

/**
 * Deletes the effects of just those causes that have ended, where another cause keeps the status.
 * @param {Combat} combat
 * @param {Writes} writes
 */
export async function endCauses(combat, { ended = [] }) {
  for (const { creature, status, source } of ended) {
    const creatures = creaturesOf(combat);
    const others = [...creatures.values()].filter(({ id }) => id !== creature);
    const held = creatures.get(creature)?.actor?.effects.filter(({ statuses }) => statuses.has(status)) ?? [];
    for (const effect of held) if (sourceOf(effect, others) === source) await effect.delete();
  }
}

/**
 * Notes on each new summon's token the concentration that it depends on.
 * @param {Combat} combat
 * @param {Table} table
 */
export async function writeBonds(combat, table) {
  for (const { id, bond } of table.creatures) {
    const token = bond ? creaturesOf(combat).get(id)?.token : null;
    if (token && !token.flags.mischia?.bond) await token.setFlag("mischia", "bond", bond);
  }
}
