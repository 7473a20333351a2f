/**
 * What has happened, newest first, with the buttons that follow from it.
 * @import { Board } from "../board.js"
 * @import { Entry } from "../index.js"
 */
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { Dices, EyeOff } from "lucide";
import { isReason } from "../../words.js";
import { icon } from "../icons.js";
import { offersView, openOffers } from "./offers.js";
import { tag } from "./parts.js";

/**
 * @param {Board} board
 * @param {Entry} entry
 */
function entryView(board, entry) {
  const { title, notes, exposures = [] } = entry;
  const { picture } = board;
  const { t } = picture;
  const why = notes.filter(isReason);
  return html`<li>
    ${title ? html`<p><strong>${title}</strong></p>` : nothing}
    ${notes
      .filter((note) => !why.includes(note))
      .map(
        (note) =>
          html`<p>${note.secret ? html`<span role="img" aria-label=${t("hidden")}>${icon(EyeOff)}</span> ` : nothing}${picture.say(note, entry)}</p>`,
      )}
    ${why.length ? html`<p class="mb-why">${why.map((note) => picture.say(note, entry)).join(" · ")}</p>` : nothing}
    ${exposures.map(
      ({ name, creatures }) =>
        html`<p>${tag(Dices, t("exposed", { name, names: picture.names(creatures, entry) }), "magic")}</p>`,
    )}
    ${offersView(board, entry)}
  </li>`;
}

/**
 * @param {Board} board
 * @param {Entry[]} log
 */
export function logView(board, log) {
  const { t, gm, retraced, scene, view } = board.picture;
  const wording = JSON.stringify([
    scene.language,
    [...scene.creatures, ...view.zones].map(({ id, name }) => [id, name]),
  ]);
  /** An entry that offers nothing more, as most of a full log, is drawn again only if it would read differently. */
  const drawnBy = (/** @type {Entry} */ entry) =>
    gm && !entry.lapsed ? [{}] : [JSON.stringify(entry), wording];
  const entries = log.filter((entry) => entry.notes.length || entry.title).toReversed();
  const offers = openOffers(board);
  return html`<section class="mb-log" aria-label=${t("log")} tabindex="0">
    ${offers.length ? html`<div class="mb-due" role="group" aria-label=${t("still_to_do")}>${offers}</div>` : nothing}
    <h3 class="mb-heading">${t("log")}</h3>
    <ol aria-live="polite">
      ${repeat(
        retraced.toReversed(),
        (_, index) => retraced.length - index,
        (text) => html`<li data-retraced><p class="mb-quiet">${text}</p></li>`,
      )}
      ${repeat(
        entries,
        ({ step, title, notes }) => JSON.stringify([step, title, notes]), // An entry keeps its element, so a screen reader reads it once.
        (entry) => guard(drawnBy(entry), () => entryView(board, entry)),
      )}
    </ol>
    ${entries.length || retraced.length ? nothing : html`<p class="mb-quiet">${t("log_empty")}</p>`}
  </section>`;
}
