import { Hooks } from "../core/hooks.js";
import { isDnd6, isV14 } from "../core/probe.js";

/** The kinds of area, as keys. */
export const areaTargetTypes = Object.fromEntries(
  "circle cone cube cylinder line radius sphere square wall".split(" ").map((type) => [type, {}]),
);

/** Wait for a click on the canvas, and put the template there. In Foundry 14 a template is a Region. */
export async function placeTemplate(activity) {
  const { size } = activity.target.template;
  const source = isDnd6()
    ? { activity: activity.uuid, origin: activity.getUsageToken()?.uuid }
    : { origin: activity.uuid };
  const data = { flags: { dnd5e: { ...source, item: activity.item.uuid } } };
  if (
    !Hooks.call(
      isDnd6() ? "dnd5e.preCreateMeasuredTemplate" : "dnd5e.preCreateActivityTemplate",
      activity,
      data,
    )
  ) {
    ui.notifications.error("Failed to place measured template.");
    return [];
  }
  const point = await new Promise((place) => {
    canvas._placing = place;
  });
  if (!isV14())
    return canvas.scene.createEmbeddedDocuments("MeasuredTemplate", [{ ...data, ...point, distance: size }]);
  const shapes = [{ type: "circle", ...point, radius: size * canvas.dimensions.distancePixels }];
  return canvas.scene.createEmbeddedDocuments("Region", [
    { ...data, name: activity.item.name, shapes, visibility: CONST.REGION_VISIBILITY.ALWAYS },
  ]);
}

/** dnd5e 6 gives an activity's Region its behaviours, which act by feet, unless the creation says not to. */
export function addBehaviors(region, options) {
  if (!isDnd6() || !game.user.isActiveGM || options.dnd5e?.createActivityBehaviors === false) return;
  const behaviors = fromUuidSync(region.flags.dnd5e?.activity)?.behaviors ?? [];
  const data = behaviors.map(({ type }) => ({ type: `dnd5e.${type}` }));
  if (data.length) region.createEmbeddedDocuments("RegionBehavior", data);
}
