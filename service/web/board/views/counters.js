/**
 * The uses that a creature has left. The service spends them and brings them back; these buttons correct it.
 * @import { Board } from "../board.js"
 * @import { Counter } from "../index.js"
 */
import { html, nothing } from "lit-html";
import { Minus, Plus } from "lucide";
import { button } from "./parts.js";

/**
 * @param {Board["picture"]} picture
 * @param {Counter} counter
 */
function nameOf({ t }, { id, name }) {
  const worded = t(`counter.${id}`);
  return name || (worded === `counter.${id}` ? id : worded);
}

/**
 * Folded, it names only those that are partly spent, or that come back in a fight.
 * @param {Board} board
 * @param {string} actor
 */
export function countersView(board, actor) {
  const { picture } = board;
  const { t } = picture;
  const { counters = [] } = picture.face(actor).tally ?? {};
  if (!counters.length || !board.host.play) return nothing;
  const rows = counters.map((counter) => ({
    ...counter,
    name: nameOf(picture, counter),
    left: picture.usesLeft(actor, counter.id),
  }));
  const notable = rows.filter(
    ({ left, most, returns }) => left < most || returns === "turn" || returns === "recharge",
  );
  /** @type {(counter: string, amount: number) => () => unknown} */
  const spend = (counter, amount) => () => board.play({ do: "spend", actor, counter, amount });
  return html`<details class="mb-more mb-counters">
    <summary>${notable.map(({ name, left, most }) => `${name} ${left}/${most}`).join(" · ") || t("uses")}</summary>
    ${rows.map(
      ({ id, name, left, most }) => html`<div class="mb-inline">
        <span>${name}</span>
        ${button(t("spend_use", { name }), spend(id, 1), { icon: Minus, look: "bare", disabled: !left })}
        <strong>${left}/${most}</strong>
        ${button(t("regain_use", { name }), spend(id, -1), { icon: Plus, look: "bare", disabled: left === most })}
      </div>`,
    )}
  </details>`;
}
