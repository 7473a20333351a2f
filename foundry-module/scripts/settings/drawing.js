/** Making zones of the Regions and drawings that the GM has selected. */
import { t } from "../foundry/words.js";
import { editMap } from "./zone-map.js";
import { isTemplate } from "./zones.js";

export const NAME_LENGTH = 100;

const ELLIPSE_CORNERS = 48;

/**
 * Players must not see a zone (H2), so a Region shows only on its own layer, and a drawing is hidden.
 * @param {Scene} scene
 * @param {{regions: RegionDocument[], drawings: DrawingDocument[]}} selected
 * @returns {Promise<number>} How many of them are zones now.
 */
export async function makeZones(scene, { regions, drawings }) {
  const all = [...regions, ...(await trace(scene, drawings))].filter(
    (region) => region.polygons.length && !isTemplate(region),
  );
  const { LAYER, GAMEMASTER } = CONST.REGION_VISIBILITY;
  const exposed = all.filter(({ visibility }) => visibility !== LAYER && visibility !== GAMEMASTER);
  await updateAll(scene, "Region", exposed, { visibility: LAYER });
  await editMap(scene, (map) => {
    for (const { id } of all) if (!map.zones.some((zone) => zone.id === id)) map.zones.push({ id });
  });
  return all.length;
}

/**
 * The Region of each drawing that encloses some ground, made unless it was made before.
 * @param {Scene} scene
 * @param {DrawingDocument[]} drawings
 */
async function trace(scene, drawings) {
  /** @param {DrawingDocument} drawing */
  const regionOf = (drawing) => scene.regions.find((region) => region.flags.mischia?.drawing === drawing.id);
  const closed = drawings.filter((drawing) => outline(drawing).length >= 6);
  const fresh = closed
    .filter((drawing) => !regionOf(drawing))
    .map((drawing, index) => ({
      name: drawing.text?.trim() || t("zones.numbered", { number: scene.regions.size + index + 1 }),
      shapes: [{ type: "polygon", points: outline(drawing) }],
      ...(drawing.levels && { levels: [...drawing.levels] }),
      flags: { mischia: { drawing: drawing.id } },
    }));
  if (fresh.length) await scene.createEmbeddedDocuments("Region", fresh);
  await updateAll(scene, "Drawing", closed, { hidden: true });
  return closed.flatMap((drawing) => regionOf(drawing) ?? []);
}

/**
 * A drawing's corners on the scene. It is stored unturned, from its top left, and turns about its centre.
 * @param {DrawingDocument} drawing
 */
function outline({ x, y, rotation, shape }) {
  const [halfWidth, halfHeight] = [shape.width / 2, shape.height / 2];
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return corners(shape).flatMap(([across, down]) => {
    const [dx, dy] = [across - halfWidth, down - halfHeight];
    return [x + halfWidth + dx * cos - dy * sin, y + halfHeight + dx * sin + dy * cos].map(Math.round);
  });
}

/**
 * @param {{type: string, width: number, height: number, points: number[]}} shape
 * @returns {number[][]}
 */
function corners({ type, width, height, points }) {
  if (type === "p") return points.flatMap((x, index) => (index % 2 ? [] : [[x, points[index + 1]]]));
  if (type === "r")
    return [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  return Array.from({ length: ELLIPSE_CORNERS }, (_, index) => {
    const angle = (2 * Math.PI * index) / ELLIPSE_CORNERS;
    return [(width * (1 + Math.cos(angle))) / 2, (height * (1 + Math.sin(angle))) / 2];
  });
}

/**
 * @param {Scene} scene
 * @param {string} type
 * @param {FoundryDocument[]} documents
 * @param {object} change
 */
async function updateAll(scene, type, documents, change) {
  const updates = documents.map(({ id }) => ({ _id: id, ...change }));
  if (updates.length) await scene.updateEmbeddedDocuments(type, updates);
}
