/**
 * A search of the library, as a part of a form.
 * @import { Page } from "../page.js"
 * @import { Draft } from "./gear.js"
 * @typedef {{key: string, name: string, also: string, edition: string, cr: number | null, level: number | null}} Listing
 */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { TriangleAlert } from "lucide";
import pLimit from "p-limit";
import { tag, valueIn } from "../../board/views/parts.js";
import { call } from "../fight.js";
import { fetching } from "./dialog.js";

const EDITIONS = ["2024", "2014"];

/** The field for how many of a creature there are. */
export const COUNT = { number: { min: 1, max: 50 }, required: true };

/**
 * @param {Page} page
 * @param {object} query
 */
const ask = (page, query) => call(page.link, "library", { query, language: page.look.language });

/**
 * A monster, or the ways of using a spell or weapon.
 * @param {Page} page
 * @param {string} key
 * @param {{level?: number, modifier?: number}} [owner]
 * @returns {Promise<{creature: Draft, items: Draft[]}>}
 */
export const take = (page, key, { level, modifier } = {}) =>
  ask(page, { type: "take", key, level: level ?? null, modifier: modifier ?? null });

/**
 * A form draws itself again whenever a field changes.
 * @param {HTMLFormElement} form
 */
export const redraw = (form) => form.dispatchEvent(new Event("change"));

/**
 * @param {Page} page
 * @param {"monsters" | "items"} kind
 * @param {(key: string, form: HTMLFormElement) => Promise<(() => void) | undefined>} picked
 *   It may give what to do once the form is drawn.
 * @returns Its view.
 */
export function finder(page, kind, picked) {
  const { t } = page;
  const inTurn = pLimit(1);
  let [typed, failure] = ["", ""];
  /** @type {{entries: Listing[], more: number} | null} */
  let found = null;
  const edition = () => EDITIONS.find((each) => each === page.settings.edition) ?? EDITIONS[0];
  /**
   * One request at a time, so that the last one's answer is the one that stays.
   * @param {Event} event
   * @param {(form: HTMLFormElement, box: HTMLInputElement) => Promise<unknown>} work
   */
  const run = ({ currentTarget }, work) => {
    const root = /** @type {Element} */ (/** @type {Element} */ (currentTarget).closest(".page-finder"));
    const box = /** @type {HTMLInputElement} */ (root.querySelector("input"));
    const form = /** @type {HTMLFormElement} */ (box.form);
    const done = inTurn(async () => {
      failure = "";
      const then = await work(form, box).catch((error) => {
        failure = page.why(error);
      });
      redraw(form);
      if (typeof then === "function") then();
    });
    fetching.set(form, done);
  };
  /** @param {Event} event */
  const search = (event) => {
    const text = typed;
    run(event, async (_, box) => {
      if (text !== typed) return; // More has been typed since.
      const reply = text.trim() ? await ask(page, { type: "search", text, kind, edition: edition() }) : null;
      if (text === typed) found = reply;
      return () => box.closest(".page-finder")?.scrollIntoView({ block: "nearest" });
    });
  };
  /**
   * @param {Event} event
   * @param {string} [key] Without it, the best that was found.
   */
  const choose = (event, key) =>
    run(event, async (form, box) => {
      const chosen = found && (key ?? found.entries[0]?.key);
      if (!chosen) return;
      [typed, found, box.value] = ["", null, ""];
      box.focus();
      return picked(chosen, form);
    });
  /** @param {KeyboardEvent} event */
  const steer = (event) => {
    const stops = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("input, .mb-row")];
    const at = stops.indexOf(/** @type {Element} */ (event.target));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && at === 0) choose(event);
    else if (step && at >= 0) /** @type {HTMLElement | undefined} */ (stops[at + step])?.focus();
    else return;
    event.preventDefault();
  };
  /** @param {Listing} entry */
  const row = ({ key, name, also, cr, level, edition: own }) => {
    const rating = cr !== null && t("library.cr", { cr: cr > 0 && cr < 1 ? `1/${1 / cr}` : cr });
    const rank = level !== null && (level ? t("library.level", { level }) : t("library.cantrip"));
    return html`<button type="button" class="mb-row" @click=${(/** @type {Event} */ event) => choose(event, key)}>
      <span><strong>${name}</strong> <span class="mb-why">${also}</span></span>
      <span class="mb-why">${[rating, rank, own !== edition() && own].filter(Boolean).join(" · ")}</span>
    </button>`;
  };
  return () => html`<div class="page-finder" @keydown=${steer}>
    <div class="page-line">
      <input class="mb-input" type="search" maxlength="100" autocomplete="off" autocapitalize="off" spellcheck="false"
        placeholder=${t(`library.${kind}`)} aria-label=${t(`library.${kind}`)} .value=${live(typed)}
        @input=${(/** @type {Event} */ event) => {
          typed = valueIn(event);
          search(event);
        }}>
      <select class="mb-input" aria-label=${t("library.edition")} title=${t("library.edition")}
        @change=${(/** @type {Event} */ event) => {
          page.set({ edition: valueIn(event) });
          search(event);
        }}>
        ${EDITIONS.map((each) => html`<option .selected=${live(each === edition())}>${each}</option>`)}
      </select>
    </div>
    <div class="page-found">${repeat(found?.entries ?? [], ({ key }) => key, row)}</div>
    <p class="mb-why" role="status">${
      failure
        ? tag(TriangleAlert, failure, "danger")
        : found?.more
          ? t("library.more", { count: found.more })
          : found?.entries.length === 0
            ? t("library.nothing")
            : nothing
    }</p>
  </div>`;
}
