/**
 * What ties one creature to another, as far as the documents tell.
 * @import { Creature } from "./creatures.js"
 */
import { neighbours } from "../foundry/neighbours.js";

/** @type {Map<string, string>} For each token that has replaced another, the other's id. */
const former = new Map();

/**
 * dnd5e ends a polymorph by replacing the token.
 * @param {{replacements?: Record<string, string>}} deletion The options of a token's deletion.
 */
export function noteReplacements({ replacements = {} }) {
  for (const [id, uuid] of Object.entries(replacements)) former.set(uuid.split(".").at(-1) ?? "", id);
}

/**
 * The token that another module moves this one with.
 * @param {TokenDocument | null} token
 */
export const carrierOf = (token) =>
  token ? neighbours.flatMap((each) => each.carrierOf?.(token) ?? [])[0] : undefined;

/**
 * The creature whose actor, item, activity or effect has this uuid.
 * @param {string | null | undefined} uuid
 * @param {Creature[]} creatures
 */
function creatureBehind(uuid, creatures) {
  const behind = uuid
    ? creatures.filter(({ actor }) => actor && `${uuid}.`.startsWith(`${actor.uuid}.`))
    : [];
  return behind.find(({ echo }) => !echo)?.id;
}

/**
 * The creature that put an effect on another. dnd5e 6 keeps an effect's origin in its system data.
 * @param {ActiveEffect} effect
 * @param {Creature[]} creatures
 */
export function sourceOf({ origin, system }, creatures) {
  const { activity, item, effect, actor } = system?.origin ?? {};
  return creatureBehind(activity ?? item ?? effect ?? actor ?? origin, creatures);
}

/**
 * The concentration that a summon depends on. dnd5e records only the summoning item, so the writer notes the
 * concentration on the token, where it outlasts its end.
 * @param {Creature} summon
 * @param {Creature | undefined} summoner
 * @returns {string | undefined}
 */
function bondOf({ actor, token }, summoner) {
  if (!summoner) return;
  const item = actor?.flags.dnd5e?.summon?.origin;
  const held = [...(summoner.actor?.concentration?.effects ?? [])];
  return token?.flags.mischia?.bond ?? held.findLast(({ flags }) => flags.dnd5e?.item?.uuid === item)?.id;
}

/**
 * @param {Creature} creature
 * @param {Creature[]} creatures Those in the request.
 */
export function tiesOf(creature, creatures) {
  const { id, actor, token } = creature;
  const others = creatures.filter((each) => each.id !== id);
  const carrier = carrierOf(token);
  const by = others.some((each) => each.id === carrier?.token.id) ? carrier : undefined;
  const summoner = creatureBehind(actor?.flags.dnd5e?.summon?.origin, others);
  const causes = (actor?.appliedEffects ?? []).flatMap((effect) => {
    const source = sourceOf(effect, others);
    return source ? [...effect.statuses].map((status) => ({ status, source })) : [];
  });
  return {
    was: former.get(id),
    summoner,
    bond: bondOf(
      creature,
      others.find((each) => each.id === summoner),
    ),
    rides: by && !by.grapples && by.token.id,
    causes: by?.grapples ? [{ status: "grappled", source: by.token.id }, ...causes] : causes,
  };
}
