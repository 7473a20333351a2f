/**
 * The GM's window: joins the link, the fight, its storage and the boards.
 * @import { Fight, Step } from "./fight.js"
 * @import { Look } from "./scenes.js"
 * @import { Settings } from "./storage.js"
 */
import { render } from "lit-html";
import { createBoard } from "../board/index.js";
import { keyInLink, Link, LinkError } from "../client/index.js";
import { explain } from "../words.js";
import { barView } from "./bar.js";
import { exampleScenario } from "./example.js";
import { replay, Unreadable } from "./fight.js";
import { acceptDrops } from "./files.js";
import { hostOf } from "./host.js";
import { applyLook, browserLanguage, part, wordsIn } from "./look.js";
import { begin, openFiles } from "./opening.js";
import { broadcaster } from "./players.js";
import { gmScene, playersScene } from "./scenes.js";
import { Session } from "./session.js";
import { fightShelf, settingsShelf } from "./storage.js";

export class Page {
  /** @type {Settings} */
  settings = settingsShelf.load() ?? {};
  /** @type {{text: string, bad: boolean} | null} */
  notice = null;
  session = new Session(
    () => this.link,
    (overwritten) => this.#changed(overwritten),
  );
  link = this.#connect();
  #board = createBoard(part("board"), hostOf(this));
  #broadcast = broadcaster(() => this.session.moment && playersScene(this.session.moment, this.look));

  /** Whether the browser is keeping the fight. */
  get kept() {
    return this.session.keeper.kept;
  }

  /** @returns {Look} */
  get look() {
    return { language: this.settings.language ?? browserLanguage(), theme: this.settings.theme ?? "auto" };
  }

  get t() {
    return wordsIn(this.look.language);
  }

  start() {
    addEventListener("hashchange", () => keyInLink(location.href) && this.useKey(keyInLink(location.href)));
    addEventListener("storage", ({ key }) => {
      if (key === fightShelf.name && this.link.connected) this.attempt(this.session.catchUp());
    });
    addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
      const typing =
        document.querySelector("dialog[open]") || (target instanceof HTMLInputElement && target.value);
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
    const link = new Link({ address: new URL(".", location.href).href, key });
    link.onStatus((status) => {
      if (status === "closed") return;
      if (status !== "ok") return this.draw();
      this.set({ key });
      this.attempt(this.session.moment ? this.session.catchUp() : this.#restore());
    });
    return link;
  }

  /** @param {string} key */
  useKey(key) {
    this.link.close();
    this.link = this.#connect(key);
    this.draw();
  }

  /** Goes on with the stored fight. If the service cannot read it, it is put aside and played again. */
  async #restore() {
    const stored = fightShelf.load();
    const replayed = async () => {
      fightShelf.putAside();
      return stored && { ...(await replay(this.link, stored.scenario)), bonuses: stored.bonuses };
    };
    const resumed = stored && ((await this.#tryToResume(stored)) || (await this.#tryToResume(replayed())));
    if (!resumed) await this.session.resume(await this.#example());
    if (fightShelf.trouble) this.tell(this.t(`storage.${fightShelf.trouble}`), true);
  }

  /** @param {Fight | Promise<Fight | null>} stored */
  async #tryToResume(stored) {
    try {
      await this.session.resume(/** @type {Fight} */ (await stored));
      return true;
    } catch (error) {
      if (error instanceof LinkError) throw error;
      return false;
    }
  }

  async #example() {
    return { ...(await replay(this.link, exampleScenario(this.t))), marks: [], log: [] };
  }

  /** @param {boolean} overwritten */
  #changed(overwritten) {
    if (overwritten) this.notice = { text: this.t("overwritten"), bad: true };
    if (!this.notice?.bad) this.notice = null;
    this.draw();
  }

  draw() {
    const { moment, history, retraced } = this.session;
    applyLook(this.look, moment?.fight.scenario.title);
    render(barView(this), part("bar"));
    if (moment)
      this.#board.show({ ...gmScene(moment, this.look), history, retraced, paused: !this.link.connected });
    this.#broadcast();
  }

  /** @param {Settings} change */
  set(change) {
    this.settings = { ...this.settings, ...change };
    settingsShelf.save(this.settings);
    this.draw();
  }

  /**
   * An example that nobody has touched changes language too.
   * @param {string} language
   */
  async speak(language) {
    const fight = this.session.moment?.fight;
    const untouched = fight && !fight.marks.length && fight.scenario.title === this.t("example.title");
    this.notice = null;
    this.set({ language });
    if (untouched && this.link.connected)
      await this.attempt(this.#example().then((one) => this.session.resume(one)));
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

  /**
   * The same for a change to the fight, which the GM must not take for done if the link broke under it.
   * @template T
   * @param {Promise<T>} work
   */
  change(work) {
    work.catch(() => this.link.connected || this.tell(this.t("not_played"), true));
    return this.attempt(work);
  }

  /** @param {Step} step */
  play(step) {
    return this.change(this.session.edit(step));
  }

  /** @param {"example" | "empty"} kind */
  begin(kind) {
    const fight =
      kind === "example" ? this.#example() : replay(this.link, { version: 1, title: this.t("untitled") });
    return this.attempt(fight.then((one) => begin(this, one)));
  }
}
