/**
 * Keeping templates in step with the fight. A lasting effect's follows it and goes with it; any other goes when
 * the turn passes. Both go with Undo, and come back with Redo. One that someone else has deleted stays deleted.
 * @import { Placing } from "../table/templates.js"
 */
import { sceneOf } from "../settings/switches.js";
import { receiptOf, receiptsIn } from "../table/receipts.js";
import { gmViewIn } from "../table/saved.js";
import { createTemplates, moveTemplate, templateId, templateKinOf, turnOf } from "../table/templates.js";

/**
 * The templates that the saved fight calls for. Of two castings of one effect, it is the later one's.
 * @param {Combat} combat
 */
export function templatesDue(combat) {
  const lasting = new Map(gmViewIn(combat)?.templates?.map((each) => [each.effect, each]));
  /** @type {Placing[]} */
  const due = [];
  for (const { id: event, area, refund } of receiptsIn(combat).toReversed()) {
    if (!area || refund) continue;
    for (const [index, first] of area.templates.entries()) {
      const template = first.effect ? lasting.get(first.effect) : area.turn === turnOf(combat) && first;
      if (template && area.label)
        due.push({ id: templateId(event, index), event, label: area.label, template });
      lasting.delete(first.effect);
    }
  }
  return due;
}

/**
 * Our templates for a fight.
 * @param {Combat} combat
 * @param {Scene} scene
 */
const placedIn = (combat, scene) =>
  templateKinOf(scene).filter(({ flags }) => flags.mischia?.template?.combat === combat.id);

/**
 * One whose use is not committed yet has no receipt, and is left until the turn passes.
 * @param {Combat} combat
 * @param {Placing[]} before Those that were due before the step.
 * @param {string} [placed] The id of a use whose own tab has placed its templates.
 */
export async function writeTemplates(combat, before, placed) {
  const [scene, due] = [sceneOf(combat), templatesDue(combat)];
  if (!scene) return;
  for (const each of placedIn(combat, scene)) {
    const { event, turn } = each.flags.mischia.template;
    const stays = receiptOf(combat, event) ? due.some(({ id }) => id === each.id) : turn === turnOf(combat);
    if (!stays && templateKinOf(scene).has(each.id)) await each.delete();
  }
  for (const placing of due) {
    const was = before.find(({ id }) => id === placing.id)?.template;
    if (!was && placing.event !== placed) await createTemplates(combat, scene, [placing]);
    else if (was && JSON.stringify(was) !== JSON.stringify(placing.template))
      await moveTemplate(scene, placing);
  }
}

/** @param {Combat} combat One that has ended. */
export async function removeTemplates(combat) {
  for (const scene of game.scenes) for (const each of placedIn(combat, scene)) await each.delete();
}
