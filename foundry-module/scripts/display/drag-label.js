/**
 * While a token is in the hand, a label over it says what the drop would do. Foundry drags a copy of the token,
 * and nothing here holds that up.
 * @import { View } from "#wire"
 * @import { Reply } from "../writer/queue.js"
 */
import { html, render } from "lit-html";
import { partOf } from "../actions/act.js";
import { preview } from "../actions/requests.js";
import { on, safely } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { combatOf } from "../table/creatures.js";
import { namesIn, wording } from "../table/names.js";
import { centredOn, dragOf, placeOf, samePlace } from "../table/tokens.js";
import { status } from "../writer/election.js";

/** With these the whole move is worked out at once, as if it went well. */
const UNHINDERED = { attacks: [], roll: 20 };

/** @type {Set<Token>} The copies in the hand. The label is over the first. */
const held = new Set();
const label = Object.assign(document.createElement("div"), {
  className: "mischia-drag-label",
  role: "status",
});
let asking = false;
/** The drop that was last asked about. */
let asked = "";

/**
 * @param {Combat} combat
 * @param {string[]} dragged
 * @param {View} view
 */
function isTheirTurn(combat, dragged, { turn, carried }) {
  const pairs = carried.filter(({ creature, by }) => [creature, by].includes(turn ?? ""));
  const acting = [turn, ...pairs.flatMap(({ creature, by, how }) => (how === "ride" ? [creature, by] : []))];
  return !combat.started || dragged.some((id) => acting.includes(id));
}

/**
 * @param {Combat} combat
 * @param {string[]} dragged
 * @param {Reply | null} reply
 * @returns {[kind: string, text: string][]}
 */
function linesOf(combat, dragged, reply) {
  const { creature, note } = wording(namesIn(combat));
  if (reply?.kind === "refused") return [["refused", note(partOf(reply).reason)]];
  if (reply?.kind !== "done") return [];
  const { moves, notes, provokes, rolled, exposures, view } = partOf(reply);
  /** @type {(kind: string, key: string, names: string[]) => [string, string][]} */
  const listing = (kind, key, names) => (names.length ? [[kind, t(key, { names })]] : []);
  /** @type {(kind: string, key: string, holds: unknown) => [string, string][]} */
  const line = (kind, key, holds) => (holds ? [[kind, t(key)]] : []);
  const noted = (/** @type {string} */ wanted) => notes.findLast(({ code }) => code === wanted);
  const engaged = noted("engaged")?.others ?? [noted("engaged_together")?.actor ?? []].flat();
  const reacts = noted("spends_reaction") ?? noted("spends_reaction_together");
  return [
    moves || reacts
      ? ["spends", reacts ? t("drag.reacts") : t("drag.spends", { moves })]
      : ["free", t("drag.free")],
    ...line("risk", "drag.out_of_turn", moves && !reacts && !isTheirTurn(combat, dragged, view)),
    ...line(
      "plain",
      "drag.guards",
      view.guards.some((guard) => dragged.includes(guard.creature)),
    ),
    ...listing("risk", "drag.guarded", noted("stopped_at_guard")?.others?.map(creature) ?? []),
    ...listing("plain", "drag.engages", engaged.map(creature)),
    ...listing("plain", "drag.short", noted("stopped_short")?.others?.map(creature) ?? []),
    ...listing("risk", "board.provokes", provokes.map(creature)),
    ...line("risk", "board.needs_roll", rolled),
    ...listing(
      "risk",
      "drag.enters",
      exposures.map(({ name }) => name),
    ),
  ];
}

/** The drop of the copies in the hand, if Mischia would judge it. */
function inHand() {
  const [first] = held;
  const leader = first && canvas.scene?.tokens.get(first.document.id);
  const combat = leader && status() === "ok" && combatOf(leader);
  /** @type {Parameters<typeof dragOf>[0]} */
  const moves = [];
  for (const { document, center } of held) {
    const token = canvas.scene?.tokens.get(document.id);
    if (!token || combatOf(token) !== combat) continue;
    const to = { ...centredOn(token, [center.x, center.y]), elevation: document.elevation };
    if (!samePlace(placeOf(token), to)) moves.push([token, placeOf(token), to]);
  }
  if (!combat || !moves.length) return null;
  const teleport = Boolean(CONFIG.Token.movement.actions[first.document.movementAction]?.teleport);
  return { combat, dragged: moves.map(([{ id }]) => id), event: { ...dragOf(moves), teleport } };
}

/** One question at a time, and always about where the token is now. */
async function follow() {
  for (let drop = inHand(); drop && JSON.stringify(drop.event) !== asked; drop = inHand()) {
    asked = JSON.stringify(drop.event);
    const lines = linesOf(drop.combat, drop.dragged, await preview(drop.combat, drop.event, UNHINDERED));
    render(
      lines.map(([kind, text]) => html`<div data-kind=${kind}>${text}</div>`),
      label,
    );
    if (lines.length && asked) document.body.append(label);
    else label.remove();
  }
  if (!inHand()) hide();
}

function hide() {
  asked = "";
  label.remove();
}

/** @param {Token} token */
async function refreshed(token) {
  if (!token.isPreview) return;
  held.add(token);
  const [{ center, h }] = held;
  const { x, y } = canvas.clientCoordinatesFromCanvas({ x: center.x, y: center.y - h / 2 });
  Object.assign(label.style, { left: `${x}px`, top: `${y}px` });
  if (asking) return;
  asking = true;
  await safely(follow);
  asking = false;
}

export function registerDragLabel() {
  on("refreshToken", refreshed);
  on("destroyToken", (token) => held.delete(token) && hide());
}
