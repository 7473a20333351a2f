/** Keeping requests small and well formed. */

/** @param {unknown} value */
const isBlank = (value) =>
  value === null ||
  value === undefined ||
  value === false ||
  value === "" ||
  (typeof value === "number" && !Number.isFinite(value)) ||
  (typeof value === "object" && !Object.keys(value).length);

/**
 * An object without what is null, false, blank or empty, and with its Sets as lists.
 * @param {Record<string, unknown>} fields
 * @returns {any}
 */
export const compact = (fields) =>
  Object.fromEntries(
    Object.entries(fields)
      .map(([key, value]) => [key, value instanceof Set ? [...value] : value])
      .filter(([, value]) => !isBlank(value)),
  );

/**
 * Some keys of an object, compacted.
 * @param {Record<string, any> | null | undefined} source
 * @param {string[]} keys
 */
export const pick = (source, ...keys) => compact(Object.fromEntries(keys.map((key) => [key, source?.[key]])));

/**
 * A user's text, cut to a length that every field of the wire accepts.
 * @param {string | null | undefined} text
 */
export const short = (text) => text?.slice(0, 200);
