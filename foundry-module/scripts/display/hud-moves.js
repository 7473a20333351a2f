/**
 * The second row under a token's HUD: the moves that no drag can make. The adviser says which are open.
 * @import { Move } from "#wire"
 */
import { html, nothing } from "lit-html";
import { act } from "../actions/act.js";
import { advise } from "../actions/requests.js";
import { ownAim } from "../actions/targets.js";
import { on } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { combatOf } from "../table/creatures.js";
import { namesIn, wording } from "../table/names.js";
import { viewOf } from "../table/saved.js";
import { graft } from "./parts.js";

/** With more creatures to carry than this, the user targets the one that is meant. */
const MOST_SHOWN = 4;

/**
 * Anyone may ride or swallow anyone, but unasked it is offered only where the carrier is the larger.
 * @param {Move} move
 */
function isLikely({ event }) {
  if (event?.type !== "carry" || event.how === "grapple") return true;
  const [carrier = 0, carried = 0] = [event.actor, event.target].map((id) => canvas.tokens?.get(id)?.w);
  return carrier > carried;
}

/**
 * Those that concern the user's targets, if any do.
 * @param {Move[]} moves
 */
function narrowed(moves) {
  const aim = ownAim();
  const meant = moves.filter(({ note }) =>
    [note.actor, ...(note.others ?? [])].some((id) => id && aim.includes(id)),
  );
  return meant.length ? meant : moves.filter(isLikely).slice(0, MOST_SHOWN);
}

/**
 * @param {{object: Token, close(): unknown}} hud
 * @param {HTMLElement} element
 */
async function show(hud, element) {
  const { id: actor, document: token } = hud.object;
  const combat = combatOf(token);
  const view = combat && viewOf(combat);
  graft(element, "mischia-hud-moves", nothing);
  const now = view && (await advise(combat, { type: "now", actor }));
  if (now?.kind !== "now" || !combat || hud.object?.id !== actor) return;

  /** @type {(text: string, event: Parameters<typeof act>[1] | null, pressed?: boolean) => unknown} */
  const button = (text, event, pressed) =>
    html`<button type="button" aria-pressed=${pressed ?? nothing} @click=${() => Promise.all([event && act(combat, event), hud.close()])}>${text}</button>`;
  const left = view?.allowances.find(({ creature }) => creature === actor);
  /** @param {"reaction" | "nothing"} spend */
  const ready = (spend) =>
    button(
      t(`controls.move_by_${spend}`),
      { type: "ready", actor, spend: left?.next === spend ? "move" : spend },
      left?.next === spend,
    );
  const guarding = now.moves.filter(({ event }) => event?.type === "guard");
  const waiting = combat.started && view?.turn !== actor;
  const { note } = wording(namesIn(combat));
  graft(element, "mischia-hud-moves", [
    narrowed(now.carrying).map((move) => button(note(move.note), move.event)),
    guarding.map((move) => button(note(move.note), move.event)),
    waiting && left?.reaction ? ready("reaction") : nothing,
    waiting && game.user.isGM ? ready("nothing") : nothing,
  ]);
}

export const registerHudMoves = () => on("renderTokenHUD", show);
