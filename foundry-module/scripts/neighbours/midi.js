/** Midi-QOL: its reactions, its rolls and its settings. */
import { isAimedAt } from "../chat/aim.js";
import { cardOf } from "../chat/cards.js";
import { liveCombats } from "../table/creatures.js";
import { status } from "../writer/election.js";
import { followUses, onState } from "./midi-use.js";

const api = () => globalThis.MidiQOL;

/**
 * The card's aim, unless Midi's own attack button has since taken other targets.
 * @param {Workflow} workflow
 */
function aimIn({ chatCard, targets }) {
  const [aim, ids] = [cardOf(chatCard)?.aim, [...targets].map(({ id }) => id)];
  return aim && isAimedAt(aim, ids) ? aim : undefined;
}

/** @param {Workflow} workflow */
function addReasons(workflow) {
  for (const kind of /** @type {const} */ (["advantage", "disadvantage"]))
    if (aimIn(workflow)?.[kind]) workflow.attackRollModifierTracker?.[kind].add("mischia", "Mischia");
}

/**
 * Only once it has hit, for Midi takes any critical for a hit.
 * @param {Workflow} workflow
 */
function makeCritical(workflow) {
  if (aimIn(workflow)?.critical && workflow.hitTargets?.size)
    workflow.attackRollModifierTracker?.critical.force("mischia", "Mischia");
}

/**
 * `failedSaves` starts as every target, so it means something only once Midi has checked the saves.
 * @param {Workflow} workflow
 */
function keepSaves({ chatCard, targets, failedSaves }) {
  const saves = [...targets].map((token) => [token.id, failedSaves.has(token)]);
  return cardOf(chatCard)?.followUps && chatCard?.setFlag("mischia", "saves", saves);
}

/** @type {import("../foundry/neighbours.js").Neighbour} */
export const midi = {
  id: "midi-qol",
  replaces: "use",
  usageMessage: ({ workflow, midiOptions }) =>
    workflow?.chatCard ?? game.messages.get(midiOptions?.itemCardUuid?.split(".").at(-1) ?? ""),
  weighsRoll: ({ workflow }) => Boolean(workflow?.attackRollModifierTracker),
  hasReacted: (actor) => Boolean(api()?.hasUsedReaction?.(actor)),
  markReaction: (actor) => api()?.hasUsedReaction?.(actor) || api()?.setReactionUsed?.(actor),

  conflicts() {
    const { optionalRulesEnabled, optionalRules = {} } = api()?.configSettings?.() ?? {};
    const isOn = (/** @type {string} */ key) => !["off", "none"].includes(optionalRules[key] || "off");
    return [
      Boolean(optionalRulesEnabled) && isOn("nearbyFoe") && "nearby_foe",
      Boolean(optionalRulesEnabled) && isOn("checkFlanking") && "flanking",
      isOn("coverCalculation") && "cover",
    ];
  },

  start() {
    followUses();
    onState("preAttackRollConfig", addReasons);
    onState("postAttackRollComplete", makeCritical);
    onState("postSavesComplete", keepSaves);
    // Midi's own opportunity attacks go by feet, and would double ours.
    Hooks.on("midi-qol.preOpportunityAttack", () => status() !== "ok" || !liveCombats().length);
  },
};
