/**
 * What a card's buttons do.
 * @import { Caught, Card, FollowUp } from "../chat/cards.js"
 */

import { cardOf } from "../chat/cards.js";
import { failedSave, originOf } from "../chat/dnd5e.js";
import { t } from "../foundry/words.js";
import { creaturesOf, owns, playsHere } from "../table/creatures.js";
import { wording } from "../table/names.js";
import { act } from "./act.js";
import { choose } from "./choice-prompt.js";
import { useAnyway } from "./use.js";

/**
 * The GM's "allow anyway". The card goes, so that it is allowed only once.
 * @param {Combat} combat
 * @param {ChatMessage} message
 * @param {Card} card
 */
export async function allow(combat, message, { id, refused }) {
  if (!refused) return;
  const { event, answers, user, usage } = refused;
  if (event.type === "use" && usage) {
    await message.delete();
    await useAnyway(combat, { event, answers, user, usage });
  } else if (await act(combat, event, { id, answers, force: true })) {
    await message.delete();
  }
}

/**
 * The GM's "Take back": Undo for this card's use, whatever came after it.
 * @param {Combat} combat
 * @param {Card} card
 */
export const takeBack = (combat, { id }) => act(combat, { type: "undo", of: id });

/**
 * Whether each creature that has rolled a saving throw from an event's cards failed it. Where another module rolls
 * them, its adapter lists them on the usage card, in `flags.mischia.saves`.
 * @param {Card} card
 */
function savesAgainst({ id }) {
  /** @type {Map<string | undefined, boolean>} */
  const failed = new Map();
  for (const message of game.messages) {
    const [outcome, { saves }] = [failedSave(message), message.flags.mischia ?? {}];
    if (outcome !== null && cardOf(game.messages.get(originOf(message) ?? ""))?.id === id)
      failed.set(message.speaker.token, outcome);
    if (saves && cardOf(message)?.id === id) for (const [token, fails] of saves) failed.set(token, fails);
  }
  return failed;
}

/**
 * @param {Card} card
 * @param {FollowUp} followUp
 */
export function labelOf({ names }, followUp) {
  if (followUp.type !== "seize") return t(`board.offer.${followUp.type}`);
  return t(`board.offer.${followUp.how}`, { actor: wording(names).creature(followUp.actor) });
}

/**
 * A push, a grapple or the like, for those who failed the save. If some of several have not rolled, the user says who.
 * @param {Combat} combat
 * @param {Card} card
 * @param {FollowUp} followUp
 */
export async function follow(combat, card, followUp) {
  const failed = savesAgainst(card);
  const left = followUp.targets.filter((id) => failed.get(id) ?? true);
  const known = followUp.targets.length === 1 || left.every((id) => failed.has(id));
  const choices = left.map((id) => ({ id, creatures: [id], chosen: failed.has(id) }));
  const prompt = { code: "ask_pick", values: { most: left.length } };
  const title = labelOf(card, followUp);
  const targets = known
    ? left
    : await choose(combat, { asks: "pick", prompt, choices, most: left.length }, title);
  if (!targets) return;
  if (!targets.length) return ui.notifications.info(t("play.all_saved"));
  await act(combat, { ...followUp, targets });
}

/**
 * The activities with which an item's owner deals its saving throw and its damage, at the level it was cast.
 * @param {Combat} combat
 * @param {Caught} caught
 */
export function rollsFor(combat, { owner, name, item: used, activity }) {
  const actor = creaturesOf(combat).get(owner ?? "")?.actor;
  const item = [...(actor?.concentration?.items ?? []), ...(actor?.items ?? [])].find((each) =>
    used ? each.id === used : each.name === name,
  );
  const all = item?.system.activities?.filter(({ id }) => !activity || id === activity) ?? [];
  const save = all.find((each) => each.save);
  return { save, damage: [save, ...all].find((each) => each?.damage?.parts?.length) };
}

/**
 * Those of the creatures that this user rolls for. A GM rolls for the players' only if there are no others.
 * @param {Combat} combat
 * @param {string[]} ids
 */
export function rollers(combat, ids) {
  const creatures = creaturesOf(combat);
  const mine = ids.flatMap((id) => creatures.get(id) ?? []).filter((each) => owns(game.user, each));
  return mine.some(playsHere) ? mine.filter(playsHere) : mine;
}

/**
 * @param {Combat} combat
 * @param {Caught} caught
 * @param {Event} event
 */
export async function rollSaves(combat, caught, event) {
  const activity = rollsFor(combat, caught).save;
  if (!activity?.save) return;
  const { ability, dc, bonus } = activity.save;
  const part = bonus && Roll.replaceFormulaData(bonus, activity.getRollData(), { missing: "0" });
  for (const { actor, token, hidden } of rollers(combat, caught.creatures)) {
    const config = {
      event,
      ability: [...ability][0],
      target: dc.value,
      mischia: { combat: combat.id, targets: caught.creatures, cover: caught.cover },
      ...(part && { rolls: [{ parts: [part] }] }),
    };
    const data = { speaker: ChatMessage.getSpeaker({ actor, token }) };
    await actor?.rollSavingThrow(config, {}, { data, ...(hidden && privately()) });
  }
}

const privately = () => ({ rollMode: game.release.generation < 14 ? "gmroll" : "gm" });

/**
 * @param {Combat} combat
 * @param {Caught} caught
 * @param {Event} event
 * @param {boolean} secret
 */
export function rollDamage(combat, caught, event, secret) {
  const { damage } = rollsFor(combat, caught);
  if (!damage) return;
  const { item } = damage;
  const bond = [...(item.actor?.concentration?.effects ?? [])].find(
    ({ flags }) => flags.dnd5e?.item?.id === item.id,
  );
  const scaled = item.clone({ "flags.dnd5e.scaling": bond?.flags.dnd5e?.scaling ?? 0 }, { keepId: true });
  const config = { event, mischia: { combat: combat.id, targets: caught.creatures } };
  return scaled.system.activities?.get(damage.id)?.rollDamage(config, {}, secret ? privately() : {});
}

/**
 * dnd5e's button rolls saving throws for the selected tokens, so select the card's targets, unless some of them
 * already are.
 * @param {Combat} combat
 * @param {string[]} targets
 */
export function selectRollers(combat, targets) {
  const selected = canvas.tokens?.controlled ?? [];
  if (selected.length && selected.every(({ id }) => targets.includes(id))) return;
  const tokens = rollers(combat, targets).flatMap(({ token }) => token?.object ?? []);
  for (const [index, token] of tokens.entries()) token.control({ releaseOthers: !index });
}
