/**
 * A creature's items and speed changes, as rows of its form. Lengths stay as typed: the service reads them.
 * @import { SpeedChange } from "#wire"
 * @import { Page } from "../page.js"
 * @typedef {Record<string, any>} Draft
 */
import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { Check, Plus, X } from "lucide";
import { figures } from "../../board/figures.js";
import { button } from "../../board/views/parts.js";
import { BYPASSES, STATS } from "../../board/views/stats.js";
import declared from "../../declared.json";
import { check, checks, input, select, text } from "./dialog.js";
import { FACTORS, length, RANGES, withUnit } from "./lengths.js";

const { Ability } = declared;
const DARTS = { min: 1, max: 99 };
const LASTING = ["zone", "aura", "wall", "solid"];

/** @param {string[]} values */
const suggestions = (values) => values.map((value) => html`<option value=${value}></option>`);

/**
 * @param {Page} page
 * @param {Draft[]} list
 * @param {Draft} row
 * @param {string} [name]
 */
export const remover = ({ t }, list, row, name = row.name ?? "") =>
  button(t("board.remove", { name }), () => list.splice(list.indexOf(row), 1), {
    icon: X,
    look: "bare",
  });

/**
 * @param {Page} page
 * @param {Draft[]} changes
 */
export function changesView(page, changes) {
  const { t } = page;
  return html`<fieldset><legend class="mb-heading">${t("speed_changes")}</legend>
    ${repeat(
      changes,
      (change) => change,
      (change) => html`<div class="page-line">
        ${input(change, "name", { required: !change.source, label: t("change_source"), hint: change.source ?? t("change_source") })}
        ${withUnit(t, change, "change", input(change, "change", { required: true, label: t("change_amount"), hint: t("change_hint"), list: "changes" }))}
        ${remover(page, changes, change)}
      </div>`,
    )}
    <datalist id="changes">${suggestions([...t("change_examples").split(", "), ...FACTORS.map((word) => t(`typed.${word}`))])}</datalist>
    ${button(t("add_change"), () => changes.push({}), { icon: Plus, look: "quiet" })}
  </fieldset>`;
}

/**
 * @param {Page} page
 * @param {Draft[]} items
 * @param {unknown} library Where more are picked from.
 * @param {string[][]} counters The ids and names of their owner's.
 */
export function itemsView(page, items, library, counters) {
  const { t } = page;
  return html`<fieldset><legend class="mb-heading">${t("board.items")}</legend>
    ${repeat(
      items,
      (item) => item,
      (item) =>
        html`<div class="page-line">${itemView(page, item, counters)}${remover(page, items, item)}</div>`,
    )}
    ${library}
    <datalist id="ranges">${suggestions(RANGES.map((word) => t(`typed.${word}`)))}</datalist>
    ${button(t("add_item"), () => items.push({}), { icon: Plus, look: "quiet" })}
  </fieldset>`;
}

/**
 * The GM corrects the fields below, and then says so.
 * @param {Page} page
 * @param {Draft} item
 */
function doubtView({ t }, item) {
  const settle = () => Object.assign(item, { doubt: undefined, says: undefined });
  return html`<div role="note">
    ${item.says ? html`<p><q>${item.says}</q></p>` : []}
    <p class="mb-why">${t("doubt_hint")}</p>
    ${button(t("doubt_settle"), settle, { icon: Check, look: "quiet" })}</div>`;
}

/**
 * A spell has an `upcast` only once something is typed here.
 * @param {Page} page
 * @param {Draft} item
 */
function upcastView({ t }, item) {
  const gain = item.upcast ?? {};
  const keep = () => Object.assign(item, { upcast: Object.values(gain).some(Boolean) ? gain : undefined });
  return html`<fieldset @input=${keep}>
    <legend class="mb-heading">${t(item.spell_level ? "item.upcast" : "item.cantrip")}</legend>
    <div class="page-columns">
      ${text(t("damage"), gain, "damage")}${text(t("healing"), gain, "healing")}
      ${text(t("item.darts"), gain, "darts", { number: DARTS })}
    </div>
  </fieldset>`;
}

/** @type {WeakSet<Draft>} Items that began empty or in doubt, and so are shown unfolded. */
const fresh = new WeakSet();

/**
 * @param {Page} page
 * @param {Draft} item
 * @param {string[][]} counters
 */
function itemView(page, item, counters) {
  const { t } = page;
  /** @param {string} group @param {string[]} words */
  const named = (group, words) => words.map((word) => [word, t(`${group}.${word || "none"}`)]);
  if (item.range === undefined || item.doubt) fresh.add(item);
  return html`<details class="page-item" ?open=${fresh.has(item)}>
    <summary>${item.name || item.identifier || t("new_item")} <span class="mb-why">${figures(t, item)}</span>
      ${item.doubt ? html`<strong>${t("doubt")}</strong>` : []}</summary>
    ${item.doubt ? doubtView(page, item) : []}
    <div class="page-columns">
      ${text(t("name"), item, "name", { required: !item.identifier })}
      ${length(t, t("field.range"), item, "range", { required: true, hint: t("length_hint"), list: "ranges" })}
      ${length(t, t("long_range"), item, "long_range")}
      ${select(t("attack"), item, "attack", named("attack", ["", ...Ability.attack.choices]))}
      ${text(t("to_hit"), item, "to_hit", { number: { min: -99, max: 99 } })}
      ${select(t("saving_throw"), item, "save", [["", t("attack.none")], ...named("ability", STATS)])}
      ${text(t("dc"), item, "dc", { number: { min: 1, max: 99 } })}
      ${text(t("damage"), item, "damage")}
      ${text(t("healing"), item, "healing")}
      ${text(t("item.darts"), item, "darts", { number: DARTS })}
      ${text(t("item.temp_hp"), item, "temp_hp")}
      ${text(t("item.max_hp"), item, "max_hp")}
      ${counters.length ? select(t("item.spends"), item, "spends", [["", t("item.nothing")], ...counters]) : []}
      ${counters.length && item.spends ? text(t("item.cost"), item, "cost", { number: { min: 0, max: 999 }, hint: "1" }) : []}
      ${select(t("field.area"), item, "shape", [["", t("no_area")], ...named("terms", Ability.shape.choices)])}
      ${length(t, t("size"), item, "size", { required: Boolean(item.shape) })}
      ${text(t("spell_level"), item, "spell_level", { number: Ability.spell_level })}
      ${text(t("gained_at"), item, "gained_at", { number: Ability.gained_at })}
      ${text(t("field.most"), item, "most", { number: Ability.most })}
    </div>
    <div class="page-checks">${check(t("concentration"), item, "concentration")}${check(t("reaction"), item, "reaction")}</div>
    ${typeof item.spell_level === "number" ? upcastView(page, item) : checks(t("item.bypasses"), item, "bypasses", named("board.stats", BYPASSES))}
    ${checks(t("field.traits"), item, "traits", named("trait", Ability.traits.choices))}
    ${
      LASTING.some((trait) => item.traits?.includes(trait))
        ? checks(t("field.triggers"), item, "triggers", named("trigger", Ability.triggers.choices))
        : []
    }
  </details>`;
}
