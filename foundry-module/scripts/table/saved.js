/**
 * What a Combat stores, in `flags.mischia.fight`. Each part is a string, because Foundry merges objects.
 * @import { GmView, StatusWrite, View } from "#wire"
 *
 * @typedef {object} Saved
 * @property {number} format
 * @property {string | null} state The service's own; never opened here.
 * @property {string} gm The GM's view, as JSON.
 * @property {string} players The players' view, as JSON.
 * @property {string} owed What the last step had still to do when it was saved, as JSON.
 *
 * @typedef {{posts: Loose[], statuses: StatusWrite[]}} Owed
 */

import { parse } from "#web/json.js";
import { isLive } from "./creatures.js";

const FORMAT = 1;

/**
 * @param {Combat} combat
 * @returns {Partial<Saved>}
 */
const savedIn = (combat) => combat.flags.mischia?.fight ?? {};

/** @param {Combat} combat */
export const isNewer = (combat) => (savedIn(combat).format ?? FORMAT) > FORMAT;

/**
 * Whatever is stored is sent as text, so that the service is the one to say that it is damaged.
 * @param {Combat} combat
 */
export function stateOf(combat) {
  const { state = null } = savedIn(combat);
  return state === null ? null : String(state);
}

/**
 * @param {Combat} combat
 * @param {"gm" | "players"} part
 * @returns {GmView | View | null}
 */
export const savedView = (combat, part) => (isNewer(combat) ? null : parse(savedIn(combat)[part]));

/** @param {Combat} combat */
export const gmViewIn = (combat) => /** @type {GmView | null} */ (savedView(combat, "gm"));

/**
 * @param {Combat} combat
 * @returns {Owed | null}
 */
export const owedBy = (combat) => parse(savedIn(combat).owed);

/**
 * @param {Combat} combat
 * @param {{state: string | null, gm: GmView, players: View, owed: Owed}} step
 */
export async function save(combat, { state, gm, players, owed }) {
  const [was, text] = [savedIn(combat), JSON.stringify];
  const fight = { format: FORMAT, state, gm: text(gm), players: text(players), owed: text(owed) };
  const same = Object.entries(fight).every(([key, value]) => was[/** @type {keyof Saved} */ (key)] === value);
  // Drawing the tracker again would lose an initiative that the GM is typing.
  if (!same) await combat.update({ "flags.mischia.fight": fight }, { render: false });
}

/**
 * Keeps the state in `flags.mischia.aside`, and starts again from nothing.
 * @param {Combat} combat
 */
export const setAside = (combat) =>
  combat.update({ "flags.mischia": { aside: stateOf(combat), fight: { format: FORMAT, state: null } } });

/**
 * The fight as this user may see it, or null if Mischia is not following it.
 * @param {Combat} combat
 */
export const viewOf = (combat) =>
  isLive(combat) ? savedView(combat, game.user.isGM ? "gm" : "players") : null;
