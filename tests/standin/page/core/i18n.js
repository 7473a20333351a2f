import { getProperty, mergeObject } from "./utils.js";

const lookUp = (key) =>
  [i18n.translations, i18n._fallback]
    .map((texts) => getProperty(texts, key))
    .find((text) => typeof text === "string");

export const i18n = {
  lang: "en",
  translations: {},
  _fallback: {},

  async load(lang, modules) {
    this.lang = lang;
    const files = modules.flatMap(({ id, languages = [] }) => languages.map((file) => ({ ...file, id })));
    for (const file of files.filter((entry) => [lang, "en"].includes(entry.lang))) {
      const texts = await (await fetch(`/modules/${file.id}/${file.path}`)).json();
      mergeObject(file.lang === lang ? this.translations : this._fallback, texts);
    }
  },
  has: (key) => lookUp(key) !== undefined,
  localize: (key) => lookUp(key) ?? key,
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat(i18n.lang, { style, type }),
};
