/**
 * A creature's conditions, and the palette that adds one.
 * @import { Board } from "../board.js"
 */
import { html, nothing } from "lit-html";
import { X } from "lucide";
import { STATUSES } from "../../words.js";
import { icon } from "../icons.js";

/**
 * @param {Board} board
 * @param {string} id
 */
export function statusesView(board, id) {
  const { picture, host, marking } = board;
  const { t } = picture;
  const { statuses = [] } = picture.face(id);
  /** A view that an earlier release saved has no causes. */
  const { causes = [] } = picture.view;
  /** @param {string} status It has a last round only if each of its causes does. */
  const worded = (status) => {
    const own = causes.filter((cause) => cause.creature === id && cause.status === status);
    const round = Math.max(...own.map(({ until }) => until?.round ?? Infinity));
    const names = picture.names([...new Set(own.flatMap(({ source }) => source ?? []))]);
    const name = names ? `${picture.status(status)} (${names})` : picture.status(status);
    return Number.isFinite(round) ? t("until", { name, round }) : name;
  };
  if (!host.setStatus || !picture.mayAct(id)) {
    return html`<p class="mb-quiet">${statuses.map(worded).join(", ")}</p>`;
  }
  const flip = () => {
    board.marking = !marking;
    board.draw();
  };
  return html`
      ${statuses.map(
        (status) =>
          html`<button type="button" class="mb-pill" aria-label=${t("remove", { name: picture.status(status) })}
            @click=${() => host.setStatus?.(id, status, false)}>${worded(status)}${icon(X)}</button>`,
      )}
      <button type="button" class="mb-pill" aria-expanded=${marking} aria-label=${t("add_status")} @click=${flip}>
        + ${t("add_status")}
      </button>
    ${marking ? paletteView(board, id) : nothing}`;
}

/**
 * @param {Board} board
 * @param {string} id
 */
function paletteView(board, id) {
  const { picture, host } = board;
  const others = picture.everyone.filter((other) => other !== id && !picture.dead(other));
  const offered = STATUSES.filter((status) => !picture.face(id).statuses?.includes(status))
    .map((status) => [picture.status(status), status])
    .sort(([a], [b]) => a.localeCompare(b));
  /**
   * @param {string} status
   * @param {Event} event
   */
  const add = (status, event) => {
    const form = /** @type {HTMLFormElement} */ (/** @type {HTMLButtonElement} */ (event.currentTarget).form);
    if (!form.reportValidity()) return;
    board.marking = false;
    const { rounds, source } = Object.fromEntries(new FormData(form));
    host.setStatus?.(id, status, true, {
      rounds: Number(rounds) || undefined,
      source: String(source) || undefined,
    });
    board.draw();
  };
  return html`<form class="mb-card mb-palette" aria-label=${picture.t("add_status")}
      @submit=${(/** @type {Event} */ event) => event.preventDefault()}>
    ${
      host.timesStatuses
        ? html`<label class="mb-inline mb-quiet">${picture.t("rounds")}
            <input class="mb-input" name="rounds" type="number" min="1" inputmode="numeric" placeholder="∞">
          </label>`
        : nothing
    }
    <label class="mb-inline mb-quiet">${picture.t("source")}
      <select class="mb-input" name="source">
        <option value="">${picture.t("no_source")}</option>
        ${others.map((other) => html`<option value=${other}>${picture.name(other)}</option>`)}
      </select>
    </label>
    <div class="mb-statuses">
      ${offered.map(([name, status]) => html`<button type="button" class="mb-pill" @click=${(/** @type {Event} */ event) => add(status, event)}>${name}</button>`)}
    </div>
  </form>`;
}
