/** A scene's zones as the service reads them: the stored map, joined to the Regions as they are now. */
import simplify from "simplify-js";
import { OUTSIDE, PAIRS, readMap } from "./zone-map.js";

/**
 * @import { Zone } from "#wire"
 * @import { Entry } from "./zone-map.js"
 *
 * @typedef {"adjacent" | Exclude<typeof PAIRS[number], "touching">} Pairing
 */

const TOLERANCE_PIXELS = 2;

/**
 * Drawn zones first, then named ones, then the ground outside if anything is drawn. A new array each time.
 * @param {Scene | null} scene Null for a fight that has none.
 * @returns {Zone[]}
 */
export function zonesOf(scene) {
  const map = readMap(scene);
  if (typeof map === "string") return [];
  const drawn = map.zones.flatMap((entry) => drawnZone(entry, scene?.regions.get(entry.id)) ?? []);
  const named = map.zones.filter((entry) => entry.name !== undefined);
  const outside = map.zones.find((entry) => entry.id === OUTSIDE) ?? { id: OUTSIDE };

  /** @type {Map<string, Zone>} */
  const zones = new Map(
    [...drawn, ...named, ...(drawn.length ? [outside] : [])].map((zone) => [zone.id, zone]),
  );
  for (const kind of PAIRS) {
    const field = kind === "touching" ? "adjacent" : kind;
    for (const [one, other] of map[kind]) {
      const zone = zones.get(one);
      if (zone && zones.has(other)) zone[field] = [...(zone[field] ?? []), other];
    }
  }
  for (const zone of zones.values()) if (map.enclosed.includes(zone.id)) zone.enclosed = true;
  return [...zones.values()];
}

/** @param {FoundryDocument & {parent?: Scene}} region */
export function isZone({ id, parent }) {
  const map = readMap(parent ?? null);
  return typeof map !== "string" && map.zones.some((zone) => zone.id === id);
}

/**
 * Whether it is one that Mischia has placed over a spell's area. That is never a zone.
 * @param {FoundryDocument} region
 */
export const isTemplate = ({ flags }) => Boolean(flags.mischia?.template);

/**
 * Whether either of two zones lists the other.
 * @type {(field: Pairing, one: Zone, other: Zone) => boolean}
 */
export const lists = (field, one, other) =>
  Boolean(one[field]?.includes(other.id) || other[field]?.includes(one.id));

/** @type {(one: Zone, other: Zone) => boolean} What the last survey said, without the GM's corrections. */
export const foundScreened = (one, other) =>
  Boolean(one.enclosed && other.enclosed) && !lists("clear", one, other);

/**
 * An entry outlives its Region, so that undoing the Region's deletion brings the zone back.
 * @param {Entry} entry
 * @param {RegionDocument | undefined} region
 * @returns {Zone | undefined}
 */
function drawnZone(entry, region) {
  const shape = region ? ringsOf(region) : [];
  if (!region || !shape.length) return undefined;
  const { bottom, top } = region.elevation;
  return {
    ...entry,
    name: region.name,
    shape: /** @type {Zone["shape"]} */ (shape),
    ...(slows(region) && { difficult: true }),
    ...(Number.isFinite(bottom) && { bottom }),
    ...(Number.isFinite(top) && { top }),
    ...(region.levels?.size && { levels: [...region.levels] }),
  };
}

/**
 * The Regions in which Foundry 14 lets a token change level.
 * @param {Scene} scene
 */
export const stairsOf = (scene) =>
  scene.regions
    .filter((region) => behavioursOf(region).some(({ type }) => type === "changeLevel"))
    .map((region) => ({ id: region.id, shape: ringsOf(region), levels: [...(region.levels ?? [])] }));

/**
 * None acts while the Region is hidden, or attached to a hidden token.
 * @param {RegionDocument} region
 */
function behavioursOf({ hidden, parent, behaviors, _source }) {
  const inactive = hidden || parent.tokens.get(_source.attachment?.token)?.hidden;
  return inactive ? [] : behaviors.filter(({ disabled }) => !disabled);
}

/**
 * Foundry has already merged a Region's shapes into outlines and holes.
 * @param {RegionDocument} region
 * @returns {number[][]}
 */
function ringsOf(region) {
  return region.polygons
    .map(({ points }) => {
      const corners = points.flatMap((x, index) => (index % 2 ? [] : [{ x, y: points[index + 1] }]));
      return simplify(corners, TOLERANCE_PIXELS).flatMap(({ x, y }) => [Math.round(x), Math.round(y)]);
    })
    .filter((ring) => ring.length >= 6);
}

/**
 * Whether Foundry or dnd5e treats the Region as difficult terrain.
 * @param {RegionDocument} region
 * @returns {boolean}
 */
export const slows = (region) =>
  behavioursOf(region).some(
    ({ type, system }) =>
      type === "dnd5e.difficultTerrain" ||
      (type === "modifyMovementCost" && (system.difficulties?.walk ?? 1) > 1),
  );
