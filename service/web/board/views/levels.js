/**
 * Choosing the level at which a spell is cast. The host has worked out what it does at each.
 * @import { Board } from "../board.js"
 * @import { Gear } from "../index.js"
 */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { valueIn } from "./parts.js";

/** @param {Gear} gear */
const levelOf = (gear) => gear.item?.spell_level ?? 0;

/**
 * As near to a level as it can be cast. Anything that is no spell stays as it is.
 * @param {Gear} gear
 * @param {number} level
 * @returns {Gear}
 */
export const atLevel = (gear, level) => gear.higher?.findLast((each) => levelOf(each) <= level) ?? gear;

/**
 * @param {Board} board
 * @param {Gear[]} spells
 * @param {number} chosen
 * @param {(level: number) => unknown} choose 0 is each spell's own.
 */
export function levelView({ picture: { t } }, spells, chosen, choose) {
  const levels = [...new Set(spells.flatMap((gear) => gear.higher?.map(levelOf) ?? []))].sort();
  if (!levels.length) return nothing;
  const own = spells.length === 1 ? levelOf(spells[0]) : t("lowest_level");
  return html`<label class="mb-inline mb-quiet mb-level">${t("cast_at")}
    <select class="mb-input" @change=${(/** @type {Event} */ event) => choose(Number(valueIn(event)))}>
      <option value="0" .selected=${live(!levels.includes(chosen))}>${own}</option>
      ${levels.map((level) => html`<option value=${level} .selected=${live(level === chosen)}>${level}</option>`)}
    </select>
  </label>`;
}
