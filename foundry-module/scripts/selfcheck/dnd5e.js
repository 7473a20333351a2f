/** Probes of dnd5e's actors and activities, and last of the rules service's reading of them. */

import { PROTOCOL } from "#web/client/index.js";
import { callService } from "../actions/requests.js";
import { cardFor } from "../chat/cards.js";
import { failedSave, holderOf, originOf } from "../chat/dnd5e.js";
import { failures } from "../foundry/startup.js";
import { actorSummary } from "../table/actors.js";
import { itemSummary } from "../table/items.js";
import { tableOf } from "../table/table.js";
import { status } from "../writer/election.js";
import { eventually, expect, heard, listening, replaced } from "./probing.js";
import { SCRATCH } from "./scratch.js";

/** @param {Item} spell */
const activityOf = (spell) => /** @type {Loose} */ (spell.system.activities?.contents[0]);

const FOR_NOTHING = { consume: false, create: false, concentration: { begin: false } };

/** A message that only GMs see, and that is removed afterwards. */
const scratchMessage = (data = {}, flags = {}) => ({
  data: { flags: { mischia: { ...SCRATCH.flags.mischia, ...flags } }, ...data },
  rollMode: game.release.generation < 14 ? "gmroll" : "gm",
});

/** @type {import("./probing.js").Probes} */
export const DND5E = {
  async "speeds, and an effect's changes to them"({ actor }) {
    const changes = [{ key: "system.attributes.movement.walk", mode: 2, value: "10" }];
    await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Quick", changes }]);
    const { base, now, effects, hp } = actorSummary(actor);
    const found = [base?.walk, now?.walk, effects?.[0]?.changes?.[0]?.value, hp];
    expect("base speed, speed, change and hit points", found, [30, 40, 10, 5]);
    expect("simplifyBonus", dnd5e.utils.simplifyBonus("@bonus + 5", { bonus: 5 }), 10);
    expect("rulesVersion", ["modern", "legacy"].includes(dnd5e.settings.rulesVersion));
  },

  async "Actor#toggleStatusEffect"({ actor }) {
    for (const active of [true, false]) {
      await actor.toggleStatusEffect("prone", { active });
      expect("prone", actor.statuses.has("prone"), active);
    }
  },

  async "Actor#rollSavingThrow, in private"({ actor, caster }) {
    const message = scratchMessage({ speaker: ChatMessage.getSpeaker({ actor, token: caster }) });
    const roll = () => actor.rollSavingThrow({ ability: "dex", target: 1 }, { configure: false }, message);
    const [made] = await heard("createChatMessage", roll);
    const found = [failedSave(made), made.speaker.token, made.whisper.length > 0];
    expect("failed, token, whispered", found, [false, caster.id, true]);
    expect("a bonus", Roll.replaceFormulaData("@a + @b", { a: 2 }, { missing: "0" }), "2 + 0");
  },

  async "every part started, and every method is wrapped"() {
    expect("failures", failures, []);
  },

  async "the attack that follows a use names its card"({ spell }) {
    if (replaced("use")) return replaced("use");
    /** @type {(string | undefined)[]} */
    const named = [];
    const refuse = (/** @type {Loose[]} */ ...[config, , { data }]) => {
      named.push(originOf(data) ?? config.workflow?.chatCard?.id);
      return false;
    };
    const use = () => activityOf(spell).use(FOR_NOTHING, { configure: false }, scratchMessage());
    await listening({ "dnd5e.preRollAttack": refuse }, async () => {
      const [used] = await heard("createChatMessage", use);
      await eventually("the attack begins", () => named.length);
      expect(
        "its card, and the card's activity",
        [named[0], used.getAssociatedActivity()?.id],
        [used.id, activityOf(spell).id],
      );
    });
  },

  async "Item#clone scales; fromUuidSync"({ spell }) {
    const scaled = spell.clone({ "flags.dnd5e.scaling": 2 }, { keepId: true });
    expect("the level", itemSummary(activityOf(scaled)).level, 3);
    expect("the item", fromUuidSync(spell.uuid, { strict: false }) === spell);
  },

  async "the level at which an advancement gave a feature"({ actor }) {
    const [giver, grant, choice, granted, chosen] = Array.from({ length: 5 }, () => foundry.utils.randomID());
    /** @type {(_id: string, more: object) => object} */
    const feat = (_id, more) => ({ _id, name: SCRATCH.name, type: "feat", ...more });
    const from = (/** @type {string} */ id) => ({
      flags: { dnd5e: { advancementOrigin: `${giver}.${id}` } },
    });
    const advancement = {
      [grant]: {
        _id: grant,
        type: "ItemGrant",
        level: 5,
        value: { added: { [granted]: `Item.${granted}` } },
      },
      [choice]: { _id: choice, type: "ItemChoice", value: { added: { 3: { [chosen]: `Item.${chosen}` } } } },
    };
    const items = [
      feat(giver, { system: { advancement } }),
      feat(granted, from(grant)),
      feat(chosen, from(choice)),
    ];
    await actor.createEmbeddedDocuments("Item", items, { keepId: true });
    const levels = [granted, chosen].map((id) => itemSummary(actor.items.get(id)).granted);
    expect("granted and chosen", levels, [5, 3]);
  },

  async "an activity's prepared fields"({ spell }) {
    const { identifier, range, template, level, concentration } = itemSummary(activityOf(spell));
    const found = [identifier, range?.value, template?.size, level, concentration, activityOf(spell).canUse];
    expect("identifier, range, size, level, concentration, canUse", found, [
      "self-check",
      150,
      20,
      1,
      true,
      true,
    ]);
    expect(
      "rollAttack",
      typeof CONFIG.DND5E.activityTypes.attack.documentClass.prototype.rollAttack,
      "function",
    );
    const types = Object.entries(CONFIG.DND5E.activityTypes);
    const lacking = types.filter(([, { documentClass }]) => !documentClass.prototype.consume);
    expect(
      "types without consume",
      lacking.map(([type]) => type),
      [],
    );
  },

  async "Activity#use: one usage, the upcast, no template, concentration"({ actor, spell }) {
    if (replaced("use")) return replaced("use");
    /** @type {Record<string, Loose>} */
    const seen = {};
    const hooks = {
      "dnd5e.preUseActivity": (/** @type {Activity} */ _, /** @type {Loose} */ usage) => {
        seen.usage = usage;
      },
      "dnd5e.preActivityConsumption": (/** @type {Loose[]} */ ...[activity, usage, { data }]) => {
        const targets = holderOf(data)?.targets;
        seen.consume = [usage === seen.usage, itemSummary(activity).level, Array.isArray(targets)];
      },
      "dnd5e.postUseActivity": (/** @type {Loose[]} */ ...[, usage, { effects, templates }]) => {
        const bond = effects.every((/** @type {ActiveEffect} */ each) =>
          actor.concentration.effects.has(each),
        );
        seen.used = [usage === seen.usage, usage.probe, templates.length, bond];
        seen.concentrating = effects.length > 0;
      },
    };
    const usage = {
      spell: { slot: "spell2" },
      create: { measuredTemplate: false },
      subsequentActions: false,
    };
    await listening(hooks, () =>
      activityOf(spell).use({ ...usage, probe: 1 }, { configure: false }, { create: false }),
    );
    expect("in consume: same usage, level, targets listed", seen.consume, [true, 2, true]);
    expect("after: same usage, our key, templates, bond", seen.used, [true, 1, 0, true]);
    expect("concentration", seen.concentrating, !game.settings.get("dnd5e", "disableConcentration"));
  },

  async "Activity#refund, and its opposite"({ actor, spell }) {
    const slots = () => actor.system.spells.spell2.value;
    const before = slots();
    for (const delta of [-1, 1]) {
      await activityOf(spell).refund({ actor: [{ keyPath: "system.spells.spell2.value", delta }] });
      expect("the slots", slots(), delta < 0 ? before + 1 : before);
    }
  },

  async "dnd5e.preRollAttack, dnd5e.preRollDamage"({ spell }) {
    if (replaced("use")) return replaced("use");
    const activity = activityOf(spell);
    for (const kind of ["Attack", "Damage"]) {
      let found;
      const refuse = (/** @type {Loose[]} */ ...[{ subject }, , { data }]) => {
        found = [subject?.id, Array.isArray(holderOf(data)?.targets)];
        return false;
      };
      const roll = () => activity[`roll${kind}`]({}, { configure: false }, { create: false });
      await listening({ [`dnd5e.preRoll${kind}`]: refuse }, roll);
      expect(`${kind}: subject, targets listed`, found, [activity.id, true]);
    }
  },

  async "a usage card shows our part, and its damage roll takes its targets"({ combat, foe, spell }) {
    if (replaced("use")) return replaced("use");
    const activity = activityOf(spell);
    const aim = { targets: [foe.id], mode: null, disadvantage: false };
    const card = JSON.stringify(cardFor(combat, foundry.utils.randomID(), { usage: true, aim }));
    const usage = { ...FOR_NOTHING, subsequentActions: false };
    const use = () => activity.use(usage, { configure: false }, scratchMessage({}, { card }));
    const [used, element] = await heard("dnd5e.renderChatMessage", use);
    const parts = [".mischia-card", "[data-action=rollDamage]", "[data-action=placeTemplate]"];
    const shown = parts.map((part) => Boolean(element.querySelector(part)));
    expect("our part, the damage button, the template button", shown, [true, true, false]);

    // As a click on the card does. dnd5e itself must link the roll to it.
    const event = { target: element.querySelector(parts[1]) };
    const roll = () => activity.rollDamage({ event }, { configure: false }, scratchMessage());
    const [rolled] = await heard("createChatMessage", roll);
    expect("its card", originOf(rolled), used.id);
    /** @type {Target[]} */
    const targets = holderOf(rolled).targets;
    expect(
      "the targets",
      targets.map(({ uuid, actor }) => uuid ?? actor),
      [foe.actor.uuid],
    );
  },

  async "the rules service reads this table and this spell"({ combat, caster, foe, spell }) {
    if (status() !== "ok") return `the link is ${status()}`;
    const event = { type: "use", actor: caster.id, at: [foe.id], dnd5e: itemSummary(activityOf(spell)) };
    const request = { protocol: PROTOCOL, id: "self-check", table: tableOf(combat), event };
    const reply = await callService("resolve", request);
    expect("the reply", reply?.message ?? reply?.kind, "done");
    expect("the foe is caught", reply.gm.targets.includes(foe.id));
  },
};
