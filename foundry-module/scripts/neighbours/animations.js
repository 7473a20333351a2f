/**
 * Automated Animations. An animation that needs a template and has none takes the scene's newest Region, which may be
 * a zone or another spell's template, and may then delete it.
 *
 * @typedef {object} Start The data of an animation that is about to play.
 * @property {Item} [item]
 * @property {FoundryDocument & {hidden?: boolean}} [templateData]
 * @property {boolean} [stopWorkflow]
 */
import { on } from "../foundry/notices.js";
import { isTemplate, isZone } from "../settings/zones.js";
import { templateKinOf } from "../table/templates.js";

const ON_A_TEMPLATE = ["templatefx", "proToTemp", "thunderwave"];

/**
 * Gives it its own item's template, or else stops it. It would show a hidden template to everyone.
 * @param {Start} start
 * @param {{menu?: string, presetType?: string} | false | undefined} animation
 */
function steer(start, animation) {
  const kind = animation && (animation.menu === "preset" ? animation.presetType : animation.menu);
  const all = canvas.scene ? templateKinOf(canvas.scene).contents : [];
  if (
    !start.templateData &&
    ON_A_TEMPLATE.includes(kind || "") &&
    all.some((it) => isZone(it) || isTemplate(it))
  ) {
    start.templateData = all.findLast((each) => !isZone(each) && each.flags.dnd5e?.item === start.item?.uuid);
    start.stopWorkflow ||= !start.templateData;
  }
  if (start.templateData?.hidden && isTemplate(start.templateData)) start.stopWorkflow = true;
}

/** @type {import("../foundry/neighbours.js").Neighbour} */
export const animations = {
  id: "autoanimations",
  start: () => on("AutomatedAnimations-WorkflowStart", steer),
};
