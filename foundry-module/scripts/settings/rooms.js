/**
 * The rooms that the GM is offered, and making zones of them.
 *
 * @import { Room } from "#wire"
 * @typedef {{at: [number, number], name: string}} Landmark
 * @typedef {Room & {marks: Landmark[], ticked: boolean}} Offer
 */
import { t } from "../foundry/words.js";
import { makeZones } from "./drawing.js";
import { zonesOf } from "./zones.js";

/** @type {(room: Pick<Room, "shape">, point: number[]) => boolean} */
export const holds = ({ shape }, [x, y]) =>
  shape.filter((ring) => new PIXI.Polygon(ring).contains(x, y)).length % 2 === 1;

/**
 * The Region that was made of just this room before, whether or not it is still a zone.
 * @param {Scene} scene
 * @param {Room} room
 */
export const regionOf = (scene, { shape, levels }) =>
  scene.regions.find(
    (region) =>
      region.flags.mischia?.room &&
      region.shapes[0]?.points?.[0] === shape[0][0] &&
      [...(region.levels ?? [])].join() === levels.join() &&
      region.shapes.map(({ points }) => points).join(";") === shape.join(";"),
  );

/**
 * Names each room for its landmark, or as it was named before. A number tells apart the rest.
 * @param {Scene} scene
 * @param {Offer[]} rooms
 */
export function nameRooms(scene, rooms) {
  const taken = new Set(scene.regions.map(({ name }) => name));
  let number = 0;
  for (const room of rooms) {
    const [own, former] = [room.marks.map(({ name }) => name.trim()).find(Boolean), regionOf(scene, room)];
    let [name, copy] = [own || former?.name, 1];
    while (!name || (taken.has(name) && name !== former?.name))
      name = own ? `${own} ${++copy}` : t("zones.numbered", { number: ++number });
    taken.add(name);
    room.name = name;
  }
}

/**
 * A room that has its Region gets no other, and one that is a zone by now is left as it is.
 * @param {Scene} scene
 * @param {Offer[]} rooms
 */
export async function makeRooms(scene, rooms) {
  const zones = new Set(zonesOf(scene).map(({ id }) => id));
  const formers = rooms.map((room) => regionOf(scene, room));
  const fresh = rooms
    .filter((_, index) => !formers[index])
    .map(({ name, shape, holes, levels }) => ({
      name,
      shapes: shape.map((points, index) => ({ type: "polygon", points, hole: holes.includes(index) })),
      visibility: CONST.REGION_VISIBILITY.LAYER,
      ...(levels.length && { levels }),
      flags: { mischia: { room: true } },
    }));
  const regions = fresh.length ? await scene.createEmbeddedDocuments("Region", fresh) : [];
  for (const [index, former] of formers.entries()) {
    if (!former) continue;
    if (!zones.has(former.id) && former.name !== rooms[index].name)
      await former.update({ name: rooms[index].name });
    regions.push(former);
  }
  return makeZones(scene, { regions, drawings: [] });
}
