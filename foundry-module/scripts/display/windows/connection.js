/** The GM's menu: where the rules service is, whether it answers, and help when something goes wrong. */
import { html, nothing } from "lit-html";
import { Copy, RefreshCw, Stethoscope } from "lucide";
import { diagnose, keyInLink } from "#web/client/index.js";
import { explain } from "#web/words.js";
import { rebuild } from "../../actions/requests.js";
import { conflicts } from "../../foundry/neighbours.js";
import { notify, safely } from "../../foundry/notices.js";
import { t } from "../../foundry/words.js";
import { connection, connectionIsNewer, saveConnection } from "../../settings/options.js";
import { lastRequest } from "../../writer/queue.js";
import { currentFight } from "../fights.js";
import { button, field, notice } from "../parts.js";
import { LitWindow } from "./window.js";

const USUAL_ADDRESS = "http://127.0.0.1:8420";

export class ConnectionWindow extends LitWindow {
  static DEFAULT_OPTIONS = {
    id: "mischia-connection",
    window: { title: "MISCHIA.connection.title", icon: "fa-solid fa-plug" },
    position: { width: 560, top: 80 },
  };

  /** @type {Parameters<typeof explain>[0] & {code: string} | null} */
  #finding = null;
  /** @type {Awaited<ReturnType<typeof import("../../selfcheck/run.js").selfCheck>> | "running" | null} */
  #check = null;
  #tests = 0;

  /** Opens the window, and runs the self-check in it. */
  static async check() {
    const window = /** @type {ConnectionWindow} */ (await ConnectionWindow.open());
    await window.#runCheck();
  }

  template() {
    if (connectionIsNewer()) return notice("bad", t("connection.newer"));
    const { address, key } = connection();
    /** @type {(name: string, type: string, value: string) => unknown} */
    const entry = (name, type, value) =>
      field(
        t(`connection.${name}`),
        html`<input type=${type} name=${name} aria-label=${t(`connection.${name}`)} .value=${value}
          autocomplete="off" spellcheck="false" @focus=${(/** @type {any} */ event) => event.target.select()}>`,
        t(`connection.${name}_hint`),
      );
    const code = this.#finding?.code;
    const mood = code === "ok" ? "good" : code === "connecting" ? "plain" : "bad";
    return html`
      <form class="standard-form" @change=${(/** @type {any} */ event) => splitLink(event.currentTarget)}
        @submit=${(/** @type {SubmitEvent} */ event) => this.#save(event)}>
        ${entry("address", "text", address || USUAL_ADDRESS)}
        ${entry("key", "password", key)}
        <button type="submit">${t("connection.save")}</button>
      </form>
      ${this.#finding ? notice(mood, explain(this.#finding, game.i18n.lang)) : nothing}
      ${conflicts().map((code) => notice("plain", t(`conflict.${code}`)))}
      <fieldset><legend>${t("connection.trouble")}</legend><div class="mischia-help">
        ${button(Stethoscope, t("check.run"), () => this.#runCheck(), { disabled: this.#check === "running" })}
        <p class="hint">${t("check.hint")}</p>
        ${button(Copy, t("connection.copy"), copyLastRequest)}
        <p class="hint">${t("connection.copy_hint")}</p>
        ${button(RefreshCw, t("connection.rebuild"), rebuildIfSure)}
        <p class="hint">${t("connection.rebuild_hint")}</p>
      </div></fieldset>
      ${this.#report()}`;
  }

  /** @param {SubmitEvent} event */
  async #save(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    splitLink(form);
    const test = ++this.#tests;
    await saveConnection({ address: form.address.value.trim(), key: form.key.value.trim() });
    this.#finding = { code: "connecting" };
    this.render();
    const finding = await diagnose(connection());
    if (test === this.#tests) this.#finding = finding;
    this.render();
  }

  async #runCheck() {
    this.#check = "running";
    this.render();
    this.#check = await safely(async () => (await import("../../selfcheck/run.js")).selfCheck());
    this.render();
  }

  #report() {
    if (!this.#check) return nothing;
    if (this.#check === "running") return notice("plain", t("check.running"));
    const { passed, failed, text } = this.#check;
    const verdict = t(failed ? "check.failed" : "check.passed", { passed, failed });
    return html`${notice(
      failed ? "bad" : "good",
      verdict,
      button(Copy, t("check.copy"), () => copy(text)),
    )}
      <textarea class="mischia-report" readonly aria-label=${t("check.report")} .value=${text}></textarea>
      ${notice("plain", t("check.by_hand"))}`;
  }
}

/**
 * The printed link holds the key, which goes to its own field, off the screen.
 * @param {HTMLFormElement} form
 */
function splitLink({ address, key }) {
  const link = [address.value, key.value].find(keyInLink);
  if (link) [address.value, key.value] = [link.split("#")[0], keyInLink(link)];
}

/** @param {string} text */
async function copy(text) {
  await game.clipboard.copyPlainText(text);
  notify("info", t("connection.copied"));
}

function copyLastRequest() {
  const request = lastRequest();
  return request ? copy(JSON.stringify(request)) : notify("warn", t("connection.nothing_sent"));
}

async function rebuildIfSure() {
  const combat = currentFight();
  if (!combat) return notify("warn", t("controls.no_fight"));
  const content = `<p>${t("connection.rebuild_ask")}</p>`;
  const window = { title: "MISCHIA.connection.rebuild" };
  if (!(await foundry.applications.api.DialogV2.confirm({ window, content }))) return;
  return (await rebuild(combat))
    ? notify("info", t("connection.rebuilt"))
    : notify("warn", t("connection.not_rebuilt"));
}
