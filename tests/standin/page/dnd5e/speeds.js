/** An actor's speeds and senses, before and after its effects. */
import { evaluate } from "../core/dice.js";
import { isDnd6 } from "../core/probe.js";

const KINDS = ["walk", "burrow", "climb", "fly", "swim"];
const SENSES = ["blindsight", "darkvision", "tremorsense", "truesight"];
const HELD = ["grappled", "paralyzed", "petrified", "restrained", "unconscious"];

export const defaultUnits = () => (game.settings.get("dnd5e", "metricLengthUnits") ? "m" : "ft");
export const fromFeet = (feet, units) => (units === "m" ? (feet * 3) / 10 : feet);

/** Bring stored speeds and senses to the running system's shape, as loading a document does. */
export function migrate(holder) {
  const { movement, senses } = holder;
  if (movement) {
    const speeds = movement.speeds ?? {};
    for (const kind of KINDS) {
      speeds[kind] = String(movement[kind] ?? speeds[kind] ?? "");
      delete movement[kind];
    }
    Object.assign(movement, isDnd6() ? { speeds } : speeds);
  }
  if (!senses) return;
  senses.ranges = Object.fromEntries(
    SENSES.map((sense) => [sense, senses.ranges?.[sense] ?? senses[sense] ?? null]),
  );
  for (const sense of SENSES) delete senses[sense];
}

/** A species fills a character's blanks, and overrides an NPC's own values. */
export function inheritSpecies(actor) {
  const { movement, senses } = actor.system.attributes;
  const species = actor.items.find((item) => item.type === "race")?.system;
  movement.ignoredDifficultTerrain = new Set(movement.ignoredDifficultTerrain);
  movement.units ||= species?.movement?.units || defaultUnits();
  senses.units ||= species?.senses?.units || defaultUnits();
  if (!species?.movement) return;
  const [own, given] = [movement.speeds ?? movement, species.movement.speeds ?? species.movement];
  movement.fromSpecies = {};
  for (const kind of KINDS.filter((name) => given[name] && (!own[name] || actor.type === "npc"))) {
    own[kind] = movement.fromSpecies[kind] = given[kind];
  }
  for (const sense of SENSES) senses.ranges[sense] ??= species.senses?.ranges[sense];
}

export function finishSpeeds(actor, data) {
  const { movement, senses, exhaustion } = actor.system.attributes;
  const immune = actor.system.traits.ci.value;
  const has = (status) => actor.statuses.has(status) && !immune.has(status);
  const tired = immune.has("exhaustion") ? 0 : exhaustion;
  const [legacy, modern] = dnd5e.settings.rulesVersion === "legacy" ? [tired, 0] : [0, tired];
  const feet = (amount) => fromFeet(amount, movement.units);
  const speeds = movement.speeds ?? movement;
  for (const kind of KINDS) {
    const crawling = kind !== "walk" && (has("prone") || has("exceedingCarryingCapacity"));
    let speed =
      HELD.some(has) || legacy >= 5 || crawling ? 0 : evaluate(speeds[kind], data) - feet(5 * modern);
    if (speed > 0) speed = (speed + evaluate(movement.bonus, data)) * (legacy >= 2 ? 0.5 : 1);
    if (has("heavilyEncumbered")) speed -= feet(20);
    else if (has("encumbered")) speed -= feet(10);
    speeds[kind] = Math.max(0, has("exceedingCarryingCapacity") ? Math.min(speed, feet(5)) : speed);
  }
  const stored = actor._source.system.attributes.movement;
  movement.speed = speeds.walk;
  movement.max = Math.max(...KINDS.map((kind) => speeds[kind]));
  movement.slowed =
    speeds.walk <= evaluate((stored.speeds ?? stored).walk || movement.fromSpecies?.walk, data) / 2;
  for (const sense of SENSES) senses.ranges[sense] = evaluate(senses.ranges[sense], data);
}
