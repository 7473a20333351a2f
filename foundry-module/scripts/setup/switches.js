/** Whether Mischia runs a fight. It does unless the GM has switched it off, for the scene or for the combat. */
import { readMap } from "./map.js";
import { settingsAreNewer } from "./settings.js";

/**
 * A combat that is tied to no scene is fought where its tokens are.
 * @param {any} combat
 */
export const sceneOf = (combat) =>
  combat.scene ?? combat.combatants.find((/** @type {any} */ each) => each.token)?.token.parent ?? null;

/** @param {any} document A Scene or a Combat. */
export const isOn = (document) => document?.flags.mischia?.off !== true;

/**
 * @param {any} document A Scene or a Combat.
 * @param {boolean} on
 */
export const switchTo = (document, on) => document.setFlag("mischia", "off", !on);

/**
 * Mischia also stands aside where it cannot read what is stored.
 * @param {any} combat
 */
export function isEnabled(combat) {
  if (!combat || settingsAreNewer()) return false;
  const scene = sceneOf(combat);
  return isOn(combat) && isOn(scene) && typeof readMap(scene) !== "string";
}
