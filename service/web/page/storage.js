/**
 * What the browser keeps: its own settings, and whatever the page of an earlier release left there.
 *
 * @typedef {object} Settings
 * @property {string} [key]
 * @property {string} [language]
 * @property {"auto" | "light" | "dark"} [theme]
 * @property {string} [edition]
 * @property {string} [campaign] The one that the GM last had open.
 * @property {string} [taken] The id of the service's file that has taken over what was left here.
 * @property {string} [device] The secret by which a player's browser keeps its hero.
 */
import { parse } from "../json.js";

const SETTINGS = "mischia.settings";
const VERSION = 1;

/** A browser may forbid storage altogether. */
function stored() {
  try {
    return /** @type {Record<string, string>} */ ({ ...localStorage });
  } catch {
    return {};
  }
}

/** @returns {Settings} */
export function loadSettings() {
  const { version, ...settings } = parse(stored()[SETTINGS]) ?? {};
  const sound = Object.entries(settings).filter(([, value]) => typeof value === "string");
  return version === VERSION ? Object.fromEntries(sound) : {};
}

/**
 * A newer page's settings are left as they are.
 * @param {Settings} change
 */
export function saveSettings(change) {
  if (parse(stored()[SETTINGS])?.version > VERSION) return;
  try {
    localStorage.setItem(SETTINGS, JSON.stringify({ version: VERSION, ...loadSettings(), ...change }));
  } catch {
    // They then last until the page is closed.
  }
}

/** @param {RegExp} pattern */
const named = (pattern) => Object.entries(stored()).filter(([name]) => pattern.test(name));

/** The fight, the party and the encounters of an earlier release, by their names. */
export const keptEarlier = () => named(/^mischia\.(fight|prepared)/);

/** The same, and what that release could not read and had put aside. */
export const leftHere = () => named(/^mischia\.(fight|prepared|aside\.(?!.*settings))/);
