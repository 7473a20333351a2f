/**
 * Lengths in a form: always with their unit, which is the language's unless another is typed.
 * @import { Translate } from "../../words.js"
 * @import { Draft } from "./gear.js"
 */
import { html } from "lit-html";
import declared from "../../declared.json";
import { input } from "./dialog.js";

const LENGTHS = ["range", "long_range", "size", "speed", "top_speed"];
/** The words that may be typed for a range, and for a change of speed. */
export const RANGES = ["self", "touch"];
export const FACTORS = ["half", "double", "zero"];

/**
 * In feet, if metres would not give the same length back.
 * @param {Translate} t
 * @param {number} feet
 */
function written(t, feet) {
  const metres = +(feet * declared.metres_a_foot).toFixed(2);
  const exact = +(metres / declared.metres_a_foot).toFixed(4) === feet;
  return exact ? t("length", { feet }) : `${feet} ft`;
}

/**
 * A copy of a creature or an item, with its lengths and speed changes as a person would type them.
 * @param {Translate} t
 * @param {Draft} record
 * @returns {Draft}
 */
export function typed(t, record) {
  const copy = structuredClone(record);
  for (const key of LENGTHS) if (typeof copy[key] === "number") copy[key] = written(t, copy[key]);
  for (const [sense, feet] of Object.entries(copy.senses ?? {})) copy.senses[sense] = written(t, feet);
  if (RANGES.includes(copy.range)) copy.range = t(`typed.${copy.range}`);
  if (copy.items) copy.items = copy.items.map((/** @type {Draft} */ item) => typed(t, item));
  if (copy.changes)
    copy.changes = copy.changes.map((/** @type {Draft} */ { feet, factor, ...rest }) =>
      feet
        ? { ...rest, factor, change: `${feet > 0 ? "+" : ""}${written(t, feet)}` }
        : { ...rest, change: factor && t(`typed.${factor}`) },
    );
  return copy;
}

/**
 * Gives a bare number its unit, once it has been typed.
 * @param {Translate} t
 * @param {Draft} draft
 * @param {string} key
 * @param {unknown} field
 */
export function withUnit(t, draft, key, field) {
  const complete = () => {
    if (/^[+\-−]?\s*[\d.,]+$/.test(draft[key]?.trim() ?? ""))
      draft[key] = `${draft[key].trim()} ${t("unit")}`;
  };
  return html`<span class="page-length" @change=${complete}>${field}</span>`;
}

/**
 * @param {Translate} t
 * @param {string} label
 * @param {Parameters<typeof input>} field
 */
export const length = (t, label, ...field) =>
  html`<label class="mb-label">${label}${withUnit(t, field[0], field[1], input(...field))}</label>`;
