/**
 * The round, the initiative order and the buttons that step through it.
 * @import { AdjustmentView } from "#wire"
 * @import { Board } from "../board.js"
 * @import { Picture } from "../picture.js"
 */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { ChevronLeft, ChevronRight, Redo2, Undo2 } from "lucide";
import { signed, speedChanges } from "../../words.js";
import { button, portrait } from "./parts.js";

/**
 * "Initiative −2: Ray of frost −10 ft"
 * @param {Picture} picture
 * @param {AdjustmentView} adjustment
 */
export function adjustmentText(picture, { points, because }) {
  const text = picture.t("adjusted", { points: signed(points) });
  return because.length ? `${text}: ${speedChanges(because, picture.scene.language)}` : text;
}

/**
 * @param {Board} board
 * @param {string} id
 */
function place(board, id) {
  const { picture } = board;
  const face = picture.face(id);
  const adjustment = picture.adjustments.get(id);
  const why = adjustment?.points ? adjustmentText(picture, adjustment) : "";
  return html`<li><button type="button" class="mb-place" aria-current=${picture.view.turn === id}
      title=${why || face.name} ?data-dead=${picture.dead(id)} ?data-unseen=${face.hidden}
      @click=${() => board.choose({ creature: id })}>
    ${portrait(face)}
    <span class="mb-place-text">
      <span class="mb-name">${face.name}</span>
      <span class="mb-score">
        ${face.initiative?.toLocaleString(picture.scene.language) ?? "–"}
        ${face.nextInitiative === undefined ? nothing : `→ ${face.nextInitiative?.toLocaleString(picture.scene.language) ?? "–"}`}
        ${adjustment?.points ? html`<span class="mb-adjustment" role="img" aria-label=${why} ?data-down=${adjustment.points < 0}>${signed(adjustment.points)}</span>` : nothing}
      </span>
    </span>
  </button></li>`;
}

/**
 * Undo shows what it will take back, since a finger gets no tooltip.
 * @param {Board} board
 */
function historyButtons(board) {
  const { picture } = board;
  const { t, scene } = picture;
  const [undone, redone] = [picture.nextTo("undo"), picture.nextTo("redo")].map(
    (step) => step && picture.say(step.label, step),
  );
  const step = board.interrupted ? t("not_played_yet") : undone;
  return [
    button(step ? t("undo_step", { step }) : t("undo"), () => board.retrace("undo"), {
      icon: Undo2,
      look: "bare",
      caption: step,
      disabled: scene.paused || !step,
    }),
    button(redone ? t("redo_step", { step: redone }) : t("redo"), () => board.retrace("redo"), {
      icon: Redo2,
      look: "bare",
      disabled: scene.paused || !redone,
    }),
  ];
}

/** @param {Board} board */
export function orderView(board) {
  const { picture, host } = board;
  const { t, view } = picture;
  const paused = picture.scene.paused;
  const stuck = paused || !view.order.length;
  return html`<div class="mb-order">
    <div class="mb-round"><span>${t("round")}</span> <strong>${view.round || "–"}</strong></div>
    <ol aria-label=${t("order")}>
      ${repeat(
        view.order,
        (id) => id,
        (id) => place(board, id),
      )}
    </ol>
    ${
      picture.gm
        ? html`<div class="mb-buttons">
            ${historyButtons(board)}
            ${
              host.step
                ? [
                    button(t("previous_turn"), () => board.step(-1), {
                      icon: ChevronLeft,
                      look: "bare",
                      disabled: stuck,
                    }),
                    button(t("next_turn"), () => board.step(1), {
                      icon: ChevronRight,
                      look: "main",
                      disabled: stuck,
                    }),
                  ]
                : nothing
            }
          </div>`
        : nothing
    }
  </div>`;
}
