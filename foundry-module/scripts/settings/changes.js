/** Tells the rest of the module, on every client, that something which the GM sets up has changed. */

import { isTemplate } from "./zones.js";

export const SETTINGS_CHANGED = "mischia.settingsChanged";

let pending = false;

/** One hook for a batch of documents. */
export function changed() {
  if (pending) return;
  pending = true;
  queueMicrotask(() => {
    pending = false;
    Hooks.callAll(SETTINGS_CHANGED);
  });
}

/**
 * Listens to the creation, update and deletion of a type of document. Our templates change no map.
 * @param {string} type
 * @param {(document: any) => void} listener
 */
export function onAnyChange(type, listener) {
  for (const action of ["create", "update", "delete"])
    Hooks.on(`${action}${type}`, (document) => void (isTemplate(document) || listener(document)));
}

export function watchSettings() {
  for (const type of ["Region", "RegionBehavior", "Wall"]) onAnyChange(type, changed);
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
