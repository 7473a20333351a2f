import { Document } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { deepClone, mergeObject } from "../core/utils.js";
import { applyChanges, statusEffects } from "./effect.js";
import { rollSave } from "./rolls.js";
import { finishSpeeds, inheritSpecies, migrate } from "./speeds.js";

const SECONDS = { round: 6, minute: 60, hour: 3600, day: 86400 };

/** The values that a class's ScaleValue advancements have reached at `level`. */
function scaleValues(item, level) {
  const values = {};
  for (const { configuration, title } of item.advancement.byType.ScaleValue ?? []) {
    const reached = Object.entries(configuration.scale).filter(([from]) => Number(from) <= level);
    if (!reached.length) continue;
    const value = Object.assign({}, ...reached.map(([, step]) => step));
    value.toString = () => String(value.value ?? `${value.number ?? ""}d${value.faces}`);
    values[configuration.identifier || title.slugify()] = value;
  }
  return values;
}

export class Actor extends Document {
  static documentName = "Actor";
  static embedded = { Item: "items", ActiveEffect: "effects" };
  static defaults = {
    img: "icons/svg/mystery-man.svg",
    ownership: { default: 0 },
    system: {
      abilities: {},
      details: {},
      spells: {},
      traits: { size: "med", ci: { value: [] } },
      attributes: {
        ac: {},
        hp: { value: 10, max: 10 },
        movement: {},
        senses: {},
        exhaustion: 0,
        concentration: { limit: 1 },
      },
    },
  };

  get token() {
    return this.parent;
  }
  get isToken() {
    return Boolean(this.parent);
  }
  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }
  get itemTypes() {
    return { class: [], feat: [], spell: [], weapon: [], ...Object.groupBy(this.items, (item) => item.type) };
  }
  get classes() {
    return Object.fromEntries(this.itemTypes.class.map((item) => [item.identifier, item]));
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items)
      yield* item.effects.filter((effect) => effect.transfer && effect.type !== "enchantment");
  }

  prepareData() {
    migrate(this._source.system.attributes);
    this._ready = false;
    super.prepareData();
    const { abilities, attributes, details, spells, traits } = this.system;
    for (const ability of Object.values(abilities)) ability.mod = Math.floor((ability.value - 10) / 2);
    for (const [key, slot] of Object.entries(spells)) {
      slot.level = Number(key.slice(5)) || slot.level;
      slot.max = slot.override ?? 4;
    }
    details.level = this.itemTypes.class.reduce((sum, item) => sum + item.system.levels, 0);
    attributes.prof = Math.floor((Math.max(details.level, details.cr ?? 0, 1) + 7) / 4);
    attributes.ac.value = attributes.ac.flat ?? 10 + (abilities.dex?.mod ?? 0);
    traits.ci.value = new Set(traits.ci.value);
    const scaling = this.items.filter((item) => item.advancement.byType.ScaleValue);
    this.system.scale = Object.fromEntries(
      scaling.map((item) => [item.identifier, scaleValues(item, item.system.levels ?? details.level)]),
    );
    this.system._source = this._source.system;
    Object.defineProperty(this.system, "_source", { enumerable: false });
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
    attributes.ac.cover = this.statuses.has("coverThreeQuarters")
      ? 5
      : this.statuses.has("coverHalf")
        ? 2
        : 0;
    attributes.ac.value += attributes.ac.cover;
    if (attributes.exhaustion) this.statuses.add("exhaustion");
    inheritSpecies(this);
    applyChanges(this);
    finishSpeeds(this, this.getRollData());
    this._ready = true;
    for (const item of this.items) item.prepareFinalAttributes();
  }

  getRollData() {
    const classes = Object.fromEntries(this.itemTypes.class.map((item) => [item.identifier, item.system]));
    return { ...this.system, classes, prof: this.system.attributes.prof, flags: this.flags, name: this.name };
  }

  /** This actor's tokens on the scene that this client views. */
  getActiveTokens(linked = false, asDocuments = false) {
    const own = (token) =>
      this.isToken ? token === this.token : token.actorId === this.id && (token.actorLink || !linked);
    return (canvas.scene?.tokens.filter(own) ?? []).map((token) => (asDocuments ? token : token.object));
  }

  async toggleStatusEffect(id, { active } = {}) {
    const status = statusEffects.find((entry) => entry.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const _id = `dnd5e${id}`.padEnd(16, "0").slice(0, 16);
    const existing = this.effects.get(_id);
    if (existing) return active || !(await existing.delete());
    if (active === false) return undefined;
    return ActiveEffect.create(
      { _id, name: status.name, statuses: [id, ...status.statuses] },
      { parent: this, keepId: true },
    );
  }

  rollSavingThrow(config, dialog, message) {
    return rollSave(this, config, dialog, message);
  }

  get concentration() {
    const effects = this.effects.filter((effect) => effect.statuses.has("concentrating"));
    const items = effects.map((effect) => this.items.get(effect.flags.dnd5e?.item?.id)).filter(Boolean);
    return { effects: new Set(effects), items: new Set(items) };
  }

  async beginConcentrating(activity, extra = {}) {
    const { item, duration, messageFlags } = activity;
    const data = mergeObject(
      {
        name: `Concentrating: ${item.name}`,
        origin: item.uuid,
        statuses: ["concentrating"],
        duration:
          duration.units === "round"
            ? { rounds: duration.value }
            : { seconds: duration.value * SECONDS[duration.units] },
        flags: {
          dnd5e: { activity: messageFlags.activity, item: messageFlags.item, spellLevel: item.system.level },
        },
      },
      deepClone(extra),
    );
    if (!Hooks.call("dnd5e.preBeginConcentrating", this, item, data, activity)) return undefined;
    const effect = await ActiveEffect.create(data, { parent: this });
    Hooks.callAll("dnd5e.beginConcentrating", this, item, effect, activity);
    return effect;
  }

  async endConcentration(target) {
    const ended = [];
    for (const effect of this.concentration.effects) {
      if (target && ![effect.id, effect.flags.dnd5e?.item?.id].includes(target.id ?? target)) continue;
      if (!Hooks.call("dnd5e.preEndConcentration", this, effect)) continue;
      ended.push(await effect.delete());
      Hooks.callAll("dnd5e.endConcentration", this, effect);
    }
    return ended;
  }
}
