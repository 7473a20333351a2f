/** Midi-QOL: its reactions, its rolls and its settings. */
import { cardOf } from "../chat/cards.js";
import { liveCombats } from "../table/creatures.js";
import { status } from "../writer/election.js";
import { followUses, onState } from "./midi-use.js";

const api = () => globalThis.MidiQOL;

/** @param {Workflow} workflow */
function addDisadvantage({ chatCard, attackRollModifierTracker }) {
  if (cardOf(chatCard)?.aim?.disadvantage) attackRollModifierTracker?.disadvantage.add("mischia", "Mischia");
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
  usageMessage: ({ workflow }) => workflow?.chatCard,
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
    onState("preAttackRollConfig", addDisadvantage);
    onState("postSavesComplete", keepSaves);
    // Midi's own opportunity attacks go by feet, and would double ours.
    Hooks.on("midi-qol.preOpportunityAttack", () => status() !== "ok" || !liveCombats().length);
  },
};
