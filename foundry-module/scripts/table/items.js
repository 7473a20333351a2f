/**
 * An activity's prepared fields, copied for the service. `ItemSummary` on the wire explains each.
 * @import { ItemSummary } from "#wire"
 */
import declared from "#web/declared.json";
import { overrideOf } from "../settings/override.js";
import { featuresOf } from "./actors.js";
import { compact, pick, short } from "./compact.js";

const bounds = declared.ItemSummary;

/** @param {Item} [item] */
const activitiesOf = (item) =>
  (item?.system.activities?.contents ?? []).toSorted((a, b) => (a.sort ?? 0) - (b.sort ?? 0));

/**
 * The activity that casts a spell, as against its later saves and damage.
 * @param {Item} [spell]
 */
function casting(spell) {
  const listed = activitiesOf(spell);
  return listed.find((each) => each.consumption?.spellSlot !== false) ?? listed[0];
}

/**
 * The activity that does the work: a `cast` or a `forward` only hands over to another.
 * @param {Activity} activity
 */
export function delegate(activity) {
  if (activity.type === "cast") return casting(activity.cachedSpell);
  if (activity.type === "forward") return activity.item.system.activities?.get(activity.activity?.id ?? "");
  return activity;
}

/**
 * The level at which an advancement gave the item to its owner.
 * @param {Item} item
 */
function grantedAt(item) {
  const [granter, id] = item.flags.dnd5e?.advancementOrigin?.split(".") ?? [];
  const advancement = item.actor?.items.get(granter)?.advancement?.byId[id];
  const chosen = Object.entries(advancement?.value?.added ?? {}).find(([, ids]) => ids?.[item.id]);
  return chosen ? Number(chosen[0]) : advancement?.level;
}

/**
 * @param {Item} item
 * @param {Activity} [activity]
 */
function levels(item, activity) {
  if (item.type === "spell") {
    return { level: (activity ?? item).getRollData().item.level, base_level: item._source.system.level };
  }
  const scroll = item.flags.dnd5e?.spellLevel;
  return { level: scroll?.value, base_level: scroll?.base };
}

/**
 * @param {Item} item
 * @param {Activity} [activity]
 */
const weapon = ({ system }, activity) =>
  compact({
    type: system.type?.value,
    ...pick(system.range, "value", "long", "reach", "units"),
    ...pick(system, "properties", "mastery"),
    mastered: Boolean(system.masteryOptions),
    overridden: activity?.range.override || activity?.isRider,
  });

/** @param {Record<string, any>} holder An activity, or the `system` of an item that has none. */
const measures = ({ range, target }) => ({
  range: pick(range, "value", "units"),
  template: target?.template?.type && pick(target.template, "type", "size", "count", "units"),
});

/** @param {Activity} [activity] */
const outline = (activity) => ({
  activity: activity?.id,
  label: short(activity?._source.name),
  kind: activity?.type,
  activation: short(activity?.activation?.type),
  slotless: activity?.consumption?.spellSlot === false,
});

/** @param {Activity} activity */
function others(activity) {
  const listed = activitiesOf(activity.item).slice(0, bounds.others);
  const place = listed.findIndex(({ id }) => id === activity.id);
  const sibling = (/** @type {Activity} */ other, /** @type {number} */ index) =>
    compact({
      ...outline(other),
      ...measures(other),
      area: Boolean(other.target?.template?.type),
      earlier: index < place,
    });
  return listed.map(sibling).filter((_, index) => index !== place);
}

/**
 * The start of its description, unless it is one of dnd5e's own spells, which the service knows.
 * @param {Item} item
 */
function textOf({ type, system, _stats }) {
  if (type === "spell" && _stats?.compendiumSource?.startsWith("Compendium.dnd5e.")) return;
  return system.description?.value?.slice(0, bounds.text).toWellFormed();
}

/**
 * @param {Activity | Item} used
 * @param {{text?: boolean}} [parts] Without its `text`, a list of many items stays small.
 * @returns {ItemSummary}
 */
export function itemSummary(used, { text = true } = {}) {
  const activity = "item" in used ? (delegate(used) ?? used) : undefined;
  const item = activity?.item ?? /** @type {Item} */ (used);
  const { system, actor } = item;
  const { target, duration } = activity ?? system;
  const summary = compact({
    identifier: short(system.identifier),
    source: short(item._stats?.compendiumSource),
    name: short(item.name),
    original: short(item.flags.babele?.originalName),
    text: text && activity && textOf(item),
    type: item.type,
    rules: system.source?.rules,
    ...outline(activity),
    ...measures(activity ?? system),
    spell_range: item.type === "spell" && pick(system.range, "value", "units"),
    affects: pick(target?.affects, "type", "count", "choice"),
    duration: pick(duration, "value", "units"),
    concentration: duration?.concentration,
    // As stored: dnd5e turns a blank into "melee", even for a weapon that also shoots.
    attack: activity?._source.attack?.type?.value,
    weapon: item.type === "weapon" && weapon(item, activity),
    ...levels(item, activity),
    granted: grantedAt(item),
    prerequisite: system.prerequisites?.level,
    requirements: short(system.requirements),
    cr: actor?.system.details?.cr,
    features: actor && featuresOf(actor),
    override: overrideOf(item),
    teleport: activity?.teleport?.override && pick(activity.teleport, "value", "units"),
  });
  // `others` is sent even when empty, which tells the service that it is the only activity.
  return activity ? { ...summary, others: others(activity) } : summary;
}
