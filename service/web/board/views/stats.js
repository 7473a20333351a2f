/**
 * A creature's stat block, for the GM: what is needed at each turn in sight, and the rest folded away.
 * @import { Board } from "../board.js"
 * @import { Translate } from "../../words.js"
 *
 * @typedef {{item?: string, count?: number, others?: string[], instead?: boolean, dice?: string}} Attacks
 *
 * @typedef {object} Stats See host/members.py.
 * @property {string | null} [size]
 * @property {number | null} [level]
 * @property {number | null} [cr]
 * @property {Record<string, number>} [senses]
 * @property {Record<string, number>} [scores]
 * @property {Record<string, number>} [saves]
 * @property {string[]} [resistances]
 * @property {string[]} [immunities]
 * @property {string[]} [vulnerabilities]
 * @property {string[]} [bypassed_by]
 * @property {Attacks[]} [multiattack]
 */
import { html, nothing } from "lit-html";
import declared from "../../declared.json";
import { signed } from "../../words.js";

export const STATS = declared.stats;
export const BYPASSES = declared.bypasses;
export const DEFENCES = /** @type {const} */ (["resistances", "immunities", "vulnerabilities"]);

/** @type {Record<number, string>} */
const FRACTIONS = { 0.125: "1/8", 0.25: "1/4", 0.5: "1/2" };

/** @param {number} score */
export const modifier = (score) => Math.floor((score - 10) / 2);

/**
 * "Bite + 2 × Claw, or 3 × Tail spike"
 * @param {Translate} t
 * @param {Attacks[]} parts
 */
function routine(t, parts) {
  const worded = parts.map(({ item, count = 1, others = [], instead, dice }, index) => {
    const what = [item || t("stats.any_attack"), ...others].join("/");
    const joint = index === 0 ? "" : instead ? t("stats.or") : " + ";
    return `${joint}${dice || count > 1 ? `${dice || count}\u00a0×\u00a0` : ""}${what}`;
  });
  return worded.join("");
}

/**
 * @param {Translate} t
 * @param {Stats} stats
 * @param {(typeof DEFENCES)[number]} kind
 */
function defence(t, stats, kind) {
  const types = stats[kind] ?? [];
  const bypasses = kind === "vulnerabilities" ? [] : (stats.bypassed_by ?? []);
  const partly = bypasses.length ? types.filter((type) => declared.physical.includes(type)) : [];
  /** @param {string[]} some */
  const listed = (some) => some.map((type) => t(`page.damage.${type}`)).join(", ");
  const unless = bypasses.map((word) => t(`stats.${word}`)).join("/");
  return [
    listed(types.filter((type) => !partly.includes(type))),
    partly.length && t("stats.unless", { types: listed(partly), unless }),
  ]
    .filter(Boolean)
    .join("; ");
}

/**
 * @param {Translate} t
 * @param {Stats} stats
 */
function scoresView(t, { scores = {}, saves = {} }) {
  if (!STATS.some((stat) => stat in scores || stat in saves)) return nothing;
  /** @param {string} stat */
  const save = (stat) =>
    stat in saves || stat in scores ? signed(saves[stat] ?? modifier(scores[stat])) : "–";
  return html`<table>
    <tr><td></td>${STATS.map((stat) => html`<th scope="col">${t(`ability.${stat}`)}</th>`)}</tr>
    <tr><th scope="row">${t("stats.score")}</th>${STATS.map((stat) => html`<td>${scores[stat] ?? "–"}</td>`)}</tr>
    <tr><th scope="row">${t("stats.save")}</th>
      ${STATS.map((stat) => html`<td>${stat in saves ? html`<strong>${save(stat)}</strong>` : save(stat)}</td>`)}</tr>
  </table>`;
}

/** @param {[string, string][]} rows Labels and their texts. Those with no text are left out. */
const lines = (rows) =>
  rows.flatMap(([label, text]) => (text ? html`<p><span class="mb-quiet">${label}</span> ${text}</p>` : []));

/**
 * @param {Board} board
 * @param {string} id
 */
export function statsView({ picture }, id) {
  const { t } = picture;
  /** @type {Stats} */
  const stats = (picture.gm && picture.face(id).tally) || {};
  const { size, level, cr, senses = {}, multiattack = [] } = stats;
  const sensed = Object.entries(senses).map(
    ([sense, feet]) => `${t(`creature_trait.${sense}`)} ${t("page.length", { feet })}`,
  );
  const rank =
    typeof cr === "number"
      ? t("page.library.cr", { cr: FRACTIONS[cr] ?? cr })
      : level && t("page.library.level", { level });
  const kind = [size && t(`size.${size}`), rank].filter(Boolean);
  const scores = scoresView(t, stats);
  const folded = lines([
    ...DEFENCES.map(
      (kind) => /** @type {[string, string]} */ ([t(`stats.${kind}`), defence(t, stats, kind)]),
    ),
    [t("stats.senses"), sensed.join(", ")],
  ]);
  const attacks = lines([[t("stats.multiattack"), routine(t, multiattack)]]);
  if (scores === nothing && !(folded.length || attacks.length || kind.length)) return nothing;
  return html`<div class="mb-stats">
    <details class="mb-more"><summary>${[t("stats"), ...kind].join(" · ")}</summary>${scores}${folded}</details>
    ${attacks}
  </div>`;
}
