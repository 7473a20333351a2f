/**
 * The form for hit points, as far as it is filled in. The service reads the amounts, and rolls any dice.
 * @import { Note } from "#wire"
 *
 * @typedef {"damage" | "healing" | "temporary" | "raise" | "lower"} Kind
 * @typedef {{target: string, result: string, total?: number}} Check
 * @typedef {{targets: string[], parts?: {amount: number}[], halved?: string[], critical?: boolean}} Hit
 *
 * @typedef {object} Blow An attack or a save for the table to roll: see host/log.py.
 * @property {import("./figures.js").Figures & {name?: string, attack?: string, darts?: number}} item
 * @property {string[]} targets
 * @property {string} [key] Which of the log's it is.
 * @property {string} [user]
 * @property {Kind} [deals]
 * @property {boolean} [used]
 * @property {boolean} [one]
 * @property {boolean} [halves]
 * @property {{text: string, type?: string}[]} [formulas]
 * @property {Record<string, number>} [saves]
 * @property {{creature: string, advantage: boolean, disadvantage: boolean, critical: boolean, bonus: number}[]} [against]
 * @property {{checks?: Check[], hits?: Hit[]}} [rolled]
 *
 * @typedef {object} Row One roll of the dice, for all its `targets`.
 * @property {string[]} targets
 * @property {string[]} halved
 * @property {string[]} amounts One for each of the form's `types`.
 * @property {boolean} critical
 * @property {Check[]} checks
 */

/**
 * The blows of a log's entry, each with its key.
 * @param {import("./index.js").Entry} entry
 * @returns {Blow[]}
 */
export const blowsOf = ({ step, blows = [] }) =>
  blows.map((blow, index) => ({ ...blow, key: `${step}/${index}` }));

export class Dealing {
  /** @type {Note | null} Why it was not taken. */
  fault = null;
  /** Overrules what the rules say of advantage. */
  edge = "";
  knockOut = false;
  #filledFrom = "";

  /** @param {Blow} blow */
  constructor(blow) {
    const { item, targets, one, formulas, deals } = blow;
    const darts = item.darts ?? 1;
    this.blow = blow;
    this.types = formulas?.length ? formulas.map(({ type }) => type ?? "") : [""];
    this.attacks = Boolean(item.attack) || typeof item.to_hit === "number";
    /** Whether each dart or attack has a row of its own. */
    this.apart = deals === "damage" && !one && (darts > 1 || (this.attacks && targets.length > 1));
    const groups = this.apart
      ? Array.from({ length: darts > 1 ? darts : targets.length }, (_, at) => [targets[at % targets.length]])
      : [one ? targets.slice(0, 1) : targets];
    /** @type {Row[]} */
    this.rows = groups.map((targets) => ({
      targets,
      halved: [],
      amounts: this.types.map((_, at) => formulas?.[at]?.text.match(/^\d+$/)?.[0] ?? ""),
      critical: Boolean(this.against(targets[0])?.critical),
      checks: [],
    }));
    this.follow(blow, () => true);
  }

  /** @param {string} id */
  against(id) {
    return this.blow.against?.find(({ creature }) => creature === id);
  }

  /** @returns {Kind[]} The first is the one that Enter presses. */
  get kinds() {
    const { deals } = this.blow;
    return deals === "healing"
      ? ["healing", "temporary"]
      : deals
        ? [deals]
        : ["damage", "healing", "temporary"];
  }

  /** Whether the item has dice that the service could roll. */
  get rollable() {
    const { user, item, formulas = [] } = this.blow;
    const dice = formulas.some(({ text }) => /d\d/i.test(text));
    return Boolean(user) && (dice || typeof (item.to_hit ?? item.dc) === "number");
  }

  /**
   * Takes up what has been rolled since, and drops those who have gone.
   * @param {Blow} blow As the log has it now.
   * @param {(id: string) => boolean} isThere
   * @returns Whether a new roll has filled it in.
   */
  follow({ rolled }, isThere) {
    this.blow.targets = this.blow.targets.filter(isThere);
    for (const row of this.rows) row.targets = row.targets.filter(isThere);
    const text = JSON.stringify(rolled ?? "");
    const fresh = rolled && text !== this.#filledFrom;
    this.#filledFrom = text;
    if (fresh) this.#fill(rolled.checks ?? [], [...(rolled.hits ?? [])]);
    return Boolean(fresh);
  }

  /**
   * @param {Check[]} checks
   * @param {Hit[]} hits In the order of the rows, without those that missed.
   */
  #fill(checks, hits) {
    for (const [at, row] of this.rows.entries()) {
      row.checks = this.apart ? checks.slice(at, at + 1) : checks;
      const hit = row.checks[0]?.result === "miss" ? undefined : hits.shift();
      row.amounts = this.types.map((_, part) => String(hit?.parts?.[part]?.amount ?? ""));
      if (hit)
        Object.assign(row, {
          targets: hit.targets,
          halved: hit.halved ?? [],
          critical: Boolean(hit.critical),
        });
    }
  }

  /** The step that rolls it. A second roll is again for all who made a save in the first. */
  roll() {
    const { user: actor, item } = this.blow;
    const targets = this.rows.flatMap(({ targets, checks }) =>
      this.attacks || this.apart
        ? targets
        : [...new Set([...targets, ...checks.map(({ target }) => target)])],
    );
    return { do: "roll_blow", actor, name: item.name ?? "", targets, edge: this.edge || null };
  }

  /** The rows that have someone to strike, and an amount. */
  get filled() {
    return this.rows.filter(({ targets, amounts }) => targets.length && amounts.some((text) => text.trim()));
  }

  /**
   * The step that deals it.
   * @param {Kind} kind
   * @param {Row[]} [rows] With none, it missed.
   */
  deal(kind, rows = this.filled) {
    const { user, item } = this.blow;
    return {
      do: "deal",
      kind,
      ...(user && { actor: user, name: item.name ?? "" }),
      knock_out: this.knockOut,
      rows: rows.map(({ targets, halved, amounts, critical }) => ({
        targets,
        critical,
        halved: halved.filter((id) => targets.includes(id)),
        formulas: amounts.flatMap((text, at) => (text.trim() ? { text, type: this.types[at] || null } : [])),
      })),
    };
  }
}
