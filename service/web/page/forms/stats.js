/**
 * A creature's stat block in its form: scores and saves, defences, Multiattack and counters.
 * @import { Page } from "../page.js"
 * @import { Draft } from "./gear.js"
 */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { Plus } from "lucide";
import { button } from "../../board/views/parts.js";
import { BYPASSES, DEFENCES, modifier, STATS } from "../../board/views/stats.js";
import declared from "../../declared.json";
import { DAMAGE_TYPES, signed } from "../../words.js";
import { randomId } from "../fight.js";
import { check, checks, input, select, text } from "./dialog.js";
import { remover } from "./gear.js";

const SHARED = ["legendary", "resistance", ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `slot-${n}`), "pact"];
const COUNT = { min: 1, max: 99 };

/** These fields, each with the value at which a file leaves it out. */
export const BLANK_STATS = {
  level: null,
  scores: {},
  saves: {},
  resistances: [],
  immunities: [],
  vulnerabilities: [],
  bypassed_by: [],
  multiattack: [],
  counters: [],
};

/**
 * @param {Page} page
 * @param {Draft} counter
 */
export const counterName = ({ t }, { id, name }) =>
  name || (SHARED.includes(id) ? t(`counter.${id}`) : t("stats.own_counter"));

/**
 * @param {Page} page
 * @param {Draft} draft
 */
export function statsView(page, draft) {
  const { t } = page;
  const types = DAMAGE_TYPES.map((type) => [type, t(`damage.${type}`)]);
  const bypasses = BYPASSES.map((word) => [word, t(`board.stats.${word}`)]);
  return html`<details class="page-item page-stats"><summary>${t("stats")}</summary>
    ${scoresView(page, draft)}
    ${multiattackView(page, draft)}
    ${countersView(page, draft.counters)}
    ${DEFENCES.map((kind) => checks(t(`board.stats.${kind}`), draft, kind, types))}
    ${checks(t("stats.bypassed_by"), draft, "bypassed_by", bypasses)}
  </details>`;
}

/**
 * @param {Page} page
 * @param {Draft} draft
 */
function scoresView({ t }, { scores, saves }) {
  /** @type {(row: string, stat: string) => string} */
  const titled = (row, stat) => `${t(`board.stats.${row}`)}: ${t(`ability.${stat}`)}`;
  /** @param {string} stat */
  const usual = (stat) => (scores[stat] === undefined ? "" : signed(modifier(scores[stat])));
  return html`<div class="page-abilities">
    <span></span>${STATS.map((stat) => html`<span>${t(`ability.${stat}`)}</span>`)}
    <span>${t("board.stats.score")}</span>
    ${STATS.map((stat) => input(scores, stat, { number: { min: 0, max: 99 }, label: titled("score", stat) }))}
    <span>${t("board.stats.save")}</span>
    ${STATS.map((stat) => input(saves, stat, { number: { min: -99, max: 99 }, label: titled("save", stat), hint: usual(stat) }))}
  </div>`;
}

/**
 * @param {Page} page
 * @param {Draft} draft
 */
function multiattackView(page, { multiattack, items }) {
  const { t } = page;
  /** @type {(part: Draft, index: number) => unknown} */
  const partView = (part, index) => {
    const names = new Set(
      [...items.map((/** @type {Draft} */ item) => item.name), part.item].filter(Boolean),
    );
    const choices = [["", t("board.stats.any_attack")], ...[...names].map((name) => [name, name])];
    const others = part.others?.map(
      (/** @type {string} */ name) =>
        html`<span>/ ${name}</span>${remover(page, part.others, /** @type {any} */ (name), name)}`,
    );
    return html`<div class="page-line"><div class="page-columns">
        ${part.dice ? text(t("count"), part, "dice") : text(t("count"), part, "count", { number: COUNT, hint: "1" })}
        ${select(t("attack"), part, "item", choices)}
        ${others?.length ? html`<div class="page-check">${others}</div>` : nothing}
        ${index ? check(t("stats.instead"), part, "instead") : nothing}
      </div>${remover(page, multiattack, part, part.item ?? t("attack"))}</div>`;
  };
  return html`<fieldset><legend class="mb-heading">${t("board.stats.multiattack")}</legend>
    ${repeat(multiattack, (part) => part, partView)}
    ${button(t("stats.add_attack"), () => multiattack.push({ item: items[0]?.name, count: 2 }), { icon: Plus, look: "quiet" })}
  </fieldset>`;
}

/**
 * @param {Page} page
 * @param {Draft[]} counters
 */
function countersView(page, counters) {
  const { t } = page;
  const free = SHARED.filter((id) => !counters.some((counter) => counter.id === id));
  const adding = {
    get kind() {
      return "";
    },
    set kind(kind) {
      const returns = { legendary: "turn", pact: "short" }[kind] ?? "long";
      if (kind) counters.push({ id: kind === "own" ? randomId() : kind, most: 1, returns });
    },
  };
  const returns = declared.returns.map((word) => [word, t(`stats.returns.${word}`)]);
  /** @param {Draft} counter */
  const counterView = (counter) => html`<div class="page-line"><div class="page-columns">
      ${SHARED.includes(counter.id) ? nothing : text(t("name"), counter, "name", { required: true })}
      ${text(SHARED.includes(counter.id) ? counterName(page, counter) : t("stats.most"), counter, "most", { number: { min: 0, max: 999 }, required: true })}
      ${select(t("stats.returns"), counter, "returns", returns)}
      ${counter.returns === "recharge" ? text(t("stats.recharge"), counter, "recharge", { number: { min: 1, max: 6 }, hint: "6" }) : nothing}
    </div>${remover(page, counters, counter, counterName(page, counter))}</div>`;
  return html`<fieldset><legend class="mb-heading">${t("stats.counters")}</legend>
    ${repeat(counters, (counter) => counter, counterView)}
    ${select(t("stats.add_counter"), adding, "kind", [["", ""], ["own", t("stats.own_counter")], ...free.map((id) => [id, t(`counter.${id}`)])])}
  </fieldset>`;
}
