/** Placing a use's templates from the tab that used it, which is where animations look for them. */
import { sceneOf } from "../settings/switches.js";
import { createTemplates, mayPlaceTemplates, templateId, templateKinOf } from "../table/templates.js";

/**
 * Notes in `source` that they are placed. Otherwise the writer places them, once the use is committed.
 * @param {Combat} combat
 * @param {string} event
 * @param {import("../table/receipts.js").Source} source
 * @param {import("#wire").PlacedTemplate[]} templates
 */
export async function placeTemplates(combat, event, source, templates) {
  const [scene, { label }] = [sceneOf(combat), source];
  if (!scene || !label || !templates.length || source.placed || !mayPlaceTemplates()) return;
  source.placed = true;
  const placings = templates.map((template, index) => ({
    id: templateId(event, index),
    event,
    label,
    template,
  }));
  await createTemplates(combat, scene, placings);
}

/**
 * The uuids of a use's templates.
 * @param {Combat} combat
 * @param {string} event
 */
export function templatesOf(combat, event) {
  const scene = sceneOf(combat);
  const own = scene
    ? templateKinOf(scene).filter(({ flags }) => flags.mischia?.template?.event === event)
    : [];
  return own.map(({ uuid }) => uuid);
}
