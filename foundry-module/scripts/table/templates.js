/**
 * An area's template as a document, in the form that the running dnd5e would give it: a MeasuredTemplate in
 * Foundry 13, and a Region in 14. The service says where it lies, and it decides nothing.
 * @import { PlacedTemplate } from "#wire"
 *
 * @typedef {object} Label What all the templates of one use say of it.
 * @property {string} name
 * @property {string} [color]
 * @property {object} dnd5e Its flags, by which other modules find the activity.
 *
 * @typedef {{id: string, event: string, label: Label, template: PlacedTemplate}} Placing
 */

const areRegions = () => game.release.generation >= 14;
const kind = () => (areRegions() ? "Region" : "MeasuredTemplate");

/**
 * The documents among which templates are kept.
 * @param {Scene} scene
 * @returns {Collection<FoundryDocument>}
 */
export const templateKinOf = (scene) => (areRegions() ? scene.regions : scene.templates);

/**
 * It follows from the event's, so that no template is placed twice.
 * @param {string} event
 * @param {number} index
 */
export const templateId = (event, index) => `T${index.toString(36).padStart(2, "0")}${event.slice(3)}`;

/** @param {Combat} combat */
export const turnOf = ({ round, combatant }) => `${round} ${combatant?.id}`;

export const mayPlaceTemplates = () => game.user.can(areRegions() ? "REGION_CREATE" : "TEMPLATE_CREATE");

/**
 * @param {Activity} activity
 * @returns {Label | undefined} Nothing unless dnd5e has it as an area.
 */
export function labelOf(activity) {
  const { item, uuid, target } = activity;
  if (!target?.template?.type) return;
  const { size, width, height, units } = target.template;
  const source =
    Number.parseInt(game.system.version, 10) < 6
      ? { origin: uuid }
      : { activity: uuid, origin: activity.getUsageToken?.()?.uuid };
  return {
    name: item.name,
    color: game.user.color?.toString(),
    dnd5e: {
      ...source,
      item: item.uuid,
      spellLevel: activity.getRollData().item.level,
      dimensions: { size, width, height, units },
    },
  };
}

/** @param {PlacedTemplate} template */
function asRegion({ shape, at: [x, y], size, direction: rotation, angle, width, level, hidden }) {
  const shapes = {
    circle: { type: "circle", x, y, radius: size },
    square: { type: "rectangle", x: x - size / 2, y: y - size / 2, width: size, height: size },
    cone: { type: "cone", x, y, radius: size, angle, rotation },
    line: { type: "line", x, y, length: size, width, rotation },
  };
  return { shapes: [shapes[shape]], levels: level ? [level] : [], hidden };
}

/**
 * Its lengths are in the scene's units, and a square is given by its diagonal.
 * @param {PlacedTemplate} template
 * @param {Scene} scene
 */
function asMeasured({ shape, at: [x, y], size, direction, angle, width, hidden }, { grid }) {
  const units = (/** @type {number} */ pixels) => (pixels * grid.distance) / grid.size;
  const shapes = {
    circle: { t: "circle" },
    square: {
      t: "rect",
      x: x - size / 2,
      y: y - size / 2,
      distance: units(size * Math.SQRT2),
      direction: 45,
    },
    cone: { t: "cone", angle },
    line: { t: "ray", width: units(width ?? 0) },
  };
  return { x, y, distance: units(size), direction, hidden, ...shapes[shape] };
}

/** @type {(template: PlacedTemplate, scene: Scene) => object} */
const geometryOf = (template, scene) => (areRegions() ? asRegion(template) : asMeasured(template, scene));

/**
 * Creates those that are not there yet. dnd5e 6 is told to add no behaviours, which would act by feet.
 * @param {Combat} combat
 * @param {Scene} scene
 * @param {Placing[]} placings
 */
export async function createTemplates(combat, scene, placings) {
  const data = placings
    .filter(({ id }) => !templateKinOf(scene).has(id))
    .map(({ id, event, label: { name, color, dnd5e }, template }) => ({
      _id: id,
      ...geometryOf(template, scene),
      ...(areRegions() ? { name, color, visibility: CONST.REGION_VISIBILITY.ALWAYS } : { fillColor: color }),
      flags: {
        dnd5e,
        mischia: { template: { combat: combat.id, event, turn: turnOf(combat) } },
        ...(areRegions() && { core: { MeasuredTemplate: true } }),
      },
    }));
  const options = { keepId: true, dnd5e: { createActivityBehaviors: false } };
  if (data.length) await scene.createEmbeddedDocuments(kind(), data, options);
}

/**
 * @param {Scene} scene
 * @param {Placing} placing
 */
export const moveTemplate = (scene, { id, template }) =>
  templateKinOf(scene).get(id)?.update(geometryOf(template, scene));
