import { Hooks } from "../core/hooks.js";
import { isDnd6, isV14 } from "../core/probe.js";

/** Wait for a click on the canvas, and put the template there. In Foundry 14 a template is a Region. */
export async function placeTemplate(activity) {
  const { size } = activity.target.template;
  const data = { flags: { dnd5e: { origin: activity.uuid, item: activity.item.uuid } } };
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
