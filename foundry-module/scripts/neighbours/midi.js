/** Midi-QOL: its reactions, its rolls and its settings. */
import { aimAgain } from "../actions/rolls.js";
import { isAimedAt } from "../chat/aim.js";
import { cardOf } from "../chat/cards.js";
import { safely } from "../foundry/notices.js";
import { liveCombats } from "../table/creatures.js";
import { status } from "../writer/election.js";
import { followUses, onState } from "./midi-use.js";

const api = () => globalThis.MidiQOL;

/** @type {WeakMap<Workflow, RollConfig["mischia"]>} Those that have attacked, with the aim of any further attack. */
const further = new WeakMap();

/** @param {Workflow} workflow */
const idsIn = ({ targets }) => [...targets].map(({ id }) => id);

/**
 * The aim of its latest attack. There is none if the rules could not be asked about new targets.
 * @param {Workflow} workflow
 */
function aimIn(workflow) {
  const aim = further.get(workflow) ?? cardOf(workflow.chatCard)?.aim;
  return aim && isAimedAt(aim, idsIn(workflow)) ? aim : undefined;
}

/**
 * Midi's own attack button takes the user's present targets, so the rules are asked again.
 * @param {Workflow} workflow
 * @returns False stops the attack.
 */
async function addReasons(workflow) {
  const { actor, item, id } = workflow.activity;
  const own = actor?.items.get(item.id)?.system.activities?.get(id); // The workflow's copy has no range.
  const earlier = cardOf(workflow.chatCard)?.aim;
  const again = own && earlier && (further.has(workflow) || !isAimedAt(earlier, idsIn(workflow)));
  const aim = again ? await aimAgain(own, earlier, idsIn(workflow)) : undefined;
  if (aim === false) return false;
  further.set(workflow, aim);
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
  furtherAim: ({ workflow }) => workflow && further.get(workflow),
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
    Hooks.on("midi-qol.preAttackRollConfig", (workflow) => safely(() => addReasons(workflow)));
    onState("postAttackRollComplete", makeCritical);
    onState("postSavesComplete", keepSaves);
    // Midi's own opportunity attacks go by feet, and would double ours.
    Hooks.on("midi-qol.preOpportunityAttack", () => status() !== "ok" || !liveCombats().length);
  },
};
