/**
 * The open fight: changes it one thing at a time, keeps it, takes things back and puts them back.
 *
 * @import { Scene } from "../board/index.js"
 * @import { Link } from "../client/index.js"
 * @import { Fight, Moment, Step } from "./fight.js"
 */
import pLimit from "p-limit";
import { edited, momentOf, rewound } from "./fight.js";
import { Keeper } from "./keeper.js";

const REMEMBERED = 100;

/** @param {string} step A change that is no step of the scenario, and so has no name from the service. */
const plainly = (step) => ({ label: { code: "step_plain", values: { step } } });

export class Session {
  /** @type {Moment | null} */
  moment = null;
  keeper = new Keeper();
  /** @type {Moment[]} */
  #past = [];
  /** @type {Moment[]} Those that were undone, the latest last. */
  #future = [];
  /** @type {NonNullable<Scene["retraced"]>} */
  retraced = [];
  #inTurn = pLimit(1);
  #link;
  #changed;

  /**
   * @param {() => Link} link
   * @param {(overwritten: boolean) => void} changed Told whether another tab has overwritten this one's last change.
   */
  constructor(link, changed) {
    this.#link = link;
    this.#changed = changed;
  }

  get fight() {
    return /** @type {Moment} */ (this.moment).fight;
  }

  get history() {
    return { undo: this.moment?.undo, redo: this.#future.at(-1)?.undo };
  }

  /** @param {Moment} moment */
  #become(moment) {
    this.moment = moment;
    this.keeper.save(moment.fight);
    this.#changed(false);
  }

  /** @param {Moment} moment */
  #advance(moment) {
    if (this.moment) this.#past = [...this.#past, this.moment].slice(-REMEMBERED);
    [this.#future, this.retraced] = [[], []];
    this.#become(moment);
  }

  /**
   * Goes on with a fight from storage.
   * @param {Fight} fight
   */
  resume(fight) {
    return this.#inTurn(() => this.#resume(fight));
  }

  /** @param {Fight} stored */
  async #resume({ stamps, ...fight }) {
    const moment = await momentOf(this.#link(), fight);
    [this.#past, this.#future, this.retraced] = [[], [], []];
    if (!Array.isArray(stamps)) return this.#become(moment);
    this.moment = moment;
    this.#changed(this.keeper.follow(stamps));
  }

  /** Goes on with what another tab has stored, if one has. */
  async catchUp() {
    await this.#inTurn(() => this.#catchUp());
  }

  async #catchUp() {
    const news = this.keeper.news();
    if (news) await this.#resume(news);
    return Boolean(news);
  }

  /**
   * Puts another fight in the place of this one. Undo brings this one back.
   * @param {Fight} fight
   */
  replace(fight) {
    const undo = plainly("other_fight");
    return this.#inTurn(async () => this.#advance({ ...(await momentOf(this.#link(), fight)), undo }));
  }

  /**
   * Plays steps, all or none, as one thing to undo.
   * @param {Step[]} steps
   * @returns The question or the refusal that stopped them, if one did.
   */
  edit(...steps) {
    return this.annotate(null, ...steps);
  }

  /**
   * The same, and also changes the fight's title, which is no step.
   * @param {((fight: Fight) => Partial<Fight>) | null} change
   * @param {Step[]} steps
   */
  annotate(change, ...steps) {
    return this.#inTurn(async () => {
      let result;
      do result = await edited(this.#link(), this.fight, steps);
      while (await this.#catchUp());
      if ("kind" in result) return result;
      if (change) result.fight = { ...result.fight, ...change(result.fight) };
      if (change && !steps.length) result.undo = plainly("title");
      if (change || result.fight.scenario !== this.fight.scenario) this.#advance(result);
      return null;
    });
  }

  undo() {
    return this.#inTurn(async () => {
      const { moment } = this;
      if (!moment?.undo) return;
      const before =
        this.#past.pop() ?? (await momentOf(this.#link(), await rewound(this.#link(), this.fight)));
      this.#future.push(moment);
      this.retraced.push({ way: "undo", step: moment.undo });
      this.#become(before);
    });
  }

  redo() {
    return this.#inTurn(() => {
      const next = this.#future.pop();
      if (!next?.undo || !this.moment) return;
      this.#past.push(this.moment);
      this.retraced.push({ way: "redo", step: next.undo });
      this.#become(next);
    });
  }
}
