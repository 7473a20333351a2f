/**
 * A tool turns creatures and zones picked on the board into an event. The service judges the event.
 *
 * @import { GmReport } from "#wire"
 * @import { Event, Gear } from "./index.js"
 * @import { Picture } from "./picture.js"
 *
 * @typedef {{creature?: string, zone?: string}} Spot One creature or one zone.
 * @typedef {{at: string[], zones: string[], across?: [string, string], loose?: boolean}} Picks
 *
 * @typedef {object} Tool
 * @property {string} kind Names its title and its hint in the board's words.
 * @property {string} name What it acts on or with.
 * @property {("creature" | "zone")[]} takes
 * @property {boolean} many Picks add up until they are confirmed. Otherwise the first one settles it.
 * @property {(picks: Picks) => Event | null} event
 * @property {Picks} picks
 * @property {Picks} [offered] An aim from the panel, which a finger is previewing.
 * @property {boolean} [ready] It can be confirmed with no pick at all.
 * @property {string[]} [among] The only creatures that can be picked.
 * @property {string} [actor] Set when the adviser can show this creature the way to a pick.
 * @property {(picks: Picks) => Tool} [next] The tool that its picks lead to, in place of an event.
 * @property {Gear} [gear]
 * @property {boolean} [includeSelf] Its user opts into an area that starts from them.
 */

/** @type {Picks} */
export const NO_PICKS = { at: [], zones: [] };

/**
 * @param {Spot} spot
 * @returns {Picks}
 */
export const only = ({ creature, zone }) => ({ at: creature ? [creature] : [], zones: zone ? [zone] : [] });

/**
 * @param {string[]} list
 * @param {string | undefined} id
 */
export const toggled = (list, id) =>
  id === undefined ? list : list.includes(id) ? list.filter((other) => other !== id) : [...list, id];

/**
 * What the service needs of an item.
 * @param {Gear} gear
 */
export const onWire = ({ item, dnd5e }) => (dnd5e ? { dnd5e } : { item });

/**
 * @param {string} kind
 * @param {string} name
 * @param {Tool["takes"]} takes
 * @param {Tool["event"]} event
 * @returns {Tool}
 */
const single = (kind, name, takes, event) => ({ kind, name, takes, event, many: false, picks: NO_PICKS });

/**
 * @param {string} kind
 * @param {string} name
 * @param {string[]} at Picked from the start.
 * @param {Tool["event"]} event
 * @returns {Tool}
 */
const several = (kind, name, at, event) => ({
  ...single(kind, name, ["creature"], event),
  many: true,
  picks: { at, zones: [] },
});

/** @type {Record<string, (picture: Picture, actor: string) => Tool>} Tools that start from a creature. */
export const TOOLS = {
  move: (picture, actor) => ({
    ...single("move", picture.name(actor), ["creature", "zone"], ({ at: [target], zones: [zone] }) =>
      target === actor ? null : { type: "drop", actor, target, zone },
    ),
    actor,
  }),
  together: (picture, actor) => ({
    ...several("together", "", [actor], () => null),
    next: ({ at: [first, ...together] }) =>
      single(
        "move",
        picture.names([first, ...together]),
        ["creature", "zone"],
        ({ at: [target], zones: [zone] }) =>
          target === first ? null : { type: "drop", actor: first, target, zone, ...{ together } },
      ),
  }),
  teleport: (picture, actor) =>
    single("teleport", picture.name(actor), ["creature", "zone"], ({ at: [target], zones: [zone] }) =>
      target === actor ? null : { type: "teleport", actor, target, zone },
    ),
  place: (picture, actor) =>
    single("place", picture.name(actor), ["creature", "zone"], ({ at: [beside], zones: [zone] }) =>
      beside === actor ? null : { type: "place", actor, beside, zone },
    ),
  push: (picture, actor) => followUp(picture, { type: "push", actor, targets: [] }),
  pull: (picture, actor) => followUp(picture, { type: "pull", actor, targets: [] }),
  formation: (picture, actor) => gathering("formation", picture, actor),
  merge: (picture, actor) => gathering("merge", picture, actor),
  split: (picture, actor) => gathering("split", picture, actor),
};

/**
 * @param {"formation" | "merge" | "split"} type
 * @param {Picture} picture
 * @param {string} actor
 */
const gathering = (type, picture, actor) =>
  several(type, picture.name(actor), [actor], ({ at }) => (at.length ? { type, creatures: at } : null));

/**
 * Narrows an offered event to those who were hit or failed their save.
 * @param {Picture} picture
 * @param {GmReport["follow_ups"][number]} offer
 * @returns {Tool}
 */
export function followUp(picture, offer) {
  const name = "actor" in offer && offer.actor ? picture.name(offer.actor) : "";
  const living = offer.targets.filter((id) => !picture.dead(id));
  const tool = several(offer.type, name, living, ({ at, zones }) =>
    at.length ? { ...offer, targets: at, ...(zones.length ? { zone: zones.at(-1) } : {}) } : null,
  );
  if (offer.targets.length) tool.among = living;
  if (offer.type === "push" && picture.gm) tool.takes = ["creature", "zone"];
  return tool;
}

/**
 * @param {string} actor
 * @param {Gear} gear
 * @param {boolean} [includeSelf]
 * @returns {Tool}
 */
export const using = (actor, gear, includeSelf = false) => ({
  ...single("use", gear.name, ["creature", "zone"], (picks) => ({
    type: "use",
    actor,
    ...onWire(gear),
    ...picks,
    ...(includeSelf && { include_self: true }),
  })),
  actor,
  gear,
  includeSelf,
});

/** @param {{id: string, name: string, base: string | null}} effect A spell-made zone, or a patch. */
export const shifting = ({ id, name, base }) =>
  base
    ? single("shift", name, ["zone"], ({ zones: [zone] }) => ({ type: "shift", effect: id, zone }))
    : single("shift_patch", name, ["creature"], ({ at: [target] }) => ({
        type: "shift",
        effect: id,
        target,
      }));

/**
 * @param {{id: string, name: string}} wall
 * @returns {Tool}
 */
export const laying = ({ id, name }) => ({
  ...single("lay", name, ["zone"], ({ zones }) =>
    zones.length === 2 ? { type: "shift", effect: id, across: [zones[0], zones[1]] } : null,
  ),
  many: true,
});

/** @param {{id: string, name: string, spared?: string[]}} effect */
export const sparing = ({ id, name, spared = [] }) => ({
  ...several("spare", name, spared, ({ at }) => ({ type: "spare", effect: id, creatures: at })),
  ready: true,
});
