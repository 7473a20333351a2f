/**
 * What each recent use of an item did on dnd5e's side, so that Undo can reverse it. A Combat keeps the receipts in
 * `flags.mischia.receipts`, as JSON. They are part of the saved fight, whose format is in `saved.js`.
 * @import { PlacedTemplate } from "#wire"
 * @import { Label } from "./templates.js"
 *
 * @typedef {object} Source What the user's tab tells of a use.
 * @property {string} item The item's id.
 * @property {string} activity
 * @property {{id: string, name: string}} [replaced] The concentration that it was to end, and on what.
 * @property {Label} [label] For its templates.
 * @property {boolean} [placed] The tab has placed them.
 *
 * @typedef {object} Kept
 * @property {string} id The event's.
 * @property {string} creature
 * @property {string} actor The uuid of the creature's actor at the time.
 * @property {string} name The item's.
 * @property {string | null} [bond] The concentration that it began.
 * @property {string[]} effects The lasting effects that it made.
 * @property {{templates: PlacedTemplate[], turn: string, label?: Label}} [area] Where it fell, and in which turn.
 * @property {boolean} [secret] Its user was hidden, or its card was whispered.
 * @property {Deltas | null} [deltas] What its card said that it had consumed, when that was deleted.
 * @property {{deltas?: Deltas | null, concentration?: object}} [refund] What Undo gave back and ended, for Redo.
 *
 * @typedef {Kept & Partial<Pick<Source, "item" | "activity" | "replaced">>} Receipt
 */
import { parse } from "#web/json.js";
import { gmViewIn } from "./saved.js";

/** More than the steps that the service can undo. */
const RECENT = 30;

/**
 * @param {Combat} combat
 * @returns {Receipt[]}
 */
export function receiptsIn(combat) {
  const stored = parse(combat.flags.mischia?.receipts);
  return Array.isArray(stored) ? stored : [];
}

/**
 * @param {Combat} combat
 * @param {string | null | undefined} event
 */
export const receiptOf = (combat, event) => receiptsIn(combat).find(({ id }) => id === event);

/**
 * The ids of the effects in force.
 * @param {Combat} combat
 */
export const lastingIn = (combat) => gmViewIn(combat)?.effects.map(({ id }) => id) ?? [];

/**
 * The id of the item that made a lasting effect.
 * @param {Combat} combat
 * @param {string} effect
 */
export const makerOf = (combat, effect) =>
  receiptsIn(combat).findLast(({ effects }) => effects.includes(effect))?.item;

/**
 * Adds a receipt, or renews it in its place. An old one stays for as long as an effect that it made.
 * @param {Combat} combat
 * @param {Receipt} receipt
 */
export function keep(combat, receipt) {
  const all = [...new Map([...receiptsIn(combat), receipt].map((each) => [each.id, each])).values()];
  const makers = lastingIn(combat).map((effect) => all.findLast(({ effects }) => effects.includes(effect)));
  const kept = all.filter((each, index) => index >= all.length - RECENT || makers.includes(each));
  return combat.update({ "flags.mischia.receipts": JSON.stringify(kept) }, { render: false });
}
