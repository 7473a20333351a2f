/**
 * Using an item. It is previewed before anything is spent, and committed once dnd5e has really used it.
 * @import { Answers, Done, PlacedTemplate, Use } from "#wire"
 * @import { Source } from "../table/receipts.js"
 * @import { Usage } from "../chat/cards.js"
 *
 * @typedef {object} Steer What a caller settles beforehand, as `mischia` in dnd5e's usage configuration.
 * @property {string} combat
 * @property {Pick<Use, "actor" | "at" | "zones" | "across" | "loose">} aim
 * @property {Answers} [answers]
 * @property {boolean} [force]
 * @property {boolean} [proxy] The GM is using it for someone else.
 * @property {Host} [host]
 *
 * @typedef {object} Host Another module that runs the use round dnd5e's.
 * @property {(activity: Activity, usage: UsageConfig, targets: Token[] | null) => void} accepted Nothing is spent yet.
 * @property {(place: () => Promise<string[]>, commit: (bond?: string) => unknown) => unknown} used dnd5e has
 *   finished. The host chooses when to place the templates, whose uuids it gets, and when to commit.
 *
 * @typedef {object} Plan
 * @property {Combat} combat
 * @property {Steer} steer
 * @property {boolean} template Whether dnd5e would have placed one.
 * @property {{id: string, event: Use, answers: Answers, source: Source, templates: PlacedTemplate[]}} [accepted]
 */

import { aimOf } from "../chat/aim.js";
import { usageCard } from "../chat/cards.js";
import { notify, on, safely } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { wrap } from "../foundry/wrap.js";
import { pick } from "../table/compact.js";
import { combatOf, creaturesOf, liveCombats } from "../table/creatures.js";
import { itemSummary } from "../table/items.js";
import { labelOf } from "../table/templates.js";
import { status } from "../writer/election.js";
import { converse, partOf } from "./act.js";
import { hasLeftOverTargets, ownAim, setTargets, tokensOf, watchTargets, writeTargets } from "./targets.js";
import { placeTemplates, templatesOf } from "./templates.js";

/** @type {WeakMap<UsageConfig, Plan>} The card's "Consume Resource" button also calls `consume`, with no plan. */
const plans = new WeakMap();

/** @type {Set<string>} The types of activity whose `consume` is wrapped. Any other plays as in plain dnd5e. */
const ruled = new Set();

const FOR_FREE = { consume: /** @type {const} */ (false), concentration: { begin: false } };

/**
 * The fight and the creature that an activity's actor is, aiming at the user's targets.
 * @param {Pick<Activity, "actor" | "getUsageToken">} activity
 * @returns {Steer | undefined}
 */
export function steerOf(activity) {
  const token = activity.actor?.token ?? activity.getUsageToken?.();
  const near = token && combatOf(token);
  for (const combat of near ? [near] : liveCombats()) {
    const creatures = [...creaturesOf(combat).values()].filter(({ actor }) => actor === activity.actor);
    const actor = near ? token.id : creatures.find(({ combatant, echo }) => combatant && !echo)?.id;
    if (actor) return { combat: combat.id, aim: { actor, at: ownAim(), loose: true } };
  }
}

/**
 * @param {Activity} activity
 * @param {UsageConfig} usage
 * @param {object} dialog
 */
function begin(activity, usage, dialog) {
  const steer = status() === "ok" && ruled.has(activity.type) && (usage.mischia ?? steerOf(activity));
  const combat = steer && game.combats.get(steer.combat);
  if (!combat) return;
  const create = usage.create || {};
  plans.set(usage, { combat, steer, template: Boolean(create.measuredTemplate) });
  create.measuredTemplate = false;
  foundry.utils.setProperty(dialog, "options.display.create.measuredTemplate", false);
}

/**
 * Asks the rules, now that the slot is known.
 * @param {Activity} activity
 * @param {UsageConfig} usage
 * @param {{data: MessageData}} message
 * @param {Plan} plan
 * @returns {Promise<boolean | null>} Whether to go on; null if the rules are away, or cannot read it.
 */
async function check(activity, usage, message, plan) {
  const { combat, steer } = plan;
  const id = foundry.utils.randomID();
  /** @type {Use} */
  const event = { type: "use", ...steer.aim, dnd5e: itemSummary(activity) };
  const again = {
    item: activity.item.id,
    activity: activity.id,
    config: pick(usage, "spell", "scaling", "cause"),
  };
  const terms = {
    id,
    preview: true,
    approach: true,
    answers: steer.answers,
    force: steer.force,
    usage: again,
  };
  const { reply, answers } = await converse(combat, { ...event, ask_first: true }, terms);
  if (reply?.kind === "malformed" && reply.path.startsWith("$.event.dnd5e")) {
    const field = reply.path.replace(/^\$\.event\.dnd5e\.?/, "");
    notify("warn", t("play.unreadable", { name: activity.item.name, field, cause: reply.message }));
    return null;
  }
  if (reply?.kind === "malformed") throw new Error(`${activity.item.name}: ${reply.message}`);
  if (reply?.kind !== "done") return reply && false;
  const targets = aimCard(activity, message.data, plan, reply);
  steer.host?.accepted(activity, usage, targets && tokensOf(combat, targets));
  plan.accepted = {
    id,
    event,
    answers,
    source: sourceOf(activity, usage),
    templates: partOf(reply).templates,
  };
  return true;
}

/**
 * @param {Activity} activity
 * @param {UsageConfig} usage
 * @returns {Source}
 */
function sourceOf(activity, { concentration }) {
  const { id, item, actor } = activity;
  const earlier = actor?.effects.get(concentration?.end ?? "");
  const spell = [...(actor?.concentration?.items ?? [])].find(
    (each) => each.id === earlier?.flags.dnd5e?.item?.id,
  );
  return {
    item: item.id,
    activity: id,
    label: labelOf(activity),
    replaced: earlier && { id: earlier.id, name: (spell ?? earlier).name },
  };
}

/**
 * @param {Activity} activity
 * @param {MessageData} data
 * @param {Plan} plan
 * @param {Done} reply
 * @returns {string[] | null} The card's targets, unless the user's stand.
 */
function aimCard(activity, data, { combat, steer }, reply) {
  const report = partOf(reply);
  const targets = game.user.isGM ? reply.gm.public_targets : (report.targets ?? []);
  const retarget = report.retarget || (!steer.proxy && hasLeftOverTargets());
  if (retarget) {
    writeTargets(data, combat, targets);
    if (!steer.proxy) setTargets(combat, targets, { lasting: activity.type === "attack" });
  }
  const card = usageCard(combat, reply, report.retarget ? aimOf(report, targets) : undefined);
  foundry.utils.setProperty(data, "flags.mischia.card", card);
  return retarget ? targets : null;
}

/**
 * @param {Activity} activity
 * @param {UsageConfig} usage
 * @param {{effects?: ActiveEffect[], message?: {id?: string}}} results
 */
async function commit(activity, usage, results) {
  const plan = plans.get(usage);
  if (!plan?.accepted) return;
  const { event, templates, ...accepted } = plan.accepted;
  const terms = { ...accepted, force: plan.steer.force, carded: Boolean(results.message?.id) };
  const send = (/** @type {string | undefined} */ bond) =>
    converse(plan.combat, { ...event, ...(bond && { bond }) }, terms);
  const place = async () => {
    await safely(() => placeTemplates(plan.combat, accepted.id, accepted.source, templates));
    return templatesOf(plan.combat, accepted.id);
  };
  if (plan.steer.host) return plan.steer.host.used(place, send);
  await place();
  // The results list both the new concentration and the one that it ended. Only the new one is on the actor.
  return send(results.effects?.find((effect) => activity.actor?.effects.has(effect.id))?.id);
}

/**
 * dnd5e's ordinary use of an activity, already aimed.
 * @param {Combat} combat
 * @param {string} actor
 * @param {Activity} activity
 * @param {Omit<Steer["aim"], "actor">} aim
 */
export const useAimed = (combat, actor, activity, aim) =>
  activity.use({ mischia: { combat: combat.id, aim: { actor, ...aim } } });

/**
 * The GM uses an item that was refused. Its card belongs to the user who tried, and who rolls from it.
 * @param {Combat} combat
 * @param {{event: Use, answers?: Answers, user: string, usage: Usage}} refused
 */
export function useAnyway(combat, { event, answers, user, usage }) {
  const item = creaturesOf(combat).get(event.actor)?.actor?.items.get(usage.item);
  const proxy = user !== game.user.id;
  const aim = { actor: event.actor, ...pick(event, "at", "zones", "across", "loose") };
  const mischia = { combat: combat.id, aim, answers, force: true, proxy };
  const config = {
    ...pick(usage.config, "spell", "scaling", "cause"),
    ...(usage.paid && FOR_FREE),
    subsequentActions: !proxy,
    mischia,
  };
  return item?.system.activities
    ?.get(usage.activity)
    ?.use(config, { configure: false }, { data: { author: user } });
}

/** @type {import("../foundry/wrap.js").Wrapper} */
async function consume(activity, original, usage, message, ...rest) {
  const plan = plans.get(usage);
  const allowed = plan && !plan.accepted ? await safely(() => check(activity, usage, message, plan)) : true;
  if (allowed === null && usage.create) usage.create.measuredTemplate = plan?.template;
  return allowed === false ? false : original(usage, message, ...rest);
}

export function registerUse() {
  watchTargets();
  on("dnd5e.preUseActivity", begin);
  on("dnd5e.postUseActivity", commit);
  /** @type {Map<unknown, boolean>} Two types may share a class, which is wrapped once. */
  const wrapped = new Map();
  for (const [type, { documentClass }] of Object.entries(CONFIG.DND5E.activityTypes)) {
    if (!wrapped.has(documentClass))
      wrapped.set(documentClass, wrap("items", activityClass(type), "consume", consume));
    if (wrapped.get(documentClass)) ruled.add(type);
  }
}

/** @param {string} type */
export const activityClass = (type) => ["DND5E", "activityTypes", type, "documentClass"];
