/**
 * The table as it is now, for a request.
 * @import { Creature as WireCreature, Request, Table } from "#wire"
 * @import { Creature } from "./creatures.js"
 * @import { Clock } from "./undecided.js"
 */
import { neighbours } from "../foundry/neighbours.js";
import { options } from "../settings/options.js";
import { sceneOf } from "../settings/switches.js";
import { zonesOf } from "../settings/zones.js";
import { actorSummary } from "./actors.js";
import { compact, short } from "./compact.js";
import { creaturesOf, isLair } from "./creatures.js";
import { unseenBy } from "./sight.js";
import { carrierOf, tiesOf } from "./ties.js";
import { centreOf, placeOf } from "./tokens.js";
import { clockOf, startOf } from "./undecided.js";
import { wallsFor } from "./walls.js";

/**
 * A token that another module carries is listed where its carrier is, since it follows a moment later.
 * @param {TokenDocument} token
 */
function tokenOf(token) {
  const bearer = carrierOf(token)?.token ?? token;
  const place = startOf(bearer) ?? placeOf(bearer);
  const size = Math.max(token._source.width, token._source.height);
  return compact({
    at: centreOf(bearer, place),
    size: size !== 1 && size,
    elevation: place.elevation || null,
    level: place.level,
    floor: token.parent.levels?.get(place.level ?? "")?.elevation?.bottom || null,
  });
}

/**
 * @param {Creature} creature
 * @param {Scene | null} scene
 * @param {object} more
 * @returns {WireCreature}
 */
function describe(creature, scene, more) {
  const { id, name, side, hidden, token, combatant, actor } = creature;
  const statuses = new Set(actor?.statuses);
  if (combatant?.isDefeated) statuses.add("dead");
  if (neighbours.some((each) => actor && each.hasReacted?.(actor))) statuses.add("reacted");
  return compact({
    id,
    name: short(name),
    side,
    neutral: side === "neutral",
    hidden,
    bystander: !combatant,
    initiative: combatant?.initiative,
    applied: combatant?.flags.mischia?.applied,
    statuses,
    sustains: [...(actor?.concentration?.effects ?? [])].filter((each) => each.active).map(({ id }) => id),
    ...(isLair(creature)
      ? { traits: ["lair"] }
      : { token: token?.parent === scene && tokenOf(token), dnd5e: actor && actorSummary(actor), ...more }),
  });
}

/**
 * @param {Combat} combat
 * @param {{clock?: Clock, event?: Request["event"]}} [wanted] `clock` is a round and turn that are yet to come.
 *   The table has the walls round the creatures, drop point and zone that `event` names.
 * @returns {Table}
 */
export function tableOf(combat, { clock = clockOf(combat), event } = {}) {
  const scene = sceneOf(combat);
  const creatures = [...creaturesOf(combat).values()].filter((each) => each.combatant || !each.hidden);
  const { round, combatant } = clock;
  const unseen = unseenBy(scene, creatures);
  /** @type {Table} */
  const table = {
    creatures: creatures.map((creature) =>
      describe(creature, scene, { unseen_by: unseen(creature), ...tiesOf(creature, creatures) }),
    ),
    ...compact({
      zones: zonesOf(scene),
      round,
      turn: creatures.find((creature) => creature.combatant === combatant)?.id,
      options: options(),
      grid: scene?.grid.size,
      units: short(scene?.grid.units),
    }),
  };
  return scene?.walls.size ? { ...table, walls: wallsFor(scene, combat, table, event) } : table;
}
