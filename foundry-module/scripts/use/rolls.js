/**
 * The attack and damage rolls that follow a use. dnd5e gives each a fresh copy of the roller's targets, which
 * may have changed, so the card's are put back.
 */
import { cardOf, combatIn, whisperOf } from "../chat/cards.js";
import { on } from "../foundry/notices.js";
import { ownAim, writeTargets } from "./targets.js";

const AT_RANGE = /^(thrown|ranged)/;

/**
 * Gives a roll the targets of its usage card, and returns what that card says of the aim.
 * @param {RollConfig} config
 * @param {{data: MessageData}} message
 */
function retarget({ event, subject }, { data }) {
  const clicked = event?.target?.closest?.("[data-message-id]")?.getAttribute("data-message-id");
  const origin = data.flags?.dnd5e?.originatingMessage ?? data["flags.dnd5e.originatingMessage"] ?? clicked;
  const card = cardOf(game.messages.get(origin));
  const combat = combatIn(card);
  if (!card?.aim || !combat) return null;
  // One card may serve several attacks: a new target chosen by hand stands.
  const [pointed, { targets }] = [ownAim(), card.aim];
  const moved = pointed.length > 0 && pointed.toSorted().join() !== targets.toSorted().join();
  if (subject?.type === "attack" && moved) return null;
  foundry.utils.setProperty(data, "flags.mischia.event", card.id);
  return { ...card.aim, targets: writeTargets(data, combat, targets) };
}

/**
 * @param {RollConfig} config
 * @param {{options?: {attackModeOptions?: {value?: string}[]}}} dialog
 * @param {{data: MessageData}} message
 */
function prepareAttack(config, dialog, message) {
  const aim = retarget(config, message);
  if (!aim) return;
  config.target = aim.targets.length === 1 ? aim.targets[0].ac : undefined;
  if (aim.disadvantage) config.disadvantage = true;
  const modes = (dialog.options?.attackModeOptions ?? []).flatMap(({ value }) => value ?? []);
  const fitting = modes.filter((mode) => AT_RANGE.test(mode) === (aim.mode === "ranged"));
  if (!aim.mode || !fitting.length || fitting.includes(config.attackMode ?? "")) return;
  config.attackMode = fitting[0];
  for (const roll of config.rolls ?? []) roll.options = { ...roll.options, attackMode: fitting[0] };
}

/**
 * @param {RollConfig} config With `mischia`, the damage of a lasting effect, which names its own targets.
 * @param {unknown} _dialog
 * @param {{data: MessageData}} message
 */
function prepareDamage(config, _dialog, message) {
  const { combat = "", targets = [] } = config.mischia ?? {};
  const fight = game.combats.get(combat);
  if (fight) writeTargets(message.data, fight, targets);
  else retarget(config, message);
}

/**
 * Adds the hidden creatures that an area caught to a GM's own copy of a message, and so to dnd5e's trays for
 * applying damage and effects. Nothing is saved.
 * @param {ChatMessage} message
 */
export function revealTargets(message) {
  const whisper = game.user.isGM ? whisperOf(message.flags.mischia?.event ?? cardOf(message)?.id) : null;
  const combat = combatIn(whisper);
  if (combat && whisper?.unseen) writeTargets(message, combat, whisper.unseen.creatures, { add: true });
}

export function registerRolls() {
  on("dnd5e.preRollAttack", prepareAttack);
  on("dnd5e.preRollDamage", prepareDamage);
  on("renderChatMessageHTML", revealTargets);
  on("createChatMessage", (/** @type {ChatMessage} */ whisper) => {
    const card = game.user.isGM ? cardOf(whisper) : null;
    const used =
      card?.unseen &&
      game.messages.contents.findLast((each) => each !== whisper && cardOf(each)?.id === card.id);
    if (used) revealTargets(used);
  });
}
