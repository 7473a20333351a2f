/**
 * A scene's walls as plain facts, read from its documents once after each change, so that no canvas is needed.
 * @import { SceneWalls, Wall } from "#wire"
 */

/** Foundry's sense types, whose name in `CONST` differs between its versions. */
const SENSE = { NONE: 0, LIMITED: 10, PROXIMITY: 30, DISTANCE: 40 };

/** @type {WeakMap<Scene, Required<SceneWalls> & {all: Wall[]}>} */
const read = new WeakMap();

/** @param {Scene} scene */
export const forgetWalls = (scene) => read.delete(scene);

/**
 * A window with no threshold is an ordinary wall.
 * @param {WallDocument} document
 * @returns {Partial<Wall> | undefined}
 */
function sightOf({ sight, threshold, parent: { grid } }) {
  if (sight === SENSE.NONE) return { sight: "clear" };
  if (sight === SENSE.LIMITED) return { sight: "limited" };
  const pixels = ((threshold?.sight ?? 0) / grid.distance) * grid.size;
  if (sight === SENSE.PROXIMITY && pixels) return { sight: "clear", clear_within: pixels };
  if (sight === SENSE.DISTANCE && pixels) return { sight: "clear", clear_beyond: pixels };
}

/**
 * A door is given as closed or secret, whatever its state.
 * @param {WallDocument} document
 * @returns {Wall}
 */
function wallOf(document) {
  const { c, door, levels, move, dir } = document;
  const { DOOR, SECRET } = CONST.WALL_DOOR_TYPES;
  return {
    c,
    ...((door === DOOR || door === SECRET) && { door: door === DOOR ? "closed" : "secret" }),
    ...(levels?.size && { levels: [...levels] }),
    ...(!move && { move: false }),
    ...(dir && { one_way: true }),
    ...sightOf(document),
  };
}

/**
 * Sixteen hexadecimal digits. The browser's own digests are missing on a page that is served without TLS.
 * @param {string} text
 */
function hashOf(text) {
  const half = (/** @type {number} */ multiplier) => {
    let hash = text.length;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16).padStart(8, "0");
  };
  return half(0x9e3779b1) + half(0x85ebca6b);
}

/**
 * The walls of a table. Opening or locking a door leaves the hash as it was.
 * @param {Scene} scene
 */
export function wallsOf(scene) {
  let walls = read.get(scene);
  if (!walls) {
    const documents = scene.walls.contents;
    const all = documents.map(wallOf);
    const doors = [...all.keys()].filter((place) => all[place].door);
    const { OPEN, LOCKED } = CONST.WALL_DOOR_STATES;
    const [open, locked] = [OPEN, LOCKED].map((ds) => doors.filter((place) => documents[place].ds === ds));
    walls = { all, hash: hashOf(JSON.stringify(all)), open, locked };
    read.set(scene, walls);
  }
  return walls;
}

/**
 * Every wall, and each door in its present state, as a survey reads them.
 * @param {Scene} scene
 */
export function allWalls(scene) {
  const { all, open, locked } = wallsOf(scene);
  const walls = [...all];
  for (const place of open) walls[place] = { ...all[place], door: "open" };
  for (const place of locked)
    if (all[place].door !== "secret") walls[place] = { ...all[place], door: "locked" };
  return walls;
}
