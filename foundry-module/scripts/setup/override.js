/** What the GM has set on an item, as it is stored. The service reads it, and refuses a newer format. */

export const OVERRIDE_FORMAT = 1;

/**
 * @param {any} item
 * @returns {Record<string, any> | undefined}
 */
export const overrideOf = (item) => item?.flags?.mischia?.override ?? undefined;
