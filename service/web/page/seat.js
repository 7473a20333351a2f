/**
 * A player's phone, or a shared screen. It has no key, and is sent only what players may know.
 *
 * @import { Host } from "../board/index.js"
 * @import { Command, Member } from "./fight.js"
 * @import { Shown } from "./scenes.js"
 *
 * @typedef {object} PlayerScene See campaign/views.py.
 * @property {"player"} kind
 * @property {Shown} scene
 * @property {string | null} hero
 * @property {Member["items"]} items
 * @property {import("./fight.js").Castings} castings
 * @property {string[]} free
 * @property {boolean} view_only
 * @property {boolean} waiting
 */
import { html, nothing, render } from "lit-html";
import { Eye, Heart, Hourglass, Swords, TriangleAlert, Unplug, UserRound, UsersRound } from "lucide";
import { createBoard } from "../board/index.js";
import { button, tag } from "../board/views/parts.js";
import { Link, LinkError } from "../client/index.js";
import { askingFirst, call, insist, randomId } from "./fight.js";
import { d20 } from "./forms/initiative.js";
import { applyLook, lookOf, part, wordsIn } from "./look.js";
import { gearOf, playersScene } from "./scenes.js";
import { loadSettings, saveSettings } from "./storage.js";

export const inviteInLink = () => new URLSearchParams(location.hash.slice(1)).get("join") ?? "";

export class Seat {
  /** @type {PlayerScene | null} */
  #shown = null;
  #gone = false;
  #failure = "";
  /** With `?players` it is a shared screen, on which nobody picks a hero. */
  #watching = new URLSearchParams(location.search).has("players");
  #look = lookOf(loadSettings());
  #t = wordsIn(this.#look.language);
  #board = createBoard(part("board"), this.#host());
  #link;

  /** @param {string} invite */
  constructor(invite) {
    const device = (!this.#watching && loadSettings().device) || randomId();
    if (!this.#watching) saveSettings({ device });
    this.#link = new Link({
      address: new URL(".", location.href).href,
      auth: { invite, device },
      wary: true,
    });
  }

  start() {
    applyLook(this.#look, this.#t("players.title"));
    this.#link.onStatus(() => this.#draw());
    this.#link.onView((view) => {
      const had = this.#myTurn;
      this.#gone = view.kind === "gone";
      this.#failure = view.kind === "trouble" ? this.#t("seat.trouble") : "";
      if (view.kind === "player") this.#shown = view;
      if (this.#myTurn && !had && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
      this.#draw();
    });
    this.#draw();
  }

  get #myTurn() {
    return Boolean(this.#shown?.hero && this.#shown.hero === this.#shown.scene.view.turn);
  }

  /** @returns {Host} */
  #host() {
    /** @param {Command} command */
    const ask = (command) =>
      call(this.#link, "seat", { command }).then(
        (reply) => reply.value ?? null,
        () => null,
      );
    return {
      send: (event, { answers }) =>
        this.#change({ type: "act", event: { ...event, ...askingFirst(event.type) }, answers }),
      preview: (event, answers) => ask({ type: "act", event, answers, preview: true }),
      advise: (query) => ask({ type: "advise", query }),
      items: () => gearOf(this.#shown?.items, this.#shown?.castings),
      roll: d20,
    };
  }

  /** @param {Command} command */
  async #change(command) {
    this.#failure = "";
    try {
      return (await insist(this.#link, "seat", { command })).value ?? null;
    } catch (error) {
      this.#failure =
        error instanceof LinkError ? this.#t("seat.unsure") : /** @type {Error} */ (error).message;
      return null;
    } finally {
      this.#drawBar();
    }
  }

  get #shutOut() {
    return this.#gone || this.#link.status === "wrong_key";
  }

  #draw() {
    const shown = this.#shown;
    this.#drawBar();
    if (this.#shutOut || !shown) return this.#board.destroy();
    const mine = shown.view_only ? null : shown.hero;
    this.#board.show({ ...playersScene(shown.scene, mine, this.#look), paused: !this.#link.connected });
  }

  #drawBar() {
    const t = this.#t;
    /** @type {(drawing: typeof Unplug, text: string) => unknown} */
    const bad = (drawing, text) => html`<p class="page-notice" data-bad>${tag(drawing, text)}</p>`;
    const away = ["down", "versions_apart"].includes(this.#link.status);
    render(
      this.#shutOut
        ? html`<div role="alert">${bad(Unplug, t("seat.shut_out"))}</div>`
        : html`${this.#heroView()}<div role="alert">
            ${away ? bad(Unplug, t(this.#link.status === "down" ? "seat.away" : "reload")) : nothing}
            ${this.#failure ? bad(TriangleAlert, this.#failure) : nothing}
          </div>`,
      part("bar"),
    );
  }

  #heroView() {
    const [t, shown] = [this.#t, this.#shown];
    if (!shown || this.#watching) return nothing;
    /** @param {string} id */
    const name = (id) => shown.scene.creatures.find((face) => face.id === id)?.name ?? "";
    /** @param {string | null} creature */
    const pick = (creature) => () => this.#change({ type: "pick", creature });
    if (!shown.hero) {
      const watch = () => {
        this.#watching = true;
        this.#drawBar();
      };
      return html`<div class="page-seat" role="group" aria-label=${t("seat.pick")}>
        <strong>${t(shown.free.length ? "seat.pick" : "seat.nobody_free")}</strong>
        ${shown.free.map((id) => button(name(id), pick(id), { icon: UserRound }))}
        ${button(t("seat.watch"), watch, { icon: Eye, look: "quiet" })}
      </div>`;
    }
    const [drawing, text] = shown.waiting
      ? [Hourglass, t("seat.waiting")]
      : this.#myTurn
        ? [Swords, t("seat.your_turn", { name: name(shown.hero) })]
        : [shown.view_only ? Eye : UserRound, name(shown.hero)];
    const { hp, most, temporary } =
      shown.scene.creatures.find((face) => face.id === shown.hero)?.health ?? {};
    return html`<div class="page-seat" ?data-turn=${this.#myTurn}>
      <strong role="status">${tag(drawing, text)}</strong>
      ${most ? tag(Heart, `${hp}/${most}${temporary ? ` +${temporary}` : ""}`) : nothing}
      ${button(t("seat.change"), pick(null), { icon: UsersRound, look: "bare" })}
    </div>`;
  }
}
