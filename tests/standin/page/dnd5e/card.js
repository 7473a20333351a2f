/** The usage card and its buttons. */
import { fromUuidSync } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { isDnd6 } from "../core/probe.js";
import { escapeHTML, mergeObject } from "../core/utils.js";
import { fromCard } from "./messages.js";
import { selectedTokens, targetsOf } from "./targets.js";
import { placeTemplate } from "./template.js";

export function cardContent(activity, message) {
  const { item, save, target, type } = activity;
  const buttons = [
    ["rollAttack", "Attack", type === "attack"],
    ["rollSave", `DC ${save?.dc.value} Saving Throw`, save],
    ["rollDamage", "Damage", activity.damage?.parts?.length || activity.healing || item.type === "weapon"],
    ["planTeleport", "Teleport", type === "teleport"],
    ["placeTemplate", "Place Measured Template", target.template.type],
    ["consumeResource", "Consume Resource", message.hasConsumption],
    ["refundResource", "Refund Resource", message.hasConsumption],
  ]
    .filter(([, , shown]) => shown)
    .map(([action, label]) => `<button type="button" data-action="${action}">${label}</button>`);
  return `<div class="chat-card activation-card"><section class="card-header">${escapeHTML(item.name)}</section><div class="card-buttons">${buttons.join("")}</div></div>`;
}

const targetedActors = (message) =>
  targetsOf(message)
    .map((target) => fromUuidSync(target.actor ?? target.uuid))
    .filter(Boolean);

const ACTIONS = {
  rollAttack: (activity, event, { id }) =>
    activity.rollAttack({ event }, {}, isDnd6() ? { data: fromCard(id) } : {}),
  rollDamage: (activity, event) => activity.rollDamage({ event }),
  planTeleport: (activity) => activity.planTeleport(),
  placeTemplate,

  /** dnd5e 5 rolls for the selected tokens, and dnd5e 6 for the card's targets, with the activity's bonus. */
  async rollSave({ save }, event, message) {
    const config = { event, ability: save.ability.first(), target: save.dc.value };
    if (isDnd6() && save.bonus) config.rolls = [{ parts: [save.bonus] }];
    for (const actor of isDnd6()
      ? targetedActors(message).filter((one) => one.isOwner)
      : selectedTokens().map((token) => token.actor)) {
      await actor.rollSavingThrow(config);
    }
  },

  async consumeResource(activity, event, message) {
    const config = {};
    await activity.consume({ consume: true, event, scaling: message.system.scaling }, config);
    if (config.data) await message.update(config.data);
  },

  async refundResource(activity, _event, message) {
    if (!message.system.deltas) return;
    await activity.refund(message.system.deltas);
    await message.update({ "system.deltas": null });
  },

  /** dnd5e 5 gives the effect an `origin`, and dnd5e 6 a `system.origin`. */
  async applyEffect(activity, event, message) {
    const effect = activity.item.effects.get(event.target.dataset.effectId);
    const { concentration, scaling, spellLevel } = message.system;
    const bond = activity.actor.effects.get(concentration);
    const origin = (bond ?? effect).uuid;
    const data = mergeObject(effect.toObject(), {
      disabled: false,
      transfer: false,
      ...(isDnd6() ? { "system.origin": { activity: activity.uuid, effect: bond?.uuid } } : { origin }),
      "flags.dnd5e": { dependentOn: origin, scaling, spellLevel },
    });
    const actors = targetsOf(message).length
      ? targetedActors(message)
      : selectedTokens().map((token) => token.actor);
    for (const actor of actors) {
      const existing = actor.effects.find((other) => other.flags.dnd5e?.dependentOn === origin);
      if (!actor.isOwner)
        ui.notifications.error("Effects cannot be applied to tokens you are not the owner of.");
      else await (existing?.update({ disabled: false }) ?? ActiveEffect.create(data, { parent: actor }));
    }
  },
};

/** What dnd5e adds to a message after core has rendered it and called `renderChatMessageHTML`. */
export function enrichMessage(message, element) {
  const activity = message.getAssociatedActivity();
  const content = element.querySelector(".message-content");
  if (activity && message.isContentVisible) {
    const effects = message.type === "usage" ? activity.applicableEffects : [];
    const names = targetsOf(message).map(({ name }) => `<li class="target">${escapeHTML(name)}</li>`);
    const buttons = effects.map(
      ({ id, name }) =>
        `<button type="button" data-action="applyEffect" data-effect-id="${id}">Apply ${escapeHTML(name)}</button>`,
    );
    content.insertAdjacentHTML("beforeend", `<ul class="targets">${names.join("")}</ul>${buttons.join("")}`);
    for (const button of content.querySelectorAll(".card-buttons > button")) {
      const { action } = button.dataset;
      if (
        (action !== "rollSave" && !message.isOwner) ||
        action === (message.system.deltas ? "consumeResource" : "refundResource")
      )
        button.hidden = true;
    }
    element.addEventListener("click", (event) => {
      const action = ACTIONS[event.target.closest("[data-action]")?.dataset.action];
      if (!action) return;
      const scaled = message
        .getAssociatedItem()
        .clone({ "flags.dnd5e.scaling": message.system.scaling }, { keepId: true });
      action(scaled.system.activities.get(activity.id), event, message);
    });
  }
  Hooks.callAll("dnd5e.renderChatMessage", message, element);
}
