/** All that Mischia shows in Foundry outside the chat. */

/** Call this in `init`. */
export function registerDisplay() {}
