/**
 * What stands on one level of a scene. In Foundry 13 there are no levels, and everything counts.
 * @import { Landmark } from "../settings/rooms.js"
 */
import { NAME_LENGTH } from "../settings/drawing.js";
import { centreOf, placeOf } from "./tokens.js";

/**
 * The journal pins, as landmarks.
 * @type {(scene: Scene, level?: string) => Landmark[]}
 */
export const pinsOn = (scene, level) =>
  scene.notes
    .filter(({ levels }) => !level || !levels?.size || levels.has(level))
    .map(({ x, y, label }) => ({ at: [x, y], name: label.slice(0, NAME_LENGTH) }));

/**
 * The centres of the tokens.
 * @type {(scene: Scene, level?: string) => number[][]}
 */
export const tokensOn = (scene, level) =>
  scene.tokens
    .filter((token) => !level || placeOf(token).level === level)
    .map((token) => centreOf(token, placeOf(token)));
