/**
 * The module's own words, in this user's language, as plain text.
 * @param {string} key Under `MISCHIA` in the language files.
 * @param {Record<string, string | number>} [data]
 */
export const t = (key, data = {}) => game.i18n.format(`MISCHIA.${key}`, data);
