/**
 * What an event would do, as the service previews it.
 *
 * @import { Answers, Ask, Exposure, Note, WayAdvice } from "#wire"
 * @import { Event, Host } from "./index.js"
 *
 * @typedef {object} Forecast
 * @property {Event | null} event
 * @property {string[]} [provokes]
 * @property {boolean} [roll]
 * @property {string[] | null} [targets]
 * @property {Note[]} [warnings]
 * @property {Note[]} [edges] What favours an attack.
 * @property {Exposure[]} [exposures]
 * @property {Note} [refusal]
 * @property {Ask} [ask] An aim or a pick that is still open.
 * @property {WayAdvice} [way] How it could be done, when it is refused.
 */
import declared from "../declared.json";

const WARNINGS = /^(stopped_short|free_out_of_turn|stopped_at_guard|cover_)/;

/**
 * It looks past the questions on the way, as if nobody attacked and the roll were made.
 * @param {Host} host
 * @param {"gm" | "players"} part
 * @param {Event} event
 * @returns {Promise<Forecast>}
 */
export async function foresee(host, part, event) {
  /** @type {Answers} */
  const answers = {};
  /** @type {Forecast} */
  const forecast = { event };
  for (;;) {
    const reply = await host.preview(event, answers);
    if (reply?.kind === "refused") return { event, refusal: reply[part].reason };
    if (reply?.kind === "done") {
      const { notes, provokes, rolled, targets, advantage, disadvantage, critical, exposures } = reply[part];
      if (event.type === "drop" && !notes.length) return { event: null }; // It would stay where it is.
      const warnings = [...disadvantage, ...notes.filter(({ code }) => WARNINGS.test(code))];
      return {
        provokes,
        roll: rolled,
        targets,
        warnings,
        edges: [...advantage, ...critical],
        exposures,
        ...forecast,
      };
    }
    const ask = reply?.kind === "question" ? reply[part] : null;
    if (!ask || ask.asks in answers) return forecast;
    if (ask.asks === "roll") [forecast.roll, answers.roll] = [true, declared.Answers.roll.max];
    else if (ask.asks === "attacks")
      [forecast.provokes, answers.attacks] = [ask.choices?.map(({ id }) => id), []];
    else return { event, ask };
  }
}

/** Lets only the newest of overlapping requests through, so that a slow answer never replaces a later one. */
export class Latest {
  #count = 0;

  /**
   * @template T
   * @param {Promise<T>} request
   * @param {(answer: T) => void} then
   */
  async take(request, then) {
    const mine = ++this.#count;
    const answer = await request;
    if (mine === this.#count) then(answer);
  }

  drop() {
    this.#count++;
  }
}
