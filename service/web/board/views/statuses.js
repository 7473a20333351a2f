/**
 * A creature's conditions, and the palette that adds one.
 * @import { Board } from "../board.js"
 */
import { html, nothing } from "lit-html";
import { Tag, X } from "lucide";
import { STATUSES } from "../../words.js";
import { icon } from "../icons.js";
import { toggled } from "../tools.js";
import { STATS } from "./stats.js";

const ENDS = ["removed", "own_end", "source_start", "source_end", "concentration", "save"];

/**
 * @param {Board} board
 * @param {string} id
 */
export function statusesView(board, id) {
  const { picture, host, marking } = board;
  const { t } = picture;
  const { statuses = [], tally } = picture.face(id);
  /** A view that an earlier release saved has no causes. */
  const { causes = [] } = picture.view;
  /** @param {string} status It has a last round only if each of its causes does. */
  const worded = (status) => {
    const own = causes.filter((cause) => cause.creature === id && cause.status === status);
    const round = Math.max(...own.map(({ until }) => until?.round ?? Infinity));
    const names = picture.names([...new Set(own.flatMap(({ source }) => source ?? []))]);
    const spell = status === "concentrating" && tally?.concentrates_on;
    const saves = own.flatMap(({ save }) =>
      save ? `${t("dc", { dc: save.dc })} ${t(`ability.${save.ability}`)}` : [],
    );
    const about = [names, spell, ...saves].filter(Boolean).join(", ");
    const name = about ? `${picture.status(status)} (${about})` : picture.status(status);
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
      ${tally?.tags?.map(
        (name) =>
          html`<button type="button" class="mb-pill" aria-label=${t("remove", { name })}
            @click=${() => retag(board, id, name)}>${icon(Tag)}${name}${icon(X)}</button>`,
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
    const { rounds, source, ...end } = Object.fromEntries(new FormData(form));
    host.setStatus?.(id, status, true, {
      rounds: Number(rounds) || undefined,
      source: String(source) || undefined,
      until: untilOf(id, String(source), end),
    });
    board.draw();
  };
  return html`<form class="mb-card mb-palette" aria-label=${picture.t("add_status")}
      @submit=${(/** @type {Event} */ event) => event.preventDefault()} @change=${askWhatTheEndNeeds}>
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
    ${host.timesStatuses ? endView(board) : nothing}
    <div class="mb-statuses">
      ${offered.map(([name, status]) => html`<button type="button" class="mb-pill" @click=${(/** @type {Event} */ event) => add(status, event)}>${name}</button>`)}
    </div>
  </form>
  ${host.play ? tagView(board, id) : nothing}`;
}

/** @param {Board} board */
const endView = ({ picture: { t } }) =>
  html`<label class="mb-inline mb-quiet">${t("ends")}
      <select class="mb-input" name="ends">${ENDS.map((end) => html`<option value=${end}>${t(`ends.${end}`)}</option>`)}</select>
    </label>
    <fieldset class="mb-inline" disabled>
      <select class="mb-input" name="ability" aria-label=${t("save_ability")}>
        ${STATS.map((each) => html`<option value=${each}>${t(`ability.${each}`)}</option>`)}
      </select>
      <input class="mb-input" name="dc" type="number" min="0" max="999" required inputmode="numeric"
        aria-label=${t("save_dc")} placeholder=${t("save_dc")}>
    </fieldset>`;

/** @param {Event} event */
function askWhatTheEndNeeds({ currentTarget }) {
  const form = /** @type {HTMLFormElement} */ (currentTarget);
  const ends = form.ends?.value ?? "";
  form.source.required = /^(source|concentration)/.test(ends);
  form.querySelector("fieldset")?.toggleAttribute("disabled", ends !== "save");
}

/**
 * @param {string} id
 * @param {string} source
 * @param {Record<string, FormDataEntryValue>} fields
 */
const untilOf = (id, source, { ends, ability, dc }) =>
  ({
    own_end: { end: id },
    source_start: { start: source },
    source_end: { end: source },
    concentration: { concentration: source },
    save: { save: { ability, dc: Number(dc) } },
  })[String(ends)];

/**
 * Gives a tag, or takes it away.
 * @param {Board} board
 * @param {string} id
 * @param {string} name
 */
const retag = (board, id, name) =>
  board.play({ do: "edit_creature", id, tags: toggled(board.picture.face(id).tally?.tags ?? [], name) });

/**
 * @param {Board} board
 * @param {string} id
 */
function tagView(board, id) {
  const { t } = board.picture;
  /** @param {SubmitEvent} event */
  const add = async (event) => {
    event.preventDefault();
    const name = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("tag")).trim();
    const needless = !name || board.picture.face(id).tally?.tags?.includes(name);
    if (needless || (await retag(board, id, name))) board.marking = false;
    board.draw();
  };
  return html`<form class="mb-buttons mb-tagging" @submit=${add}>
    <input class="mb-input" name="tag" maxlength="60" required autocomplete="off" aria-label=${t("own_tag")} placeholder=${t("own_tag")}>
    <button class="mb-button">${t("add_tag")}</button>
  </form>`;
}
