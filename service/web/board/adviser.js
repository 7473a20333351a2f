/**
 * The adviser's answers about the selected creature, kept fresh.
 *
 * @import { AimsAdvice, Note, NowAdvice, WayAdvice } from "#wire"
 * @import { Gear, Host } from "./index.js"
 * @import { Spot } from "./tools.js"
 *
 * @typedef {Spot & {gear?: string}} Wish To use an item there, or else to get there.
 * @typedef {{obstacle?: boolean, dragging?: string[]}} RollReasons
 */
import declared from "../declared.json";
import { Latest } from "./forecast.js";
import { onWire } from "./tools.js";

export class Adviser {
  /** @type {string | null} */
  actor = null;
  /** @type {Gear[]} */
  gear = [];
  /** What is typed to find an item among many. */
  sought = "";
  /** The level at which the next spell is cast. 0 is its own. */
  level = 0;
  /** @type {Map<string | null, Wish>} Each creature keeps its own, so that a plan goes on in its next turn. */
  #wishes = new Map();
  /** @type {NowAdvice | null} */
  now = null;
  /** @type {WayAdvice | null} */
  way = null;
  /** @type {Note | null} Why there is no `way`. */
  trouble = null;
  /** @type {AimsAdvice | null} */
  aims = null;
  /** @type {RollReasons} Why the creature's next move needs a roll. */
  rollReasons = {};
  #asking = { now: new Latest(), way: new Latest(), aims: new Latest() };
  #host;
  #changed;

  /**
   * @param {Host} host
   * @param {() => void} changed
   */
  constructor(host, changed) {
    this.#host = host;
    this.#changed = changed;
  }

  /** @param {string | null} actor */
  follow(actor) {
    if (actor !== this.actor) {
      this.sought = "";
      this.level = 0;
      this.rollReasons = {};
      this.now = this.way = null;
    }
    this.actor = actor;
    this.gear = actor ? this.#host.items(actor) : [];
    this.want(this.wish);
    if (!actor) return this.#asking.now.drop();
    const items = this.gear.slice(0, declared.Now.items.longest).map(onWire);
    this.#asking.now.take(this.#host.advise({ type: "now", actor, items, ...this.rollReasons }), (advice) => {
      this.now = advice?.kind === "now" ? advice : null;
      this.#changed();
    });
  }

  /** @param {RollReasons} reasons */
  hinder(reasons) {
    this.rollReasons = reasons;
    this.follow(this.actor);
  }

  /** @returns {Wish} */
  get wish() {
    return this.#wishes.get(this.actor) ?? {};
  }

  get wishing() {
    return Boolean(this.wish.creature || this.wish.zone);
  }

  /** A wish that needs no more moves, or cannot be met, ends with the turn. */
  forgetIfMet() {
    if (!this.way?.moves.length) this.#wishes.delete(this.actor);
  }

  get wishedGear() {
    return this.gear.find((gear) => gear.id === this.wish.gear);
  }

  /**
   * The move that is open now and stands for this event.
   * @param {unknown} event
   */
  move(event) {
    const { moves = [], carrying = [] } = this.now ?? {};
    return [...moves, ...carrying].find((move) => JSON.stringify(move.event) === JSON.stringify(event));
  }

  /** @param {Gear} gear */
  reach(gear) {
    return this.now?.items[this.gear.findIndex((other) => other.id === gear.id)];
  }

  /** @param {Wish} wish */
  want(wish) {
    this.#wishes.set(this.actor, wish);
    if (!this.actor || !this.wishing) {
      this.way = this.trouble = null;
      return this.#asking.way.drop();
    }
    this.#asking.way.take(this.askWay(this.actor, this.wishedGear, wish), (advice) => {
      this.way = advice?.kind === "way" ? advice : null;
      this.trouble = advice?.kind === "refused" ? advice.players.reason : null;
      this.#changed();
    });
  }

  /**
   * @param {string} actor
   * @param {Gear | undefined} gear
   * @param {Spot} spot
   */
  askWay(actor, gear, { creature, zone }) {
    const goal = { ...(gear && onWire(gear)), target: creature, zone };
    return this.#host.advise({ type: "way", actor, ...goal, ...this.rollReasons });
  }

  /** @param {Gear | undefined} gear */
  aim(gear) {
    this.aims = null;
    if (!gear || !this.actor) return this.#asking.aims.drop();
    this.#asking.aims.take(
      this.#host.advise({ type: "aims", actor: this.actor, ...onWire(gear) }),
      (advice) => {
        this.aims = advice?.kind === "aims" ? advice : null;
        this.#changed();
      },
    );
  }
}
