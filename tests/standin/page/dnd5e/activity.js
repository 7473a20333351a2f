/** An activity, and the steps of using one. All of them run on the user's client alone. */
import { chosenMode } from "../core/chat.js";
import { fromUuidSync } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { deepClone, getProperty, mergeObject, setProperty } from "../core/utils.js";
import { cardContent } from "./card.js";
import { configureUsage } from "./dialogs.js";
import { prepareMeasures } from "./item.js";
import { aboutActivity, fromCard } from "./messages.js";
import { rollDamage } from "./rolls.js";
import { selectedTokens } from "./targets.js";
import { placeTemplate } from "./template.js";

const DEFAULTS = {
  activation: { type: "action", override: false },
  consumption: { spellSlot: true, targets: [], scaling: { allowed: false } },
  duration: { units: "inst", concentration: false, override: false },
  range: { units: "self", override: false },
  target: { template: { type: "" }, affects: { type: "", choice: false }, prompt: true, override: false },
  effects: [],
  flags: {},
};

const INHERITED = { spell: ["activation", "duration", "range", "target"], weapon: ["range"] };

export class Activity {
  constructor(source, item) {
    Object.assign(this, mergeObject(deepClone(DEFAULTS), deepClone(source)));
    Object.defineProperties(this, { item: { value: item }, _source: { value: source } });
    this.name ||= this.type.capitalize();
    if (this.save) this.save.ability = new Set([this.save.ability].flat());
  }

  /** The fields that the item's type has are the item's, unless the activity overrides them or is a rider. */
  prepareFinalData(data) {
    for (const key of INHERITED[this.item.type] ?? []) {
      if (!this[key].override && !this.isRider) mergeObject(this[key], deepClone(this.item.system[key]));
    }
    const { range } = this;
    if (range.long > range.value) range.value = range.long;
    else range.value ||= range.reach;
    prepareMeasures(this, data);
    if (this.type === "attack") {
      const value = this.attack?.type?.value || this.item.system.attackType || "melee";
      mergeObject(this, { attack: { type: { value } } });
    }
    if (this.save)
      this.save.dc = { ...this.save.dc, value: Number(this.save.dc?.formula) || 11 + (data.prof ?? 2) };
  }

  get id() {
    return this._id;
  }
  get actor() {
    return this.item.actor;
  }
  get uuid() {
    return `${this.item.uuid}.Activity.${this.id}`;
  }
  get relativeUUID() {
    return `.Item.${this.item.id}.Activity.${this.id}`;
  }
  get isSpell() {
    return this.item.type === "spell";
  }
  get isRider() {
    return Boolean(this.item.flags.dnd5e?.riders?.activity?.includes(this.id));
  }
  get canUse() {
    return !this.isRider;
  }
  get requiresConcentration() {
    return this.duration.concentration;
  }
  get requiresSpellSlot() {
    return this.isSpell && this.item.system.level > 0 && ["spell", "pact"].includes(this.item.system.method);
  }
  get applicableEffects() {
    return this.effects.map(({ _id }) => this.item.effects.get(_id)).filter(Boolean);
  }
  get messageFlags() {
    const summary = ({ type, id, uuid }) => ({ type, id, uuid });
    return { activity: summary(this), item: summary(this.item) };
  }

  toObject() {
    return deepClone(this._source);
  }
  getRollData() {
    return { ...this.item.getRollData(), activity: { ...this } };
  }
  getUsageToken() {
    return selectedTokens(this.actor)[0]?.document;
  }
  getLinkedActivity(uuid = this.item.flags.dnd5e?.cachedFor) {
    return fromUuidSync(uuid, { relative: this.actor });
  }
  rollDamage(config, dialog, message) {
    return rollDamage(this, config, dialog, message);
  }

  async use(usageOptions = {}, dialogOptions = {}, messageOptions = {}) {
    if (!this.item.isOwner) return void ui.notifications.error("DND5E.DocumentUseWarn");
    const item = this.item.clone({}, { keepId: true });
    let activity = item.system.activities.get(this.id);
    const usage = activity._prepareUsageConfig(deepClone(usageOptions));
    const dialog = mergeObject({ configure: true }, dialogOptions);
    const data = mergeObject(aboutActivity(this), {
      system: { effects: this.applicableEffects.map(({ id }) => `.ActiveEffect.${id}`) },
    });
    const message = mergeObject({ create: true, data, hasConsumption: usage.hasConsumption }, messageOptions);
    if (!Hooks.call("dnd5e.preUseActivity", activity, usage, dialog, message)) return undefined;

    const hasChoices =
      usage.concentration?.begin ||
      usage.create?.measuredTemplate ||
      usage.consume?.spellSlot ||
      usage.scaling !== false;
    if (dialog.configure && hasChoices && !(await configureUsage(activity, usage, dialog.options)))
      return undefined;

    activity._scale(usage, message);
    activity = item.system.activities.get(this.id);
    const updates = await activity.consume(usage, message);
    if (updates === false) return undefined;

    const results = { effects: await activity._concentrate(usage, message), templates: [], updates };
    results.message = await activity._createUsageMessage(message);
    if (usage.create?.measuredTemplate) results.templates = await placeTemplate(activity);
    if (Hooks.call("dnd5e.postUseActivity", activity, usage, results) && usage.subsequentActions !== false) {
      activity._triggerSubsequentActions?.({ data: fromCard(results.message?.id) });
    }
    return results;
  }

  _prepareUsageConfig(usage) {
    const linked = this.getLinkedActivity(usage.cause?.activity);
    const { level, method } = this.item.system;
    if (usage.create !== false)
      usage.create = {
        measuredTemplate: Boolean(this.target.template.type) && this.target.prompt,
        ...usage.create,
      };
    if (usage.consume !== false) {
      usage.hasConsumption = !linked && this.requiresSpellSlot && this.consumption.spellSlot;
      if (usage.consume !== true) usage.consume = { spellSlot: usage.hasConsumption, ...usage.consume };
    }
    const scales = (linked ?? this).consumption.scaling.allowed || (!linked && this.isSpell && level > 0);
    usage.scaling = scales && !this.item.flags.dnd5e?.spellLevel ? (usage.scaling ?? 0) : false;
    if (this.requiresSpellSlot)
      usage.spell = {
        slot: method === "pact" ? "pact" : `spell${linked?.spell?.level || level}`,
        ...usage.spell,
      };
    if (this.requiresConcentration && !game.settings.get("dnd5e", "disableConcentration")) {
      usage.concentration = {
        begin: true,
        end: this.actor.concentration.effects.first()?.id,
        ...usage.concentration,
      };
    }
    if (linked) usage.cause = { activity: linked.relativeUUID, ...usage.cause };
    return usage;
  }

  _scale(usage, message) {
    const fixed = this.item.flags.dnd5e?.spellLevel;
    const level = this.isSpell && this.actor.system.spells[usage.spell?.slot]?.level;
    if (fixed) usage.scaling = Math.max(0, fixed.value - fixed.base);
    else if (level) {
      usage.scaling = level - this.item.system.level;
      message.data.system.spellLevel = level;
    }
    if (!usage.scaling) return;
    message.data.system.scaling = usage.scaling;
    this.item.updateSource({ "flags.dnd5e.scaling": usage.scaling });
  }

  async consume(usage, message) {
    if (!Hooks.call("dnd5e.preActivityConsumption", this, usage, message)) return false;
    const updates = { activity: {}, actor: {}, create: [], delete: [], item: [], rolls: [] };
    const key = usage.spell?.slot ?? `spell${this.item.system.level + (usage.scaling || 0)}`;
    const slot = this.actor.system.spells[key];
    const keyPath = `system.spells.${key}.value`;
    const spends =
      slot && !usage.cause && this.requiresSpellSlot && (usage.consume === true || usage.consume?.spellSlot);
    if (spends && !slot.value) {
      ui.notifications.error(`You have no available spell slots with which to cast ${this.item.name}`);
      return false;
    }
    if (spends) setProperty(updates.actor, keyPath, slot.value - 1);
    const deltas = { actor: spends ? [{ keyPath, delta: -1 }] : [], item: {} };
    const charged =
      usage.consume !== false && this.consumption.targets.some(({ type }) => type === "itemUses");
    if (charged) this._spendUse(updates, deltas);
    if (!Hooks.call("dnd5e.activityConsumption", this, usage, message, updates)) return false;
    await this._applyUpdates(updates);
    if (spends || charged) setProperty(message, "data.system.deltas", deltas);
    if (usage.cause) setProperty(message, "data.system.cause", usage.cause.activity);
    return Hooks.call("dnd5e.postActivityConsumption", this, usage, message, updates) && updates;
  }

  /** One of the item's own uses. The last use of a consumable destroys it, and the card keeps a copy. */
  _spendUse(updates, deltas) {
    const item = this.actor.items.get(this.item.id);
    const { spent = 0, max, autoDestroy } = item.system.uses;
    if (autoDestroy && spent + 1 >= Number(max)) {
      updates.delete.push(item.id);
      deltas.deleted = [item.toObject()];
    } else {
      updates.item.push({ _id: item.id, "system.uses.spent": spent + 1 });
      deltas.item[item.id] = [{ keyPath: "system.uses.spent", delta: 1 }];
    }
  }

  async _applyUpdates(updates) {
    const { actor } = this;
    await actor.update(updates.actor);
    for (const data of updates.create)
      if (!actor.items.has(data._id)) await Item.create(data, { parent: actor, keepId: true });
    for (const id of updates.delete) await actor.items.get(id)?.delete();
    for (const { _id, ...changes } of updates.item) await actor.items.get(_id)?.update(changes);
  }

  /** It takes each change off the present value, and checks no bounds. */
  refund({ actor = [], item = {}, created = [], deleted = [] }) {
    const less = (holder, changes) =>
      Object.fromEntries(
        changes.map(({ keyPath, delta }) => [keyPath, getProperty(holder, keyPath) - delta]),
      );
    const items = Object.entries(item).filter(([id]) => this.actor.items.has(id));
    return this._applyUpdates({
      actor: less(this.actor, actor),
      item: items.map(([_id, changes]) => ({ _id, ...less(this.actor.items.get(_id), changes) })),
      create: deleted,
      delete: created,
    });
  }

  /** The new concentration begins before the old one ends, and both effects are returned. */
  async _concentrate({ concentration, scaling }, message) {
    if (!concentration?.begin) return [];
    const effect = await this.actor.beginConcentrating(this, { "flags.dnd5e.scaling": scaling });
    if (effect) message.data.system.concentration = effect.id;
    const ended = concentration.end ? await this.actor.endConcentration(concentration.end) : [];
    return [effect, ...ended].filter(Boolean);
  }

  async _createUsageMessage(message) {
    const data = {
      type: "usage",
      content: cardContent(this, message),
      speaker: ChatMessage.getSpeaker({ actor: this.actor }),
    };
    const config = mergeObject({ data, rollMode: chosenMode() }, message);
    Hooks.callAll("dnd5e.preCreateUsageMessage", this, config);
    ChatMessage.applyRollMode(config.data, config.rollMode);
    const card = config.create === false ? config.data : await ChatMessage.create(config.data);
    Hooks.callAll("dnd5e.postCreateUsageMessage", this, card);
    return card;
  }
}
