/** The states of a workflow in Midi-QOL's double, which follow dnd5e's use. `standin.workflows` lists the outcomes. */
import { Hooks, listenersOf } from "../core/hooks.js";
import { standin } from "../core/probe.js";
import { targetsOf } from "../dnd5e/targets.js";
import { placeTemplate } from "../dnd5e/template.js";

/** Midi awaits each listener, and `false` stops the use. */
export async function allowed(hook, argument) {
  for (const { fn } of listenersOf(`midi-qol.${hook}`)) if ((await fn(argument)) === false) return false;
  return true;
}

const feet = ({ center: a }, { center: b }) =>
  Math.hypot(a.x - b.x, a.y - b.y) / canvas.dimensions.distancePixels;
const names = (tokens) => [...tokens].map(({ name }) => name).sort();

/** One part of the roll modifier tracker, which is given its sources by this method. */
function reasons(method) {
  const part = { isActive: false, [method]: () => Object.assign(part, { isActive: true }) };
  return part;
}

const newTracker = () => ({
  advantage: reasons("add"),
  disadvantage: reasons("add"),
  critical: reasons("force"),
});

export class Workflow {
  constructor(activity, workflowOptions, settings) {
    Object.assign(this, { activity, workflowOptions, settings, token: activity.getUsageToken().object });
    this.expectedTemplateCount = this.isArea ? 1 : 0;
    this.templateUuids = [];
    this.preSelectedTargets = new Set(game.user.targets);
    this.outcome = { item: activity.item.name };
    this.attackRollModifierTracker = newTracker();
  }

  /** The card's attack button, while the workflow is open. It takes the user's targets, if there are any. */
  async pressAttack() {
    if (game.user.targets.size) this.setTargets(game.user.targets);
    this.attackRollModifierTracker = newTracker();
    this.outcome.attack = null;
    await this.AttackRollComplete();
    if (this.outcome.attack) await allowed("postAttackRollComplete", this);
  }

  get isArea() {
    return Boolean(this.activity.target.template.type);
  }

  set templateUuid(uuid) {
    this.templateUuids.push(uuid);
  }

  get template() {
    return fromUuidSync(this.templateUuids[0]);
  }

  setTargets(targets) {
    this.targets = new Set(targets);
    this.failedSaves = new Set(targets);
  }

  /** Why Midi refuses the use, once it is paid for. */
  refusal({ checkTargets = true } = {}) {
    const { range, target, type } = this.activity;
    if (checkTargets && this.settings.requires_targets) {
      const allowed = target.affects.count || (type === "attack" ? 1 : Number.POSITIVE_INFINITY);
      if (!this.isArea && target.affects.type && !this.targets.size) return "no targets";
      if (this.targets.size > allowed) return "too many targets";
    }
    const most = range.long || range.value || range.reach || (range.units === "touch" ? 5 : 0);
    return (
      !this.isArea &&
      most &&
      [...this.targets].some((each) => feet(this.token, each) > most + 5) &&
      "out of range"
    );
  }

  async run() {
    const { type, damage } = this.activity;
    this.tempTargetConfirmation = this.isArea && this.settings.auto_targets;
    this.#placeEmanation();
    const states = [
      ...(this.tempTargetConfirmation ? ["AwaitTemplate", "TemplatePlaced"] : []),
      ...["AoETargetConfirmation", "PreambleComplete"],
      ...(type === "attack" ? ["AttackRollComplete"] : []),
      ...(type !== "attack" && damage ? ["DamageRollComplete"] : []),
      ...(type === "save" && this.settings.checks_saves ? ["SavesComplete"] : []),
      ...["RollFinished", "Cleanup"],
    ];
    for (const state of states) {
      if (!(await allowed(`pre${state}`, this))) return;
      await this[state]?.();
      if (!(await allowed(`post${state}`, this))) return;
    }
    standin.lastWorkflow = this;
    standin.workflows.push({ ...this.outcome, targets: names(this.targets) });
  }

  /** A radius round the caster needs no click, and takes its targets by feet. */
  #placeEmanation() {
    const { type, size } = this.activity.target.template;
    if (type !== "radius" || this.activity.range.units !== "self") return;
    this.outcome.template = "Midi's own";
    this.expectedTemplateCount = 0;
    for (const each of this.settings.auto_targets ? canvas.tokens.placeables : [])
      each.setTarget(each !== this.token && feet(this.token, each) <= size, { releaseOthers: false });
  }

  async AwaitTemplate() {
    if (this.templateUuids.length >= this.expectedTemplateCount) return;
    const [{ uuid }] = await placeTemplate(this.activity);
    this.templateUuid = uuid;
  }

  /** Premades look for the template here. */
  TemplatePlaced() {
    if (this.template) this.outcome.template ??= "given";
  }

  /** An area reads the user's targets again, and one whose user chooses among them asks whatever the options say. */
  AoETargetConfirmation() {
    if (!this.isArea) return;
    if (this.activity.target.affects.choice) this.outcome.asked = true;
    this.setTargets(game.user.targets);
  }

  async PreambleComplete() {
    if (this.settings.concentration === "preamble") await this.#concentrate();
  }

  async AttackRollComplete() {
    if (!(await allowed("preAttackRollConfig", this))) return;
    const { advantage, disadvantage, critical } = this.attackRollModifierTracker;
    let described;
    Hooks.once("dnd5e.postRollConfiguration", (_rolls, _config, _dialog, { data }) => {
      described = targetsOf(data);
    });
    const [roll] = await this.activity.rollAttack(
      { workflow: this, advantage: advantage.isActive, disadvantage: disadvantage.isActive },
      { configure: false },
      { create: false },
    );
    this.outcome.attack = [roll.options.attackMode, roll.options.advantageMode];
    // It goes by the armour classes that dnd5e's hooks have left, and takes any critical for a hit.
    const armour = (token) => described.find(({ name }) => name === token.name)?.ac;
    this.hitTargets = new Set(
      [...this.targets].filter((token) => critical.isActive || roll.total >= armour(token)),
    );
  }

  DamageRollComplete() {
    return this.activity.rollDamage({ workflow: this }, { configure: false }, { create: false });
  }

  /** Sculpt Spells saves those whom the user had targeted before an area was placed. */
  async SavesComplete() {
    const sculpts = this.activity.actor.flags["midi-qol"]?.sculptSpells && this.tempTargetConfirmation;
    if (sculpts)
      this.outcome.sculpted = names(this.targets.filter((each) => this.preSelectedTargets.has(each)));
    for (const target of [...this.targets].sort((a, b) => a.name.localeCompare(b.name))) {
      const { ability, dc } = this.activity.save;
      const config = { ability: ability.first(), midiOptions: { itemCardUuid: this.chatCard.uuid } };
      const [roll] = await target.actor.rollSavingThrow(config, { configure: false }, { create: false });
      if (roll.total >= dc.value) this.failedSaves.delete(target);
    }
  }

  async RollFinished() {
    if (this.settings.concentration === "late") await this.#concentrate();
  }

  #concentrate() {
    return this.heldBack && this.activity._concentrate(this.heldBack, { data: { system: {} } });
  }
}
