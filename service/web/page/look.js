/**
 * The document's language, theme and title.
 * @import { Look } from "./scenes.js"
 */
import { setLanguage, translator } from "../words.js";

/** @param {string} language */
export const wordsIn = (language) => translator(language, "page");

/**
 * @param {import("./storage.js").Settings} settings
 * @returns {Look}
 */
export const lookOf = ({ language, theme = "auto" }) => ({
  language: (language ?? navigator.language).startsWith("it") ? "it" : "en",
  theme,
});

/** @param {"bar" | "board" | "dialogs"} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Look} look
 * @param {string} [title]
 */
export function applyLook({ language, theme = "auto" }, title) {
  setLanguage(document.documentElement, language);
  document.title = title ? `${title} · Mischia` : "Mischia";
  for (const element of [document.body, part("bar"), part("dialogs")]) element.dataset.theme = theme;
}
