/** Tells the rest of the module, on every client, that something which the GM sets up has changed. */

export const SETUP_CHANGED = "mischia.setupChanged";

let pending = false;

/** One hook for a batch of documents. */
export function changed() {
  if (pending) return;
  pending = true;
  queueMicrotask(() => {
    pending = false;
    Hooks.callAll(SETUP_CHANGED);
  });
}

/**
 * Listens to the creation, update and deletion of a type of document.
 * @param {string} type
 * @param {(document: any) => void} listener
 */
export function onAnyChange(type, listener) {
  for (const action of ["create", "update", "delete"]) Hooks.on(`${action}${type}`, listener);
}
