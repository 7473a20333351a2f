/**
 * All that a GM sets up: the connection, the options, each scene's zones, and overrides on items.
 * When any of it changes, the hook `mischia.setupChanged` is called on every client that can see the change.
 */
import { changed, onAnyChange } from "./changes.js";
import { registerSettings } from "./settings.js";

export { SETUP_CHANGED } from "./changes.js";
export { overrideOf } from "./override.js";
export { connection, options } from "./settings.js";
export { isEnabled, sceneOf } from "./switches.js";
export { zonesOf } from "./zones.js";

/** Call this in `init`. */
export function registerSetup() {
  registerSettings();
  for (const type of ["Region", "RegionBehavior"]) onAnyChange(type, changed);
  for (const [type, flags] of Object.entries({
    Scene: ["map", "off"],
    Combat: ["off"],
    Item: ["override"],
  })) {
    Hooks.on(`update${type}`, (_, update) => {
      if (flags.some((flag) => update.flags?.mischia?.[flag] !== undefined)) changed();
    });
  }
}
