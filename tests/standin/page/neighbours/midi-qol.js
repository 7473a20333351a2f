/** Midi-QOL's double: its own `use` round dnd5e's, its reactions and its settings. */
import { standin } from "../core/probe.js";
import { DialogV2 } from "../ui/dialog.js";
import { allowed, Workflow } from "./midi-workflow.js";

const DEFAULTS = {
  /** "at once" in the 13 and 14.0 lines. Later ones hold it back, until the "preamble" or until "late". */
  concentration: "at once",
  checks_saves: true,
  confirms_targets: false,
  attack_per_target: false,
  /** As in its sample for full automation: an action needs targets, and an attack with no count has one. */
  requires_targets: false,
  /** It takes an area's targets from its template. Without this it waits for none. */
  auto_targets: true,
  /** An attack out of turn spends the reaction. */
  records_reactions: true,
  /** The hook that comes before targets are taken. Another name stands for a Midi that we do not know. */
  targeting_hook: "preTargetingV2",
  rules: {},
};

const markOf = (actor) => actor.effects.find((effect) => effect.statuses.has("reaction"));
const setReactionUsed = (actor) =>
  ActiveEffect.create({ name: "Reaction used", statuses: ["reaction"] }, { parent: actor });
const ask = (title) => DialogV2.confirm({ classes: ["midi"], window: { title }, content: title });

async function spendsReaction({ activity: { type, actor }, settings }) {
  if (type !== "attack" || !settings.records_reactions || game.combat?.combatant?.actor === actor)
    return true;
  return markOf(actor) ? ask("The reaction is already used. Go on?") : setReactionUsed(actor);
}

const wrapped = (Base, settings) =>
  class extends Base {
    async use(usage = {}, dialog = {}, message = {}) {
      const { targetsToUse } = usage.midiOptions ?? {};
      if (
        settings.attack_per_target &&
        this.type === "attack" &&
        !targetsToUse &&
        game.user.targets.size > 1
      ) {
        for (const token of [...game.user.targets])
          await this.use({ midiOptions: { targetsToUse: new Set([token]) } });
        return;
      }
      const activity = this.item.clone({}, { keepId: true }).system.activities.get(this.id);
      usage.midiOptions = {
        ...usage.midiOptions,
        workflowOptions: { ...usage.midiOptions?.workflowOptions },
      };
      const workflow = new Workflow(activity, { ...usage.midiOptions.workflowOptions }, settings);
      Object.assign(usage, { workflow, subsequentActions: false });
      if (!(await allowed(settings.targeting_hook, { workflow, usage, dialog, message }))) return;

      const confirms = [usage.midiOptions, workflow].some(
        (each) => each.workflowOptions.targetConfirmation !== "none",
      );
      if (settings.confirms_targets && confirms && !(await ask("Confirm the targets"))) return;
      workflow.setTargets((!workflow.isArea && targetsToUse) || game.user.targets);
      if (!(await spendsReaction(workflow))) return;

      const slots = structuredClone(this.actor._source.system.spells);
      usage.create = { measuredTemplate: false };
      const results = await Base.prototype.use.call(activity, usage, dialog, message);
      if (!results) return;
      workflow.chatCard = results.message;
      const refusal = workflow.refusal(usage.midiOptions.proceedChecks);
      if (!refusal) return workflow.run().then(() => results);
      ui.notifications.warn(`Midi: ${refusal}`);
      await Promise.all([this.actor.update({ "system.spells": slots }), results.message.delete()]);
    }
  };

export function install(options) {
  const settings = { ...DEFAULTS, ...options };
  standin.workflows = [];
  Hooks.once("init", () => {
    for (const [type, entry] of Object.entries(CONFIG.DND5E.activityTypes))
      if (!["cast", "forward"].includes(type)) entry.documentClass = wrapped(entry.documentClass, settings);
  });
  Hooks.once("setup", () => {
    const optionalRules = { nearbyFoe: 0, checkFlanking: "off", coverCalculation: "none", ...settings.rules };
    globalThis.MidiQOL = {
      configSettings: () => ({ optionalRulesEnabled: true, optionalRules }),
      hasUsedReaction: (actor) => Boolean(markOf(actor)),
      setReactionUsed,
    };
  });
  Hooks.on("dnd5e.activityConsumption", (activity, usage) => {
    if (!usage.workflow) return;
    usage.workflow.activity = activity;
    if (settings.concentration === "at once" || !usage.concentration?.begin) return;
    usage.workflow.heldBack = { concentration: { ...usage.concentration }, scaling: usage.scaling };
    usage.concentration.begin = false;
  });
  Hooks.on("combatTurnChange", ({ combatant }) => {
    if (game.user.isActiveGM && combatant?.actor) markOf(combatant.actor)?.delete();
  });
}
