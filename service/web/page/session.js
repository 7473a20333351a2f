/**
 * The campaign that this tab shows, and the GM's commands on it.
 *
 * @import { Command, GmScene, Step } from "./fight.js"
 * @import { Page } from "./page.js"
 */
import pLimit from "p-limit";
import { call, insist, Trouble } from "./fight.js";

export class Session {
  /** @type {GmScene | null} The last that the service sent. */
  shown = null;
  #inTurn = pLimit(1);
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  /** For what can only be reached once the board is shown. */
  get scene() {
    return /** @type {GmScene} */ (this.shown);
  }

  /** @param {Command} command */
  #request(command) {
    return { campaign: this.#page.settings.campaign, command };
  }

  /** @param {any} reply */
  #there(reply) {
    if (reply.kind === "gone") throw new Trouble(this.#page.t("cause.gone"));
    return reply;
  }

  /**
   * What a command that changes nothing has found, or the rules' reply.
   * @param {Command} command
   */
  async ask(command) {
    const reply = this.#there(await call(this.#page.link, "campaign", this.#request(command)));
    return reply.kind === "found" ? reply.value : reply;
  }

  /**
   * The new scene has arrived when this ends. What the service has to say of it takes the last notice's place.
   * @param {Command} command
   * @returns `ok`, or the question or the refusal that stopped it.
   */
  change(command) {
    const request = this.#request(command);
    return this.#inTurn(async () => {
      const reply = this.#there(await insist(this.#page.link, "campaign", request));
      const { told = [], problems = [] } = reply;
      if (reply.kind === "ok") this.#page.tell([...told, ...problems].join(" "), problems.length > 0);
      return reply;
    });
  }

  /**
   * Plays steps, all or none, as one thing to undo.
   * @param {Step[]} steps
   */
  edit(...steps) {
    return this.change({ type: "play", fight: this.scene.fight, steps });
  }
}
