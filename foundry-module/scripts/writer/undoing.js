/**
 * Foundry's side of Undo and Redo. The service takes a step back; here its cards are marked, and for an item dnd5e
 * refunds the use and ends the concentration that it began. Redo does the reverse.
 * @import { Done, Note, Request } from "#wire"
 * @import { Receipt, Source } from "../table/receipts.js"
 *
 * @typedef {object} Sequel What follows from an accepted event. It is worked out before the reply is saved.
 * @property {Note[]} notes For the GMs.
 * @property {boolean} [secret] The players did not all see the use, so they are told nothing.
 * @property {() => Promise<unknown>} write
 */
import { cardOf, messagesOf, usageMessage } from "../chat/cards.js";
import { originOf } from "../chat/dnd5e.js";
import { creaturesOf } from "../table/creatures.js";
import { keep, lastingIn, receiptOf } from "../table/receipts.js";
import { gmViewIn } from "../table/saved.js";
import { turnOf } from "../table/templates.js";
import { activityOf, countOf, opposite, refundable } from "./refunds.js";

/**
 * @param {Receipt | undefined} receipt
 * @returns {Actor | null}
 */
const actorOf = (receipt) => (receipt ? fromUuidSync(receipt.actor, { strict: false }) : null);

/**
 * @param {string} code
 * @param {Receipt} receipt
 * @returns {Note}
 */
const about = (code, { creature, name }) => ({ code, actor: creature, name });

/**
 * @param {Combat} combat
 * @param {Pick<Request, "id" | "event">} submission
 * @param {Done} reply
 * @param {Source} [source]
 * @returns {Sequel | undefined}
 */
export function sequelOf(combat, submission, reply, source) {
  const { undone, redone } = reply.gm;
  const step = undone ?? redone;
  if (!step) return recording(combat, submission, reply, source);
  const receipt = receiptOf(combat, step);
  const actor = actorOf(receipt);
  const use = receipt && actor ? (undone ? refunding : spending)(combat, receipt, actor, reply) : null;
  return {
    notes: use?.notes ?? [],
    secret: receipt?.secret,
    async write() {
      for (const message of messagesOf(step)) await message.setFlag("mischia", "undone", Boolean(undone));
      await use?.write();
    },
  };
}

/**
 * @param {Combat} combat
 * @param {Pick<Request, "id" | "event">} submission
 * @param {Done} reply
 * @param {Source} [source]
 * @returns {Sequel | undefined}
 */
function recording(combat, { id, event }, { gm }, source) {
  const actor = event.type === "use" && creaturesOf(combat).get(event.actor)?.actor;
  if (!actor) return;
  const before = lastingIn(combat);
  const { templates } = gm;
  const isNew = (/** @type {string} */ effect) =>
    !before.includes(effect) || templates.some((each) => each.effect === effect);
  const made = gm.view.effects.filter((each) => each.owner === event.actor && isNew(each.id));
  /** @type {Receipt} */
  const receipt = {
    ...{ item: source?.item, activity: source?.activity, replaced: source?.replaced },
    id,
    creature: event.actor,
    actor: actor.uuid,
    name: (event.dnd5e ?? event.item)?.name ?? "",
    bond: event.bond,
    effects: made.map((each) => each.id),
    ...(templates.length && { area: { templates, turn: turnOf(combat), label: source?.label } }),
    secret: gm.withheld.actor || Boolean(usageMessage(id)?.whisper.length),
  };
  return { notes: [], write: () => keep(combat, receipt) };
}

/**
 * What a use has consumed and not got back: null for nothing, and undefined if there is no record.
 * @param {Receipt} receipt
 * @returns {Deltas | null | undefined}
 */
function consumedBy({ id, item, deltas }) {
  const message = usageMessage(id);
  if (!item) return null;
  return message ? (message.toObject().system.deltas ?? null) : deltas;
}

/**
 * The card is the record, as it is for dnd5e's own buttons, so that nothing is refunded twice.
 * @param {Combat} combat
 * @param {Receipt} receipt
 * @param {Deltas | null} deltas
 */
async function record(combat, receipt, deltas) {
  const message = usageMessage(receipt.id);
  await message?.update({ "system.deltas": deltas });
  await keep(combat, message ? receipt : { ...receipt, deltas });
}

/**
 * The receipt of a deleted card takes over its record.
 * @param {ChatMessage} message
 */
export function inherit(message) {
  const card = cardOf(message);
  const combat = card?.usage && game.combats.get(card.combat);
  const receipt = combat && receiptOf(combat, card.id);
  return receipt && keep(combat, { ...receipt, deltas: message.toObject().system.deltas ?? null });
}

/**
 * @param {Combat} combat
 * @param {Receipt} receipt
 * @param {Actor} actor
 * @param {Done} reply
 * @returns {Sequel}
 */
function refunding(combat, receipt, actor, { gm }) {
  const consumed = consumedBy(receipt);
  const activity = consumed && activityOf(actor, receipt, consumed);
  const deltas = activity ? refundable(actor, consumed) : null;
  const concentration = actor.effects.get(receipt.bond ?? "");
  const { replaced } = receipt;
  const told = gm.notes.some(({ code, name }) => code === "not_restored" && name === replaced?.name);
  const card = usageMessage(receipt.id);
  const rolled = card && (card.isRoll || game.messages.some((each) => originOf(each) === card.id));
  const notes = [
    deltas && countOf(deltas) && about("refunded", receipt),
    consumed !== null && !activity && about("not_refunded", receipt),
    concentration && about("concentration_undone", receipt),
    receipt.bond &&
      replaced &&
      !actor.effects.has(replaced.id) &&
      !told &&
      about("concentration_lost", { ...receipt, name: replaced.name }),
    rolled && about("rolls_stand", receipt),
  ];
  return {
    notes: notes.flatMap((note) => note || []),
    async write() {
      const refund = { deltas, concentration: concentration?.toObject() };
      if (activity && deltas) await activity.refund(deltas);
      await record(combat, { ...receipt, refund }, activity ? null : (consumed ?? null));
      if (concentration) await actor.endConcentration(concentration.id);
    },
  };
}

/**
 * @param {Combat} combat
 * @param {Receipt} receipt
 * @param {Actor} actor
 * @returns {Sequel}
 */
function spending(combat, { refund, ...receipt }, actor) {
  const owed = consumedBy(receipt) ? null : refund?.deltas;
  const activity = owed && activityOf(actor, receipt, owed);
  const paid = activity && countOf(refundable(actor, opposite(owed))) === countOf(opposite(owed));
  const others = [...(actor.concentration?.effects ?? [])].filter(({ id }) => id !== receipt.bond);
  const limit = actor.system.attributes?.concentration?.limit ?? 1;
  const ended = refund?.concentration && others.length >= limit && others[0];
  const notes = [
    owed && countOf(owed) && about(paid ? "spent_again" : "not_spent_again", receipt),
    refund?.concentration && about("concentration_redone", receipt),
  ];
  return {
    notes: notes.flatMap((note) => note || []),
    async write() {
      if (paid) await activity.refund(opposite(owed));
      await record(combat, receipt, paid ? owed : (consumedBy(receipt) ?? null));
      if (ended) await actor.endConcentration(ended.id);
    },
  };
}

/**
 * Plays a Redo. A spell's area lasts only while its concentration does, so that comes back first, under its old id.
 * @template {{kind: string} | null} T
 * @param {Combat} combat
 * @param {() => Promise<T>} play
 */
export async function withConcentration(combat, play) {
  const receipt = receiptOf(combat, gmViewIn(combat)?.redo?.id);
  const [parent, data] = [actorOf(receipt), receipt?.refund?.concentration];
  const lacks = data && parent && !parent.effects.has(receipt?.bond ?? "");
  const effect = lacks && (await getDocumentClass("ActiveEffect").create(data, { parent, keepId: true }));
  const reply = await play();
  if (effect && reply?.kind !== "done") await effect.delete();
  return reply;
}
