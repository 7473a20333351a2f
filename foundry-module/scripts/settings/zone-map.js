/**
 * A scene's zone map as it is stored: one JSON string, since Foundry would merge an object with the old one.
 * It lists the Regions that are zones. A flag on the Region would not do, for players may make Regions.
 * What the service found and what the GM corrected are kept apart. The service works out what is in force.
 *
 * @typedef {[string, string]} Link
 *
 * @typedef {object} Entry
 * @property {string} id For a drawn zone, its Region's.
 * @property {string} [name] Only a zone that is not drawn has one here.
 * @property {boolean} [difficult]
 * @property {boolean} [obscuring]
 * @property {boolean} [dark]
 * @property {"none" | "half" | "three_quarters"} [cover]
 *
 * @typedef {object} ZoneMap
 * @property {number} format
 * @property {Entry[]} zones
 * @property {Link[]} touching What the service last found.
 * @property {Link[]} added The GM's own links.
 * @property {Link[]} cut Those that the GM has ruled out.
 * @property {string[]} enclosed The zones that the service last found to be screened from any other.
 * @property {Link[]} clear The pairs of those that were not screened, which in a dungeon are few.
 * @property {Link[]} screened The GM's own screens.
 * @property {Link[]} unscreened Those that the GM has ruled out.
 * @property {Link[]} obstacles
 */
import pLimit from "p-limit";
import { parse } from "#web/json.js";

/** Format 1 has no screens or obstacles, and format 2 no cover or darkness. */
const FORMAT = 3;

export const PAIRS = /** @type {const} */ ([
  "touching",
  "added",
  "cut",
  "clear",
  "screened",
  "unscreened",
  "obstacles",
]);

export const OUTSIDE = "outside";

/** @returns {ZoneMap} */
const blank = () => ({
  format: FORMAT,
  zones: [],
  touching: [],
  added: [],
  cut: [],
  enclosed: [],
  clear: [],
  screened: [],
  unscreened: [],
  obstacles: [],
});

/**
 * @param {unknown} list
 * @param {(each: any) => boolean} test
 */
const listOf = (list, test) => Array.isArray(list) && list.every(test);

/**
 * The scene's map, or why it cannot be read.
 * @param {Scene | null} scene
 * @returns {ZoneMap | "newer" | "damaged"}
 */
export function readMap(scene) {
  const text = scene?.flags.mischia?.map;
  if (!text) return blank();
  const map = { ...blank(), format: null, ...parse(text) };
  if (map.format > FORMAT) return "newer";
  const sound =
    [1, 2, FORMAT].includes(map.format) &&
    Array.isArray(map.enclosed) &&
    listOf(map.zones, (zone) => typeof zone?.id === "string") &&
    PAIRS.every((kind) => listOf(map[kind], (link) => link?.length === 2));
  return sound ? { ...map, format: FORMAT } : "damaged";
}

const inTurn = pLimit(1);

/**
 * Changes the map, one edit at a time. A map that cannot be read is left as it is.
 * @param {Scene} scene
 * @param {(map: ZoneMap) => unknown} edit
 */
export const editMap = (scene, edit) =>
  inTurn(() => {
    const map = readMap(scene);
    if (typeof map === "string") return;
    const before = JSON.stringify(map);
    edit(map);
    const after = JSON.stringify(map);
    return after === before ? undefined : scene.setFlag("mischia", "map", after);
  });

/**
 * Keeps a damaged map aside, and begins a blank one.
 * @param {Scene} scene
 */
export const startOver = (scene) =>
  scene.update({ flags: { mischia: { map: null, damagedMap: scene.flags.mischia.map } } });

/** @param {Link} link */
const keyOf = ([one, other]) => (one < other ? `${one} ${other}` : `${other} ${one}`);

/**
 * @param {Link[]} links
 * @param {Link} link
 */
const without = (links, link) => links.filter((other) => keyOf(other) !== keyOf(link));

/**
 * @param {Link[]} links
 * @param {string} id
 */
export const pairedWith = (links, id) =>
  links.flatMap(([one, other]) => (one === id ? other : other === id ? one : []));

/** The marks that the GM can put on two zones, each with the one that it replaces. */
const OPPOSITES = /** @type {const} */ ({
  added: "cut",
  cut: "added",
  screened: "unscreened",
  unscreened: "screened",
  obstacles: "obstacles",
});

/**
 * Sets or lifts one of the GM's marks on two zones.
 * @param {ZoneMap} map
 * @param {keyof typeof OPPOSITES} kind
 * @param {Link} pair
 * @param {boolean} on
 */
export function setPair(map, kind, pair, on) {
  for (const each of [kind, OPPOSITES[kind]]) map[each] = without(map[each], pair);
  if (on) map[kind].push(pair);
}

/**
 * @param {ZoneMap} map
 * @param {string} id
 */
export function removeZone(map, id) {
  map.zones = map.zones.filter((zone) => zone.id !== id);
  map.enclosed = map.enclosed.filter((other) => other !== id);
  for (const kind of PAIRS) map[kind] = map[kind].filter((link) => !link.includes(id));
}

/**
 * A zone that is not drawn starts next to the one listed before it, so that nobody is shut in.
 * @param {ZoneMap} map
 * @param {string} name
 */
export function addNamedZone(map, name) {
  const id = foundry.utils.randomID();
  const previous = map.zones.findLast((zone) => zone.name !== undefined);
  map.zones.push({ id, name });
  if (previous) map.added.push([previous.id, id]);
}

/**
 * @param {ZoneMap} map
 * @param {string} id The ground outside has no entry until it is first marked.
 * @param {Partial<Entry>} change
 */
export function markZone(map, id, change) {
  const entry = map.zones.find((zone) => zone.id === id);
  if (entry) Object.assign(entry, change);
  else if (id === OUTSIDE) map.zones.push({ id, ...change });
}
