import { fromUuid } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { isDnd6 } from "../core/probe.js";
import { mergeObject } from "../core/utils.js";
import { Activity } from "./activity.js";
import { rollAttack } from "./rolls.js";

class AttackActivity extends Activity {
  rollAttack(config, dialog, message) {
    return rollAttack(this, config, dialog, message);
  }
  _triggerSubsequentActions(message) {
    this.rollAttack({}, {}, message);
  }
}

class DamageActivity extends Activity {
  _triggerSubsequentActions(message) {
    this.rollDamage({}, {}, message);
  }
}

/** Uses a copy of a compendium spell, which it keeps on the actor. */
class CastActivity extends Activity {
  get cachedSpell() {
    return this.actor?.items.find((item) => item.flags.dnd5e?.cachedFor === this.relativeUUID);
  }

  async use(usage = {}, dialog = {}, message = {}) {
    if (!Hooks.call("dnd5e.preUseLinkedSpell", this, usage, dialog, message)) return undefined;
    const spell =
      this.cachedSpell ?? (await Item.create(await this.getCachedSpellData(), { parent: this.actor }));
    const results = await spell.use(usage, dialog, message);
    if (results) Hooks.callAll("dnd5e.postUseLinkedSpell", this, usage, results);
    return results;
  }

  async getCachedSpellData() {
    const original = await fromUuid(this.spell.uuid);
    if (!original) throw new Error(`${this.spell.uuid} is not in this world's compendium`);
    const overridden = ["activation", "duration", "range", "target"].filter((key) => this[key].override);
    const system = Object.fromEntries(
      overridden.map((key) => [key, { ...this._source[key], override: false }]),
    );
    return mergeObject(original.toObject(), {
      system,
      "flags.dnd5e.cachedFor": this.relativeUUID,
      "_stats.compendiumSource": this.spell.uuid,
    });
  }
}

class ForwardActivity extends Activity {
  async use(usage = {}, dialog = {}, message = {}) {
    const forwarded = mergeObject(
      { cause: { activity: this.relativeUUID }, consume: { resources: false, spellSlot: false } },
      usage,
    );
    return this.item.system.activities.get(this.activity.id)?.use(forwarded, dialog, message);
  }
}

/** As in dnd5e, each type has a class of its own, and no type inherits from another. */
export function activityTypes() {
  const plain = [
    "check",
    "enchant",
    "order",
    "save",
    "summon",
    "transform",
    "utility",
    ...(isDnd6() ? ["teleport"] : []),
  ];
  const classes = {
    ...Object.fromEntries(plain.map((type) => [type, class extends Activity {}])),
    attack: AttackActivity,
    cast: CastActivity,
    damage: class extends DamageActivity {},
    forward: ForwardActivity,
    heal: class extends DamageActivity {},
  };
  return Object.fromEntries(
    Object.entries(classes).map(([type, documentClass]) => [type, { documentClass }]),
  );
}
