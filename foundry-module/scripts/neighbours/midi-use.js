/**
 * A use under Midi-QOL, which takes its targets before dnd5e begins, measures feet once it has ended, and may begin
 * the concentration later still.
 *
 * @typedef {object} Pending A use that dnd5e has finished, and that is not yet committed.
 * @property {() => string | undefined} bond The concentration that it has begun.
 * @property {boolean} awaitsBond
 * @property {() => Promise<string[]>} place Places its templates, once, and gives their uuids.
 * @property {(bond?: string) => unknown} commit
 */
import { ownAim, setTargets } from "../actions/targets.js";
import { steerOf } from "../actions/use.js";
import { announce, hear } from "../foundry/channel.js";
import { notify, on, safely } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { status } from "../writer/election.js";

/** @type {WeakSet<Workflow>} Those of a shape that we know. */
const known = new WeakSet();
/** @type {Map<Workflow, Pending>} */
const pending = new Map();
let warned = false;

/**
 * Listens to one of Midi's hooks. Midi waits for the listener, which never stops the use.
 * @param {string} hook
 * @param {(argument: any) => unknown} listener
 */
export const onState = (hook, listener) =>
  Hooks.on(`midi-qol.${hook}`, (argument) => safely(async () => void (await listener(argument))));

/**
 * Notes the aim before Midi rewrites the user's targets. Its damage over time and its triggered uses are no actions.
 * @param {{workflow: Workflow, usage: UsageConfig}} use
 */
function aim({ workflow, usage }) {
  if (typeof workflow?.setTargets !== "function" || !workflow.activity) return;
  known.add(workflow);
  const options = { ...usage.midiOptions?.workflowOptions, ...workflow.workflowOptions };
  // A steer with a `host` is that of an earlier use of the same configuration.
  const given = usage.mischia && !usage.mischia.host ? usage.mischia : null;
  const ruled = status() === "ok" && !options.isOverTime && !options.isTriggered;
  const steer = ruled && (given ?? steerOf(workflow.activity));
  usage.mischia = steer ? { ...steer, host: hostOf(workflow, usage, steer) } : false;
  if (!steer) return;

  const chosen = [...(usage.midiOptions?.targetsToUse ?? [])].map(({ id }) => id);
  if (!given && chosen.length) steer.aim.at = chosen;
  usage.midiOptions ??= {};
  for (const holder of [workflow, usage.midiOptions])
    holder.workflowOptions = Object.assign(holder.workflowOptions ?? {}, { targetConfirmation: "none" });
}

/**
 * @param {Workflow} workflow
 * @param {UsageConfig} own Midi's configuration, of which dnd5e's is a copy.
 * @param {import("../actions/use.js").Steer} steer
 * @returns {import("../actions/use.js").Host}
 */
function hostOf(workflow, own, steer) {
  const { actor, item, duration } = workflow.activity;
  const bonds = () => [...(actor?.concentration?.effects ?? [])];
  const before = new Set(bonds().map(({ id }) => id));
  const recast = bonds().some(({ flags }) => flags.dnd5e?.item?.id === item.id);
  const pointed = ownAim();
  let awaitsBond = false;
  return {
    accepted(activity, usage, targets) {
      awaitsBond = duration.concentration && (!recast || usage.concentration?.begin !== false);
      if (targets) workflow.setTargets(new Set(targets));
      const combat = game.combats.get(steer.combat);
      if (targets && combat && activity.target.template.type) {
        // Midi takes an area's targets from the user again, even from a GM who acts for another.
        setTargets(
          combat,
          targets.map(({ id }) => id),
          { lasting: false },
        );
        keepSpared(workflow, steer.proxy ? (steer.aim.at ?? []) : pointed);
      }
      const proceedChecks = { ...own.midiOptions?.proceedChecks, checkTargets: false };
      own.midiOptions = Object.assign(own.midiOptions ?? {}, { proceedChecks });
      workflow.expectedTemplateCount = 0;
      removeFeet(activity);
    },
    used: (place, commit) =>
      pending.set(workflow, {
        place,
        commit,
        awaitsBond,
        bond: () => bonds().find(({ id }) => !before.has(id))?.id,
      }),
  };
}

/**
 * Sculpt Spells and Careful Spell spare whoever was targeted before the casting. Here the user also targets a foe,
 * to aim at it, so only allies count.
 * @param {Workflow} workflow
 * @param {string[]} pointed
 */
function keepSpared({ preSelectedTargets = new Set(), token }, pointed) {
  for (const each of [...preSelectedTargets]) {
    const { id, disposition } = "document" in each ? each.document : each;
    if (!pointed.includes(id) || disposition !== token?.document.disposition) preSelectedTargets.delete(each);
  }
}

/**
 * Leaves Midi nothing to measure, count or ask. An area stays an area, but one round its user is not given as such,
 * or Midi would place it and take its targets by feet.
 * @param {Activity} activity A clone, which lasts for this use only.
 */
function removeFeet({ target, range }) {
  if (target.template.type === "emanationNoTemplate") target.template.type = "radius";
  const measured = range.units === "touch" || ["radius", "squareRadius"].includes(target.template.type);
  Object.assign(target.affects, { count: null, choice: false });
  Object.assign(range, { value: null, long: null, reach: null }, measured && { units: "any" });
}

/**
 * Gives Midi the use's templates for its premades. Its own way of taking them would also pick the targets.
 * @param {Workflow} workflow
 * @param {Pending} [use]
 */
async function handOver(workflow, use = pending.get(workflow)) {
  for (const uuid of (await use?.place()) ?? [])
    if (!workflow.templateUuids?.includes(uuid)) workflow.templateUuid = uuid;
}

/**
 * @param {Workflow} workflow
 * @param {{last?: boolean}} [options] Whether this is the last chance.
 */
async function commit(workflow, { last = false } = {}) {
  const use = pending.get(workflow);
  if (!use || (use.awaitsBond && !use.bond() && !last)) return;
  pending.delete(workflow);
  await use.commit(use.bond());
  await handOver(workflow, use); // The writer has placed any that this user could not.
}

/**
 * @param {Activity} _activity
 * @param {UsageConfig} usage
 */
function leaveStranger(_activity, usage) {
  if (!usage.workflow || known.has(usage.workflow)) return;
  usage.mischia = false;
  announce("strange-midi");
}

export function followUses() {
  onState("preTargetingV2", aim);
  onState("preAwaitTemplate", handOver);
  onState("preAoETargetConfirmation", handOver); // Midi skips the former unless it targets by templates.
  onState("postPreambleComplete", commit);
  onState("preCleanup", (workflow) => commit(workflow, { last: true }));
  on("createActiveEffect", () => {
    for (const [workflow, { awaitsBond }] of pending) if (awaitsBond) safely(() => commit(workflow));
  });
  on("dnd5e.preUseActivity", leaveStranger);
  hear("strange-midi", () => {
    if (game.user.isGM && !warned) notify("warn", t("play.strange_midi"), { permanent: true });
    warned = true;
  });
}
