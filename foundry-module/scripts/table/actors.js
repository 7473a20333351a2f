/**
 * An actor's prepared fields, copied for the service. `ActorSummary` on the wire explains each.
 * @import { ActorSummary } from "#wire"
 */
import { overrideOf } from "../settings/override.js";
import { compact, short } from "./compact.js";
import { knownEffect, knownFeature } from "./known.js";

const MOVEMENT = "system.attributes.movement.";
const SPEEDS = ["walk", "fly", "swim", "climb", "burrow"];

/** @param {Actor} actor */
const activeItems = (actor) => actor.items.filter((item) => !item.areEffectsSuppressed);

/** @param {Actor} actor */
export const featuresOf = (actor) =>
  new Set(activeItems(actor).flatMap((item) => knownFeature(item)?.name ?? []));

/**
 * The item that a uuid leads to, through any effects and activities on the way.
 * @param {string | null | undefined} uuid
 * @param {number} [hops]
 * @returns {Item | undefined}
 */
function itemBehind(uuid, hops = 3) {
  const found = uuid && hops ? fromUuidSync(uuid, { strict: false }) : null;
  const item = [found, found?.item, found?.parent].find((each) => each?.documentName === "Item");
  return item ?? (found?.origin ? itemBehind(found.origin, hops - 1) : undefined);
}

/**
 * DAE's custom change to every speed has its operator in its value, which evaluating would lose.
 * @param {unknown} value
 * @param {(formula: unknown) => number} evaluate
 */
function withOperator(value, evaluate) {
  const text = String(value ?? "").trim();
  if (/^[*/]/.test(text)) return `${text[0]}${evaluate(text.slice(1))}`;
  return /^[+-]/.test(text) ? `+${evaluate(text)}` : text && String(evaluate(text));
}

/**
 * @param {ActiveEffect} effect
 * @param {(formula: unknown) => number} evaluate
 */
function effectSummary(effect, evaluate) {
  // The caster's concentration has the spell as its origin too, but is not the spell's effect on a target.
  if (effect.statuses.has("concentrating")) return [];
  const item = effect.parent.documentName === "Item" ? effect.parent : itemBehind(effect.origin);
  const known = knownEffect(item)?.name;
  const source = known || short(item?.system.identifier) || effect.id;
  const override = item && overrideOf(item);
  const changes = (effect.system?.changes ?? effect.changes)
    .filter(({ key }) => key?.startsWith(MOVEMENT) && !/hover|units|ignored|special/.test(key))
    .map(({ key, type, mode, value }) => {
      const custom = key.endsWith(".all") && ["custom", 0].includes(type ?? mode ?? 0);
      const amount = custom ? withOperator(value, evaluate) : evaluate(value);
      return compact({ key: key.slice(MOVEMENT.length), mode: type ?? mode, value: amount });
    });
  const matters = changes.length || known || override?.effect;
  return matters ? [compact({ source, name: short(effect.name), changes, override })] : [];
}

/**
 * @param {Actor} actor
 * @returns {ActorSummary}
 */
export function actorSummary(actor) {
  const { attributes = {}, details, traits } = actor.system;
  const { movement = {}, senses = {} } = attributes;
  /** @type {object | undefined} */
  let rollData;
  const evaluate = (/** @type {unknown} */ formula) => {
    if (Number.isFinite(Number(formula ?? 0))) return Number(formula ?? 0);
    rollData ??= actor.getRollData();
    return dnd5e.utils.simplifyBonus(formula, rollData);
  };
  const speeds = (/** @type {(kind: string) => unknown} */ read) =>
    compact(Object.fromEntries(SPEEDS.map((kind) => [kind, evaluate(read(kind)) || null])));
  const stored = actor._source.system.attributes?.movement ?? {};
  const ranges = senses.ranges ?? senses;

  const summoning = itemBehind(actor.flags.dnd5e?.summon?.origin);

  const summary = compact({
    base: speeds((kind) => (stored.speeds ?? stored)[kind] || movement.fromSpecies?.[kind]),
    units: movement.units !== "ft" && movement.units,
    hover: movement.hover,
    ignores: movement.ignoredDifficultTerrain,
    exhaustion: attributes.exhaustion || null,
    legacy: dnd5e.settings.rulesVersion === "legacy",
    immune: traits?.ci?.value,
    sense_ranges: Object.entries(ranges).filter(([, reach]) => typeof reach === "number" && reach > 0),
    sense_units: senses.units !== "ft" && senses.units,
    size: traits?.size,
    cr: details?.cr,
    hp: attributes.hp?.max,
    hp_left: attributes.hp?.value,
    failures: attributes.death?.failure || null,
    type: actor.type !== "npc" && actor.type,
    levels: Object.entries(actor.classes ?? {}).map(([key, item]) => [key, item.system.levels]),
    summon: short(summoning?.system.identifier || summoning?.name),
    features: featuresOf(actor),
    effects: actor.appliedEffects.flatMap((effect) => effectSummary(effect, evaluate)),
    items: activeItems(actor)
      .filter((item) => overrideOf(item)?.owner || knownFeature(item)?.aura)
      .map((item) =>
        compact({
          source: knownFeature(item)?.name || short(item.system.identifier) || item.id,
          name: short(item.name),
          override: overrideOf(item),
        }),
      ),
  });
  // `now` is sent even when empty, which means that every speed is 0.
  return { ...summary, now: speeds((kind) => (movement.speeds ?? movement)[kind]) };
}
