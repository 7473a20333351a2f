/** Attack, damage and saving rolls. An activity's roll takes a fresh copy of the roller's targets. */
import { chosenMode, modeOption } from "../core/chat.js";
import { Roll } from "../core/dice.js";
import { Hooks } from "../core/hooks.js";
import { mergeObject } from "../core/utils.js";
import { configureRoll } from "./dialogs.js";
import { aboutActivity, aboutRoll, fromCard } from "./messages.js";
import { targetDescriptors } from "./targets.js";

async function build(formula, config, dialog, message) {
  const names = [...config.hookNames, ""].map((name) => name.capitalize());
  const allowed = (hooks, ...args) =>
    hooks.every((hook) => Hooks.call(`dnd5e.${hook}`, ...args, config, dialog, message));
  config.rolls = [{ parts: [], options: {}, ...config.rolls?.[0] }];
  if (!allowed(names.flatMap((name) => [`preRoll${name}`, `preRoll${name}V2`]))) return null;
  const [{ parts, data, options }] = config.rolls;
  const [advantage, disadvantage] = ["advantage", "disadvantage"].map((key) => options[key] || config[key]);
  options.advantageMode = Number(Boolean(advantage)) - Number(Boolean(disadvantage));
  if (dialog.configure !== false && !(await configureRoll(message.data.flavor, config, dialog.options)))
    return null;
  const { target, attackMode, mastery, isCritical } = config;
  const rolls = [
    new Roll(
      [formula, ...parts].join(" + "),
      { ...config.subject.getRollData(), ...data },
      {
        target,
        attackMode,
        mastery,
        isCritical,
        ...config.rolls[0].options,
      },
    ),
  ];
  if (
    !allowed(
      names.map((name) => `post${name}RollConfiguration`),
      rolls,
    )
  )
    return null;
  await rolls[0].evaluate();
  const about = message.data.flags?.dnd5e?.roll;
  if (about?.type === "attack") Object.assign(about, { attackMode, mastery });
  const card = config.event?.target.closest("[data-message-id]");
  if (card) mergeObject(message.data, fromCard(card.dataset.messageId));
  if (message.create)
    rolls[0].parent = await rolls[0].toMessage(message.data, modeOption(message.rollMode ?? chosenMode()));
  return rolls;
}

function messageFor(activity, type, options) {
  const data = {
    flavor: `${activity.item.name} - ${type.capitalize()} Roll`,
    ...mergeObject(aboutActivity(activity), aboutRoll(type)),
    speaker: ChatMessage.getSpeaker({ actor: activity.actor }),
  };
  return mergeObject({ create: true, data }, options);
}

function announce(rolls, hooks, details) {
  for (const hook of rolls ? hooks : []) Hooks.callAll(`dnd5e.${hook}`, rolls, details);
  return rolls;
}

export async function rollAttack(subject, options = {}, dialog = {}, message = {}) {
  const targets = targetDescriptors();
  const { attackModes = [], masteryOptions } = subject.item.system;
  const config = {
    attackMode: attackModes[0]?.value,
    mastery: masteryOptions?.[0].value,
    target: targets.length === 1 ? targets[0].ac : undefined,
    ...options,
    subject,
    hookNames: ["attack", "d20Test"],
  };
  const dialogConfig = mergeObject({ options: { attackModeOptions: attackModes } }, dialog);
  const rolls = await build("1d20 + @prof", config, dialogConfig, messageFor(subject, "attack", message));
  return announce(rolls, ["rollAttack", "rollAttackV2", "postRollAttack"], { subject });
}

export async function rollDamage(subject, options = {}, dialog = {}, message = {}) {
  const part = subject.healing ?? subject.damage?.parts?.[0] ?? subject.item.system.damage?.base;
  const formula = part?.denomination ? `${part.number ?? 1}d${part.denomination}` : "1";
  const config = { ...options, subject, hookNames: ["damage"] };
  const rolls = await build(
    formula,
    config,
    dialog,
    messageFor(subject, subject.type === "heal" ? "healing" : "damage", message),
  );
  return announce(rolls, ["rollDamage", "rollDamageV2"], { subject });
}

export async function rollSave(subject, options = {}, dialog = {}, message = {}) {
  const { ability } = options;
  const data = {
    flavor: `${ability.toUpperCase()} Saving Throw`,
    ...aboutRoll("save", { ability }),
    speaker: ChatMessage.getSpeaker({ actor: subject }),
  };
  const config = { ...options, subject, hookNames: ["SavingThrow", "d20Test"] };
  const { cover } = subject.system.attributes.ac;
  if (ability === "dex")
    config.rolls = [{ parts: ["@cover", ...(options.rolls?.[0].parts ?? [])], data: { cover } }];
  const rolls = await build(
    `1d20 + @abilities.${ability}.mod`,
    config,
    dialog,
    mergeObject({ create: true, data }, message),
  );
  return announce(rolls, ["rollSavingThrow"], { ability, subject });
}
