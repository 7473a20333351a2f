/** dnd5e's own questions. Each carries the class `dnd5e2`, by which the driver tells them from a module's. */
import { escapeHTML } from "../core/utils.js";
import { DialogV2 } from "../ui/dialog.js";

function select(label, name, choices, chosen) {
  const options = choices.map(
    (value) => `<option value="${value}" ${value === chosen ? "selected" : ""}>${value}</option>`,
  );
  return `<div class="form-group"><label>${label}</label><select name="${name}">${options.join("")}</select></div>`;
}

const ask = (kind, title, content, label) =>
  DialogV2.input({ classes: ["dnd5e2", kind], window: { title }, content, ok: { label } });

export async function chooseActivity(item, activities) {
  const buttons = activities.map((activity) => ({
    action: activity.id,
    label: activity.name,
    callback: () => activity,
  }));
  return DialogV2.wait({ classes: ["dnd5e2", "activity-choice"], window: { title: item.name }, buttons });
}

export async function configureUsage(activity, usage, options) {
  let content = `<p>${escapeHTML(activity.name)}</p>`;
  if (usage.spell && usage.scaling !== false) {
    const slots = Object.entries(activity.actor.system.spells).filter(
      ([, slot]) => slot.level >= activity.item.system.level,
    );
    content += select(
      "Cast at Level",
      "spell.slot",
      slots.map(([key]) => key),
      usage.spell.slot,
    );
  }
  if (
    activity.target.template.type &&
    options?.display?.create !== false &&
    options?.display?.create?.measuredTemplate !== false
  ) {
    content += `<label><input type="checkbox" name="create.measuredTemplate" ${usage.create?.measuredTemplate ? "checked" : ""}> Place Template</label>`;
  }
  const answer = await ask(
    "activity-usage",
    activity.item.name,
    content,
    activity.isSpell ? "Cast Spell" : "Use Ability",
  );
  return answer && foundry.utils.mergeObject(usage, answer);
}

/** It has only its default button, and as in dnd5e the button decides whether damage is critical. */
export async function configureRoll(title, config, options) {
  const critical = options?.defaultButton === "critical";
  const modes = (options?.attackModeOptions ?? []).flatMap((mode) => mode.value ?? []);
  const answer = await ask(
    "roll-configuration",
    title,
    modes.length ? select("Attack Mode", "attackMode", modes, config.attackMode) : "",
    critical
      ? "Critical Hit"
      : ["Disadvantage", "Normal", "Advantage"][config.rolls[0].options.advantageMode + 1],
  );
  return answer && Object.assign(config, answer, { isCritical: critical });
}
