/**
 * Acting from any tab: sending an event to the writer, and putting its questions to this user.
 * @import { Answers, Ask, GmReport, PlayerReport, Request } from "#wire"
 * @import { Reply } from "../writer/queue.js"
 * @import { Source } from "../table/receipts.js"
 * @import { Usage } from "../chat/cards.js"
 *
 * @typedef {object} Terms
 * @property {string} [id]
 * @property {Answers} [answers]
 * @property {boolean} [force]
 * @property {boolean} [preview]
 * @property {boolean} [approach] If engaging first would do, offer that in place of a refusal.
 * @property {boolean} [carded]
 * @property {Usage} [usage]
 * @property {Source} [source]
 */
import { notify, safely } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { status } from "../writer/election.js";
import { call } from "../writer/rpc.js";
import { choose, confirm } from "./choice-prompt.js";

/**
 * This user's part of a reply.
 * @template G, P
 * @param {{gm: G, players: P}} reply
 */
export const partOf = (reply) => (game.user.isGM ? reply.gm : reply.players);

/**
 * The last reply, which is a question only if it was dismissed, and the answers that led to it.
 * @param {Combat} combat
 * @param {Request["event"]} event
 * @param {Terms} terms
 * @returns {Promise<{reply: Reply | null, answers: Answers}>}
 */
export async function converse(combat, event, { id = foundry.utils.randomID(), answers = {}, ...terms }) {
  /** @type {Reply | null} */
  const reply = await call("act", { combat: combat.id, id, event, answers, ...terms });
  const approach = terms.approach && reply?.kind === "refused" && partOf(reply).approach;
  if (approach && event.type === "use") {
    const [target] = (await choose(combat, approach, titleOf(event))) ?? [];
    if (target && !(await act(combat, { type: "engage", actor: event.actor, target })))
      return { reply, answers };
    const aim = target && reply.code === "nobody_in_range" && { aim: [target] };
    return converse(combat, event, { id, answers: { ...answers, ...aim }, ...terms, approach: false });
  }
  const ask = reply?.kind === "question" && partOf(reply);
  const answer = ask && (await answerTo(combat, ask, titleOf(event)));
  if (!answer) return { reply, answers };
  return converse(combat, event, { id, answers: { ...answers, [ask.asks]: answer }, ...terms });
}

/**
 * Nothing if the user dismisses the question, or if it is one that the writer answers.
 * @param {Combat} combat
 * @param {Ask} ask
 * @param {string} title
 */
async function answerTo(combat, ask, title) {
  if (ask.asks === "confirm") return confirm(combat, ask, title);
  if (ask.asks === "aim" || ask.asks === "pick") return choose(combat, ask, title);
  if (ask.asks === "option" || ask.asks === "height") return (await choose(combat, ask, title))?.[0];
}

/** @param {Request["event"]} event */
const titleOf = (event) => (event.type === "use" && (event.dnd5e ?? event.item)?.name) || "Mischia";

/**
 * Plays an event through, with its questions, its refusal or its cards. It never throws.
 * @param {Combat} combat
 * @param {Request["event"]} event
 * @param {Terms} [terms]
 * @returns {Promise<GmReport | PlayerReport | null>} This user's report, if the event was accepted.
 */
export const act = (combat, event, terms = {}) =>
  safely(async () => {
    const { reply } = await converse(combat, event, terms);
    if (reply?.kind === "malformed") notify("error", `Mischia: ${reply.path}: ${reply.message}`);
    if (!reply && status() !== "ok") notify("info", t("play.not_now"));
    return reply?.kind === "done" ? partOf(reply) : null;
  });
