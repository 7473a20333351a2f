/**
 * Chat cards, as data in a message's `flags.mischia.card`. Each client words them in its own language.
 * @import { Answers, Done, GmReport, Note, PlayerReport, Refusal, Request } from "../wire"
 * @import { Extras, Order } from "../fight/queue.js"
 * @import { Names } from "../fight/wording.js"
 * @import { Usage } from "../use/use.js"
 *
 * @typedef {GmReport["follow_ups"][number]} FollowUp
 *
 * @typedef {object} Caught Creatures that must save against an item, or take its damage.
 * @property {string | null} owner
 * @property {string} name The item's.
 * @property {string[]} creatures
 * @property {string | null} [activity]
 *
 * @typedef {object} Card
 * @property {number} format
 * @property {string} id The event's.
 * @property {string} combat
 * @property {Note[]} notes
 * @property {Names} names Of those it mentions, so that it can be read when they are gone.
 * @property {FollowUp[]} [followUps]
 * @property {Caught[]} [exposures]
 * @property {Caught} [unseen] The hidden creatures that an item caught.
 * @property {{targets: string[], mode: string | null, disadvantage: boolean}} [aim] On dnd5e's usage card.
 * @property {boolean} [usage] It is part of dnd5e's usage card.
 * @property {{event: Request["event"], answers?: Answers, user: string, usage?: Usage}} [refused]
 *
 * @typedef {object} Post A message to create. Its id follows from the event's, so it cannot be doubled.
 * @property {string} id
 * @property {Card} card
 * @property {boolean} [secret]
 * @property {string} [speaker] A creature.
 * @property {{roll: object, author: string}} [rolled]
 */
import { parse } from "../fight/saved.js";
import { namesIn, wording } from "../fight/wording.js";
import { compact } from "../table/compact.js";
import { creaturesOf } from "../table/creatures.js";

const FORMAT = 1;
/** The GM has just done these by hand, and needs no card to say so. */
const UNSAID = ["placed", "undone", "merged", "split"];

/**
 * @param {string} event
 * @param {"P" | "G" | "R"} kind For the players, for the GMs, or a refusal.
 */
const messageId = (event, kind) => kind + event.slice(1);

/**
 * @param {ChatMessage | undefined} message
 * @returns {Card | null}
 */
export function cardOf(message) {
  const card = parse(message?.flags.mischia?.card);
  return card?.format === FORMAT ? card : null;
}

/**
 * What the GMs alone were told of an event.
 * @param {string | undefined} event
 */
export function whisperOf(event) {
  const message = typeof event === "string" ? game.messages.get(messageId(event, "G")) : undefined;
  return message?.author?.isGM ? cardOf(message) : null;
}

/** @param {Card | null} card */
export const combatIn = (card) => (card ? game.combats.get(card.combat) : undefined);

/**
 * @param {Combat} combat
 * @param {string} id
 * @param {Partial<Card>} parts
 * @param {Names["zones"]} [zones] Those of a reply that is not saved yet.
 * @returns {Card}
 */
function cardFor(combat, id, parts, zones = []) {
  const [all, text] = [namesIn(combat), JSON.stringify(parts)];
  const named = new Set(parts.notes?.flatMap((note) => note.zones ?? []));
  const names = {
    creatures: all.creatures.filter(([creature]) => text.includes(`"${creature}"`)),
    zones: [...new Map([...all.zones, ...zones])].filter(([zone]) => named.has(zone)),
  };
  return { format: FORMAT, id, combat: combat.id, notes: [], ...compact(parts), names };
}

/**
 * Our part of dnd5e's usage card.
 * @param {Combat} combat
 * @param {Done} reply
 * @param {Card["aim"]} aim
 */
export function usageCard(combat, { id, players }, aim) {
  const parts = { usage: true, notes: players.notes, followUps: players.follow_ups, aim };
  return JSON.stringify(cardFor(combat, id ?? "", parts));
}

/**
 * What the GM's report has and the players' lacks. A note that differs only by a zone's name is not repeated.
 * @param {GmReport} gm
 * @param {PlayerReport} players
 * @param {Request["event"]} event
 * @returns {Partial<Card>}
 */
function secrets(gm, players, event) {
  const gist = (/** @type {Note} */ note) =>
    [note.code.replace(/_vague$/, ""), note.actor, note.others].join();
  const told = new Set(players.notes.map(gist));
  const without = (/** @type {string[]} */ all, /** @type {string[]} */ seen = []) =>
    all.filter((id) => !seen.includes(id));
  const unseen = players.targets ? without(gm.targets ?? [], players.targets) : [];
  return {
    notes: gm.notes.filter((note) => !told.has(gist(note)) && !UNSAID.includes(note.code)),
    followUps: gm.follow_ups
      .map((each) => ({
        ...each,
        targets: players.targets ? without(each.targets, players.targets) : each.targets,
      }))
      .filter(({ targets }) => targets.length),
    exposures: gm.exposures
      .map((each) => {
        const seen = players.exposures.filter(({ effect, owner }) => effect === each.effect && owner);
        return {
          ...each,
          creatures: without(
            each.creatures,
            seen.flatMap(({ creatures }) => creatures),
          ),
        };
      })
      .filter(({ creatures }) => creatures.length),
    unseen:
      event.type === "use" && unseen.length
        ? {
            owner: event.actor,
            name: event.dnd5e?.name ?? "",
            activity: event.dnd5e?.activity,
            creatures: unseen,
          }
        : undefined,
  };
}

/**
 * The cards of an accepted event: one for all and one for the GMs, each only if it has something to say.
 * @param {Combat} combat
 * @param {Order} order
 * @param {Done} reply
 * @param {Extras} extras
 * @returns {Post[]}
 */
export function postsFor(combat, { id, event }, { gm, players }, { carded, rolled }) {
  const zones = gm.view.zones.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const exposures = players.exposures.filter(({ owner }) => owner);
  const notes = players.notes.filter(({ code }) => !UNSAID.includes(code));
  const open = carded ? { exposures } : { notes, followUps: players.follow_ups, exposures };
  const actor = ("actor" in event && event.actor) || undefined;
  const forAll = {
    id: messageId(id, "P"),
    card: cardFor(combat, id, open, zones),
    speaker: creaturesOf(combat).get(actor ?? "")?.hidden ? undefined : actor,
    rolled: rolled && players.rolled ? { roll: rolled.roll.toJSON(), author: rolled.user.id } : undefined,
  };
  const forGMs = {
    id: messageId(id, "G"),
    card: cardFor(combat, id, secrets(gm, players, event), zones),
    secret: true,
  };
  return [forAll, forGMs].filter(({ card }) => card.notes.length || card.exposures || card.followUps);
}

/**
 * @param {Combat} combat
 * @param {Order} order
 * @param {Refusal} refusal
 * @param {User} user
 * @param {Usage} [usage]
 * @returns {Post}
 */
export function refusalPost(combat, { id, event, answers }, { reason, hints }, user, usage) {
  const card = cardFor(combat, id, {
    notes: [reason, ...hints],
    refused: { event, answers, user: user.id, usage },
  });
  return {
    id: messageId(id, "R"),
    card,
    secret: true,
    speaker: ("actor" in event && event.actor) || undefined,
  };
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
