/** Probes of other modules, with the scratch scene in view. */
import { expect, listening, NO_CANVAS } from "./probing.js";

/** @param {{spell: Item}} scratch */
async function midiUse({ spell }) {
  if (!canvas.ready) return NO_CANVAS;
  const { configSettings, hasUsedReaction, setReactionUsed } = globalThis.MidiQOL ?? {};
  expect("its API", [configSettings, hasUsedReaction, setReactionUsed].every(Boolean));
  let found;
  const stop = (/** @type {{workflow: Workflow, usage: UsageConfig}} */ { workflow, usage }) => {
    found = [usage.workflow === workflow, typeof workflow.setTargets, workflow.activity.item !== spell];
    return false;
  };
  const use = () => spell.system.activities?.contents[0].use({}, { configure: false }, { create: false });
  await listening({ "midi-qol.preTargetingV2": stop }, use);
  expect("the workflow is in the usage, has setTargets, and has a clone", found, [true, "function", true]);
}

/** @type {Record<string, import("./probing.js").Probes>} By the other module's id. */
export const NEIGHBOURS = {
  "midi-qol": { "Midi-QOL's use has the shape that we know": midiUse },
};
