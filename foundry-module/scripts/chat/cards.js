/**
 * Chat cards, as data in a message's `flags.mischia.card`. Each client words them in its own language.
 * @import { Answers, Done, GmReport, Note, Request } from "#wire"
 * @import { Aim } from "./aim.js"
 * @import { Names } from "../table/names.js"
 *
 * @typedef {GmReport["follow_ups"][number]} FollowUp
 *
 * @typedef {object} Caught Creatures that must save against an item, or take its damage.
 * @property {string | null} owner
 * @property {string} name The item's.
 * @property {string[]} creatures
 * @property {string} [item] Its id. A card or an effect from an earlier release has only the name.
 * @property {string | null} [activity]
 * @property {Aim["cover"]} [cover]
 *
 * @typedef {object} Usage How to use an activity again in the same way.
 * @property {string} item
 * @property {string} activity
 * @property {Pick<UsageConfig, "spell" | "scaling" | "cause">} config
 * @property {boolean} [paid] It was a further attack of a use that has already spent what it costs.
 *
 * @typedef {object} Question Asks the GM about an activity that is in doubt.
 * @property {string} item The item's uuid.
 * @property {string} activity
 * @property {string} topic The same for like tokens, so that five goblins ask once.
 *
 * @typedef {object} Card
 * @property {number} format
 * @property {string} id The event's.
 * @property {string} combat
 * @property {Note[]} notes
 * @property {Names} names Those of the creatures and zones in its notes, which may later be deleted.
 * @property {FollowUp[]} [followUps]
 * @property {Caught[]} [exposures]
 * @property {Caught} [unseen] The hidden creatures that an item caught.
 * @property {Aim} [aim] On dnd5e's usage card.
 * @property {Question} [question]
 * @property {boolean} [usage] It is part of dnd5e's usage card.
 * @property {boolean} [used] It tells of a use that has no such card.
 * @property {{event: Request["event"], answers?: Answers, user: string, usage?: Usage}} [refused]
 */

import { parse } from "#web/json.js";
import { compact } from "../table/compact.js";
import { namesIn } from "../table/names.js";

const FORMAT = 1;

/**
 * @param {string} event
 * @param {"P" | "G" | "Q" | "R"} kind For the players, for the GMs, a question, or a refusal.
 */
export const messageId = (event, kind) => kind + event.slice(1);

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

/**
 * All the cards of an event.
 * @param {string} event
 */
export const messagesOf = (event) => game.messages.filter((message) => cardOf(message)?.id === event);

/**
 * dnd5e's own card for a use.
 * @param {string} event
 */
export const usageMessage = (event) => messagesOf(event).find((message) => cardOf(message)?.usage);

/**
 * Whether the card's event has been taken back.
 * @param {ChatMessage} message
 */
export const isUndone = (message) => Boolean(message.flags.mischia?.undone);

/** @param {Card | null} card */
export const combatIn = (card) => (card ? game.combats.get(card.combat) : undefined);

/**
 * @param {Combat} combat
 * @param {string} id
 * @param {Partial<Card>} parts
 * @param {{id: string, name: string}[]} [zones] Those of a reply that is not saved yet.
 * @returns {Card}
 */
export function cardFor(combat, id, parts, zones = []) {
  const [all, text] = [namesIn(combat), JSON.stringify(parts)];
  const named = new Set(parts.notes?.flatMap((note) => note.zones ?? []));
  const known = new Map(all.zones);
  for (const zone of zones) known.set(zone.id, zone.name);
  const names = {
    creatures: all.creatures.filter(([creature]) => text.includes(`"${creature}"`)),
    zones: [...known].filter(([zone]) => named.has(zone)),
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
