/** Whether Mischia runs a fight. It does unless the GM has switched it off, for the scene or for the combat. */

import { settingsAreNewer } from "./options.js";
import { readMap } from "./zone-map.js";

/**
 * A combat that is tied to no scene is fought where its tokens are.
 * @param {Combat} combat
 */
export const sceneOf = (combat) =>
  combat.scene ?? combat.combatants.find((each) => each.token)?.token?.parent ?? null;

/** @param {Scene | Combat | null} document */
export const isOn = (document) => document?.flags.mischia?.off !== true;

/**
 * @param {Scene | Combat} document
 * @param {boolean} on
 */
export const switchTo = (document, on) => document.setFlag("mischia", "off", !on);

/**
 * Mischia is also off where it cannot read what is stored.
 * @param {Combat | null | undefined} combat
 */
export function isEnabled(combat) {
  if (!combat || settingsAreNewer()) return false;
  const scene = sceneOf(combat);
  return isOn(combat) && isOn(scene) && typeof readMap(scene) !== "string";
}
