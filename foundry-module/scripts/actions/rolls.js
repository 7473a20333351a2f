/**
 * The attack, damage and saving rolls that follow a use. dnd5e gives each a fresh copy of the roller's targets,
 * which may have changed, so the card's are put back, with what the rules said of them.
 * @import { Card } from "../chat/cards.js"
 * @import { Aim } from "../chat/aim.js"
 */

import { aimOf, isAimedAt } from "../chat/aim.js";
import { cardFor, cardOf, combatIn, whisperOf } from "../chat/cards.js";
import { holderOf, originOf, rollsForTargets } from "../chat/dnd5e.js";
import { neighbours } from "../foundry/neighbours.js";
import { on, safely } from "../foundry/notices.js";
import { wrap } from "../foundry/wrap.js";
import { itemSummary } from "../table/items.js";
import { status } from "../writer/election.js";
import { converse, partOf } from "./act.js";
import { coverSave, coverTargets } from "./cover.js";
import { preview } from "./requests.js";
import { ownAim, setTargets, writeTargets } from "./targets.js";
import { activityClass, steerOf } from "./use.js";

/** @typedef {{options?: {attackModeOptions?: {value?: string}[], defaultButton?: string}}} RollDialog */

const AT_RANGE = /^(thrown|ranged)/;

/** @param {RollConfig} config */
const clickedIn = ({ event }) =>
  event?.target?.closest?.("[data-message-id]")?.getAttribute("data-message-id");

/**
 * The usage message that a roll is made from.
 * @param {RollConfig} config
 * @param {RollMessage} message
 */
const usageBehind = (config, message) =>
  game.messages.get(originOf(message.data) ?? clickedIn(config) ?? "") ??
  neighbours.flatMap((each) => each.usageMessage?.(config, message) ?? [])[0];

/**
 * The last attack that was rolled from a usage message. Each says whether its hit is critical.
 * @param {string | undefined} usage
 */
const lastAttackFrom = (usage) =>
  game.messages.contents.findLast((each) => each.flags.mischia?.attack && originOf(each) === usage);

/**
 * Whether the user has since targeted someone else. One card may serve several attacks.
 * @param {Aim} aim The card's.
 */
const aimsElsewhere = (aim, at = ownAim()) => at.length > 0 && !isAimedAt(aim, at);

/** @param {RollConfig} config */
const weighedElsewhere = (config) => neighbours.some((each) => each.weighsRoll?.(config));

/**
 * A roll's own aim, or else its card's.
 * @param {RollConfig} config With `mischia`, a further attack, or a roll from one of Mischia's own buttons.
 * @param {RollMessage} message
 * @returns {{combat: Combat, aim: Aim, card?: Card} | null}
 */
function aimBehind(config, message) {
  const card = (!config.mischia && cardOf(usageBehind(config, message))) || undefined;
  const aim = config.mischia ?? card?.aim;
  const combat = game.combats.get(config.mischia?.combat ?? card?.combat ?? "");
  const stale = card?.aim && config.subject?.type === "attack" && aimsElsewhere(card.aim);
  return aim && combat && !stale ? { combat, aim, card } : null;
}

/**
 * Gives a roll the targets of its aim.
 * @param {RollConfig} config
 * @param {RollMessage} message
 */
function retarget(config, message) {
  config.mischia ??= neighbours.flatMap((each) => each.furtherAim?.(config) ?? [])[0];
  const found = aimBehind(config, message);
  if (found?.card) foundry.utils.setProperty(message.data, "flags.mischia.event", found.card.id);
  return found && { ...found, targets: writeTargets(message.data, found.combat, found.aim.targets) };
}

/**
 * Asks the rules about a further attack from a card. One on the card's own targets was allowed once, and is
 * never refused; but they may have fallen or taken cover since.
 * @param {Activity} activity
 * @param {Aim} earlier The card's.
 * @param {string[]} [at] Whom it is aimed at now.
 * @returns {Promise<RollConfig["mischia"] | false>} False if it is refused, and nothing if the card's aim stands.
 */
export async function aimAgain(activity, earlier, at = ownAim()) {
  const steer = status() === "ok" ? steerOf(activity) : undefined;
  const combat = steer && game.combats.get(steer.combat);
  if (!combat) return;
  const usage = { item: activity.item.id, activity: activity.id, config: {}, paid: true };
  const event = { type: /** @type {const} */ ("use"), ...steer.aim, at, dnd5e: itemSummary(activity) };
  const elsewhere = aimsElsewhere(earlier, at);
  const { reply } = elsewhere
    ? await converse(combat, event, { preview: true, approach: true, usage })
    : { reply: await preview(combat, { ...event, at: earlier.targets, loose: false }) };
  if (elsewhere && (reply?.kind === "refused" || reply?.kind === "question")) return false;
  if (reply?.kind !== "done") return;
  const report = partOf(reply);
  if (!report.retarget || !report.targets) return;
  setTargets(combat, report.targets);
  const card = cardFor(combat, reply.id ?? "", { notes: reply.players.notes });
  return { ...aimOf(report, report.targets), combat: combat.id, card: JSON.stringify(card) };
}

/**
 * @param {RollConfig} config
 * @param {RollDialog} dialog
 * @param {RollMessage} message
 */
function prepareAttack(config, dialog, message) {
  const pointed = holderOf(message.data)?.targets ?? [];
  const found = retarget(config, message);
  if (!found) return;
  const { combat, aim, targets } = found;
  const [only] = targets.length === 1 ? targets : [];
  if (pointed.length !== 1 || pointed[0] !== only) config.target = only?.ac;
  coverTargets(config, targets, combat, aim);
  if (!weighedElsewhere(config)) {
    if (aim.advantage) config.advantage = true;
    if (aim.disadvantage) config.disadvantage = true;
  }
  chooseMode(config, dialog, aim);
  foundry.utils.setProperty(message.data, "flags.mischia.attack", { critical: Boolean(aim.critical) });
  if (config.mischia?.card)
    foundry.utils.setProperty(message.data, "flags.mischia.card", config.mischia.card);
}

/**
 * Throws a weapon or strikes with it, unless the mode that dnd5e remembers already fits.
 * @param {RollConfig} config
 * @param {RollDialog} dialog
 * @param {Aim} aim
 */
function chooseMode(config, dialog, aim) {
  const modes = (dialog.options?.attackModeOptions ?? []).flatMap(({ value }) => value ?? []);
  const fitting = modes.filter((mode) => AT_RANGE.test(mode) === (aim.mode === "ranged"));
  if (!aim.mode || !fitting.length || fitting.includes(config.attackMode ?? "")) return;
  config.attackMode = fitting[0];
  for (const roll of config.rolls ?? []) roll.options = { ...roll.options, attackMode: fitting[0] };
}

/**
 * @param {RollConfig} config
 * @param {RollDialog} dialog
 * @param {RollMessage} message
 */
function prepareDamage(config, dialog, message) {
  const aim = retarget(config, message)?.aim;
  const usage = usageBehind(config, message);
  const attack = usage && lastAttackFrom(usage.id)?.flags.mischia.attack;
  if (!(attack ?? aim)?.critical || weighedElsewhere(config)) return;
  config.isCritical = true;
  dialog.options = { ...dialog.options, defaultButton: "critical" };
}

/**
 * @param {RollConfig} config
 * @param {RollDialog} _dialog
 * @param {RollMessage} message
 */
function prepareSave(config, _dialog, message) {
  const found = aimBehind(config, message);
  if (!found || found.aim.mode) return; // An attack's cover is for its armour class.
  coverSave(config, found.combat, found.aim);
}

/** @type {import("../foundry/wrap.js").Wrapper} */
async function rollAttack(activity, original, config = {}, ...rest) {
  // The attack that follows a use is already aimed, even if a click on some other card began that use.
  const clicked = clickedIn(config);
  const fromCard = clicked && (originOf(rest[1]?.data) ?? clicked) === clicked;
  const aim = fromCard && cardOf(game.messages.get(clicked))?.aim;
  const further = aim && (aimsElsewhere(aim) || lastAttackFrom(clicked));
  const mischia = further ? await safely(() => aimAgain(activity, aim)) : null;
  return mischia === false ? null : original(mischia ? { ...config, mischia } : config, ...rest);
}

/**
 * Adds the hidden creatures that an area caught to a GM's own copy of a message, and so to dnd5e's trays for
 * applying damage and effects. Nothing is saved.
 * @param {ChatMessage} message
 */
function revealTargets(message) {
  const whisper = game.user.isGM ? whisperOf(message.flags.mischia?.event ?? cardOf(message)?.id) : null;
  const combat = combatIn(whisper);
  if (combat && whisper?.unseen && !rollsForTargets(message))
    writeTargets(message, combat, whisper.unseen.creatures, { add: true });
}

export function registerRolls() {
  on("dnd5e.preRollAttack", prepareAttack);
  on("dnd5e.preRollDamage", prepareDamage);
  on("dnd5e.preRollSavingThrow", prepareSave);
  wrap("items", activityClass("attack"), "rollAttack", rollAttack);
  on("renderChatMessageHTML", revealTargets);
  on("createChatMessage", (/** @type {ChatMessage} */ whisper) => {
    const card = game.user.isGM ? cardOf(whisper) : null;
    const used =
      card?.unseen &&
      game.messages.contents.findLast((each) => each !== whisper && cardOf(each)?.id === card.id);
    if (used) revealTargets(used);
  });
}
