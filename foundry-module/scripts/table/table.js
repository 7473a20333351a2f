/**
 * The table as it is now, for a request.
 * @import { Creature as WireCreature, Table } from "#wire"
 * @import { Creature } from "./creatures.js"
 * @import { Place } from "./tokens.js"
 * @import { Clock } from "./undecided.js"
 */
import { neighbours } from "../foundry/neighbours.js";
import { options } from "../settings/options.js";
import { sceneOf } from "../settings/switches.js";
import { zonesOf } from "../settings/zones.js";
import { actorSummary } from "./actors.js";
import { compact, short } from "./compact.js";
import { creaturesOf, isLair } from "./creatures.js";
import { carrierOf, tiesOf } from "./ties.js";
import { centreOf, placeOf } from "./tokens.js";
import { clockOf, startOf } from "./undecided.js";
import { wallsOf } from "./walls.js";

/**
 * A token that another module carries is listed where its carrier is, since it follows a moment later.
 * @param {TokenDocument} token
 */
function whereabouts(token) {
  const bearer = carrierOf(token)?.token ?? token;
  const [start, now] = [startOf(bearer), placeOf(bearer)];
  return { token: tokenAt(token, bearer, start ?? now), reached: start && tokenAt(token, bearer, now) };
}

/**
 * @param {TokenDocument} token
 * @param {TokenDocument} bearer
 * @param {Place} place The bearer's.
 */
function tokenAt(token, bearer, place) {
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
      : {
          ...(token?.parent === scene && whereabouts(token)),
          player_owned: actor?.hasPlayerOwner,
          dnd5e: actor && actorSummary(actor),
          ...more,
        }),
  });
}

/**
 * @param {Combat} combat
 * @param {Clock} [clock] A round and turn that are yet to come.
 * @returns {Table}
 */
export function tableOf(combat, clock = clockOf(combat)) {
  const scene = sceneOf(combat);
  const creatures = [...creaturesOf(combat).values()].filter((each) => each.combatant || !each.hidden);
  const { round, combatant } = clock;
  /** @type {Table} */
  const table = {
    creatures: creatures.map((creature) => describe(creature, scene, tiesOf(creature, creatures))),
    ...compact({
      zones: zonesOf(scene),
      round,
      turn: creatures.find((creature) => creature.combatant === combatant)?.id,
      options: options(),
      grid: scene?.grid.size,
      units: short(scene?.grid.units),
    }),
  };
  return scene?.walls.size ? { ...table, walls: wallsOf(scene) } : table;
}
