/**
 * The messages that the writer posts: for each event at most one to all, and one whispered to the GMs.
 * The first use of an item in doubt also puts its question.
 * @import { Done, Note, Refusal, Request } from "#wire"
 * @import { Source } from "../table/receipts.js"
 * @import { Card, Usage } from "./cards.js"
 *
 * @typedef {object} Post A message to create. Its id follows from the event's, so it cannot be doubled.
 * @property {string} id
 * @property {Card} card
 * @property {boolean} [secret]
 * @property {string | null} [speaker] A creature.
 * @property {{roll: object, author: string}} [rolled]
 */

import { creaturesOf } from "../table/creatures.js";
import { wording } from "../table/names.js";
import { lastingIn, makerOf } from "../table/receipts.js";
import { aimOf } from "./aim.js";
import { cardFor, cardOf, combatIn, isUndone, messageId } from "./cards.js";

/** The GM has just done these by hand, and needs no card to say so. */
const UNSAID = ["placed", "placed_together", "merged", "split"];

/** @param {Note[]} notes */
const worthSaying = (notes) => notes.filter(({ code }) => code !== "in_doubt" && !UNSAID.includes(code));

/** @param {Request["event"]} event */
const actorOf = (event) => ("actor" in event ? event.actor : null);

/**
 * Whom the GMs' card offers to roll for, or to act on, unknown to the players.
 * @param {Done} reply
 * @param {Request["event"]} event
 * @param {string} [item] The id of the one used.
 * @returns {Partial<Card>}
 */
function secrets({ gm }, event, item) {
  const { withheld, retarget } = gm;
  const { targets: creatures, follow_ups: followUps } = withheld;
  const { name = "", activity } = (event.type === "use" && event.dnd5e) || {};
  const { cover } = aimOf(gm, creatures);
  const unseen = { owner: actorOf(event) ?? null, name, item, activity, creatures, cover };
  return { followUps, ...(retarget && creatures.length && { unseen }) };
}

/**
 * The question about an item in doubt, unless the chat has it already.
 * @param {Combat} combat
 * @param {Request["event"]} event
 * @param {Done} reply
 * @param {Source} [source]
 * @returns {Partial<Card>}
 */
function question(combat, event, { gm }, source) {
  const notes = gm.notes.filter(({ code }) => code === "in_doubt");
  const actor = notes.length ? creaturesOf(combat).get(actorOf(event) ?? "")?.actor : undefined;
  const item = actor?.items.get(source?.item ?? "");
  if (!actor || !item || !source?.activity) return {};
  const topic = [actor.id, item.id, source.activity].join();
  const asked = game.messages.filter((each) => cardOf(each)?.question?.topic === topic && !isUndone(each));
  return asked.length ? {} : { notes, question: { item: item.uuid, activity: source.activity, topic } };
}

/**
 * The posts of an accepted event, each only if it has something to say.
 * @param {Combat} combat
 * @param {Pick<Request, "id" | "event" | "answers">} submission
 * @param {Done} reply
 * @param {{carded?: boolean, rolled?: {roll: Roll, user: User}, source?: Source}} extras
 * @param {{notes: Note[], secret?: boolean}} [sequel] More for the GMs to read, and whether all of it is for them alone.
 * @returns {Post[]}
 */
export function postsFor(combat, { id, event }, reply, { carded, rolled, source }, sequel) {
  const { gm, players } = reply;
  const card = (/** @type {Partial<Card>} */ parts) => cardFor(combat, id, parts, gm.view.zones);
  const withItems = (/** @type {Done["gm"]["exposures"]} */ exposures) =>
    exposures.map((each) => ({
      ...each,
      item: lastingIn(combat).includes(each.effect) ? makerOf(combat, each.effect) : source?.item,
    }));

  const [open, withheld] = sequel?.secret ? [[], gm.notes] : [players.notes, gm.withheld.notes];
  const news = carded
    ? {}
    : { notes: worthSaying(open), followUps: players.follow_ups, used: event.type === "use" };
  const forAll = {
    id: messageId(id, "P"),
    card: card({ ...news, exposures: withItems(players.exposures.filter(({ owner }) => owner)) }),
    speaker: gm.withheld.actor ? null : actorOf(event),
    rolled: rolled && players.rolled ? { roll: rolled.roll.toJSON(), author: rolled.user.id } : undefined,
  };
  const forGMs = {
    id: messageId(id, "G"),
    card: card({
      ...secrets(reply, event, source?.item),
      notes: [...worthSaying(withheld), ...(sequel?.notes ?? [])],
      exposures: withItems(gm.withheld.exposures),
    }),
    secret: true,
  };
  const asking = { id: messageId(id, "Q"), card: card(question(combat, event, reply, source)), secret: true };
  return [forAll, forGMs, asking].filter(({ card }) => card.notes.length || card.exposures || card.followUps);
}

/**
 * @param {Combat} combat
 * @param {Pick<Request, "id" | "event" | "answers">} submission
 * @param {Refusal} refusal
 * @param {User} user
 * @param {Usage} [usage]
 * @returns {Post}
 */
export function refusalPost(combat, { id, event, answers }, { reason, hints }, user, usage) {
  const refused = { event, answers, user: user.id, usage };
  const card = cardFor(combat, id, { notes: [reason, ...hints], refused });
  return { id: messageId(id, "R"), card, secret: true, speaker: actorOf(event) };
}

/** @param {Post} post */
function messageFor({ id, card, secret, speaker, rolled }) {
  const combat = combatIn(card);
  const creature = combat && creaturesOf(combat).get(speaker ?? "");
  const { token, actor, name } = creature ?? {};
  return {
    _id: id,
    // Shown only where the module is not.
    content: foundry.utils.escapeHTML(card.notes.map(wording(card.names).note).join(" ")),
    speaker: creature ? ChatMessage.getSpeaker({ token, actor, alias: name }) : { alias: "Mischia" },
    whisper: secret ? game.users.filter((user) => user.isGM).map((user) => user.id) : [],
    flags: { mischia: { card: JSON.stringify(card) } },
    ...(rolled && { rolls: [rolled.roll], author: rolled.author }),
  };
}

/** @param {Post[]} posts */
export async function post(posts) {
  for (const each of posts.filter(({ id }) => !game.messages.has(id))) {
    const openly = game.release.generation < 14 ? { rollMode: "publicroll" } : { messageMode: "public" };
    await ChatMessage.create(messageFor(each), { keepId: true, ...(each.rolled && openly) });
  }
}

/**
 * What was refused, however often it was tried.
 * @param {Card | null} card
 */
function attemptOf(card) {
  if (!card?.refused) return null;
  const { user, event, usage } = card.refused;
  return [card.combat, user, event.type, actorOf(event), usage?.item].join();
}

/**
 * It takes the place of the last refusal of the same attempt.
 * @param {Post} refusal
 */
export async function postRefusal(refusal) {
  const attempt = attemptOf(refusal.card);
  const earlier = game.messages.filter(
    (each) => each.id !== refusal.id && attemptOf(cardOf(each)) === attempt,
  );
  await post([refusal]);
  for (const message of earlier) if (game.messages.has(message.id)) await message.delete();
}
