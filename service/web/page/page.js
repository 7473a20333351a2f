/**
 * The GM's window: joins the link, the campaign and the board.
 * @import { Command, GmScene, Step } from "./fight.js"
 * @import { Settings } from "./storage.js"
 */
import { render } from "lit-html";
import { createBoard } from "../board/index.js";
import { keyInLink, Link, LinkError } from "../client/index.js";
import { explain } from "../words.js";
import { barView } from "./bar.js";
import { Trouble, Unreadable } from "./fight.js";
import { acceptDrops } from "./files.js";
import { hostOf } from "./host.js";
import { applyLook, lookOf, part, wordsIn } from "./look.js";
import { openFiles, takeOver } from "./opening.js";
import { gmScene } from "./scenes.js";
import { Session } from "./session.js";
import { loadSettings, saveSettings } from "./storage.js";

const RETRY_MS = 3000;

/** It sends the event `scene` whenever the service has sent a new one. */
export class Page extends EventTarget {
  settings = loadSettings();
  /** @type {{text: string, bad: boolean} | null} */
  notice = null;
  /** Why the campaign cannot be shown, if it cannot. */
  trouble = "";
  session = new Session(this);
  link = this.#connect();
  #board = createBoard(part("board"), hostOf(this));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  get look() {
    return lookOf(this.settings);
  }

  get t() {
    return wordsIn(this.look.language);
  }

  start() {
    addEventListener("hashchange", () => keyInLink(location.href) && this.useKey(keyInLink(location.href)));
    addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
      const typing =
        document.querySelector("dialog[open]") ||
        (target instanceof HTMLInputElement && target.type !== "checkbox" && target.value);
      if (typing || !(ctrlKey || metaKey)) return;
      if (key.toLowerCase() === "z") this.#board[shiftKey ? "redo" : "undo"]();
      else if (key.toLowerCase() === "y" && ctrlKey) this.#board.redo();
    });
    acceptDrops((files, zone) => openFiles(this, files, zone));
    this.draw();
  }

  /** @param {string} [key] */
  #connect(key = keyInLink(location.href) || this.settings.key || "") {
    // The address bar may be on a shared screen.
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    this.keyGiven = Boolean(key);
    const link = new Link({ address: new URL(".", location.href).href, key, wary: true });
    link.onStatus((status) => {
      if (status === "closed") return;
      if (status !== "ok") return this.draw();
      this.set({ key });
      this.#arrive();
    });
    link.onView((view) => this.#see(view));
    return link;
  }

  /** @param {string} key */
  useKey(key) {
    this.link.close();
    this.link = this.#connect(key);
    this.draw();
  }

  /** It keeps trying, since a full disk or a damaged file may be mended while the page is open. */
  async #arrive() {
    clearTimeout(this.#retry);
    try {
      await takeOver(this).catch((error) => {
        if (error instanceof Trouble && !this.settings.campaign) throw error;
        this.tell(this.why(error), true);
      });
      await this.watch(this.settings.campaign);
    } catch (error) {
      if (!this.link.connected) return;
      this.trouble = this.why(error);
      this.#retry = setTimeout(() => this.#arrive(), RETRY_MS);
      this.draw();
    }
  }

  /**
   * Shows a campaign from now on. Without one that exists, the latest.
   * @param {string | undefined} campaign
   */
  async watch(campaign) {
    this.settings.campaign = campaign;
    this.set({ campaign: await this.session.ask({ type: "watch" }) });
  }

  /** @param {GmScene | {kind: "gone"} | {kind: "trouble", message: string}} view */
  #see(view) {
    if (view.kind === "gone") return void this.#arrive();
    const before = this.session.shown;
    this.trouble = view.kind === "trouble" ? view.message : "";
    if (view.kind === "trouble") return this.draw();
    if (view.fight !== before?.fight) this.#board.destroy(); // No plan or open tool outlasts its fight.
    this.settings.campaign = view.campaign;
    this.session.shown = view;
    this.draw();
    this.dispatchEvent(new Event("scene"));
    const waited = (before?.asked ?? []).map(({ seat }) => seat);
    if (waited.some((seat) => !view.asked.some((asked) => asked.seat === seat))) this.#board.withdraw();
    const news = view.asked.find(({ seat }) => !waited.includes(seat));
    if (news && this.#board.idle() && !document.querySelector("dialog[open]")) this.hear(news);
  }

  /**
   * Puts to the GM the question that a player's step has raised.
   * @param {GmScene["asked"][0]} asked
   */
  hear({ seat, step: { do: type, ...fields } }) {
    this.#board.send(/** @type {any} */ ({ type, ...fields }), { seat });
  }

  draw() {
    const { shown } = this.session;
    applyLook(this.look, shown?.title);
    render(barView(this), part("bar"));
    if (!shown) return;
    this.#board.show({ ...gmScene(shown, this.look), paused: !this.link.connected || Boolean(this.trouble) });
    Object.assign(part("board").dataset, { stamp: shown.stamp, fight: shown.fight });
  }

  /** @param {Settings} change */
  set(change) {
    this.settings = { ...this.settings, ...change };
    saveSettings(change);
    this.draw();
  }

  /**
   * An example that nobody has touched changes language too.
   * @param {string} language
   */
  speak(language) {
    this.notice = null;
    this.set({ language });
    if (this.session.shown && this.link.connected)
      this.change({ type: "begin", what: "example", quietly: true });
  }

  /**
   * @param {string | null} text
   * @param {boolean} [bad]
   */
  tell(text, bad = false) {
    this.notice = text ? { text, bad } : null;
    render(barView(this), part("bar"));
  }

  /** @param {unknown} error */
  why(error) {
    if (error instanceof LinkError) return explain(error.cause, this.look.language);
    if (error instanceof Trouble) return error.message;
    if (error instanceof Unreadable) return this.t("unreadable", { cause: error.message });
    throw error;
  }

  /**
   * Says why, if the work fails. That the link is down already stands in the bar.
   * @template T
   * @param {Promise<T>} work
   * @returns {Promise<T | null>}
   */
  async attempt(work) {
    try {
      return await work;
    } catch (error) {
      const text = this.why(error);
      if (this.link.connected) this.tell(text, true);
      return null;
    }
  }

  /** @param {Command} command */
  change(command) {
    return this.attempt(this.session.change(command));
  }

  /** @param {Step} step */
  play(step) {
    return this.attempt(this.session.edit(step));
  }
}
