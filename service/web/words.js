/**
 * All that people read, from the service's catalogue. service/mischia/words/__init__.py explains the slots.
 * Each text may hold users' names, so none is ever HTML.
 * @import { Note, SpeedChange } from "#wire"
 *
 * @typedef {Record<string, string | number | string[]>} Slots
 * @typedef {(key: string, slots?: Slots) => string} Translate
 * @typedef {{creature: (id: string) => string, zone: (id: string) => string}} Namer
 */
import en from "../mischia/words/en.json";
import it from "../mischia/words/it.json";
import declared from "./declared.json";

const SLOT = /\{(\w+)(?:\|([^|}]*)\|([^|}]*))?\}/g;

/** The statuses that the catalogue names. */
export const STATUSES = Object.keys(en.status);

/** None in the Foundry module, which is built without the page's words. */
export const DAMAGE_TYPES = Object.keys(en.page ?? {}).flatMap(
  (key) => key.match(/^damage\.(.+)/)?.[1] ?? [],
);

/**
 * @param {string} language
 * @param {string} key A group and a code, as in `notes.engaged`.
 * @param {Slots} [slots]
 * @returns {string | undefined} Nothing for a key that the catalogue lacks.
 */
function text(language, key, slots = {}) {
  /** @type {Record<string, Record<string, string>>} */
  const catalogue = language.startsWith("it") ? it : en;
  const [group, code] = key.split(/\.(.*)/s);
  if (!Object.hasOwn(catalogue[group] ?? {}, code)) return undefined;
  return catalogue[group][code].replace(SLOT, (_, slot, one, many) => {
    const value = slot === "metres" ? +(Number(slots.feet) * declared.metres_a_foot).toFixed(2) : slots[slot];
    if (one !== undefined) return (Array.isArray(value) ? value.length : value) === 1 ? one : many;
    if (typeof value === "number" && catalogue === it) return String(value).replace(".", ",");
    return [value ?? []].flat().join(", ");
  });
}

/**
 * Takes a code of its own group, or the whole key of a text in any other.
 * @param {string} language
 * @param {"board" | "page" | "module"} group
 * @returns {Translate}
 */
export const translator = (language, group) => (key, slots) =>
  text(language, `${group}.${key}`, slots) ?? text(language, key, slots) ?? key;

/**
 * Setting it again, even to the same, would have the browser restyle all that the element holds.
 * @param {HTMLElement} element
 * @param {string} language
 */
export function setLanguage(element, language) {
  if (element.lang !== language) element.lang = language;
}

/**
 * A band, a shape or another word of the rules. Any other word comes back as it is.
 * @param {string} word
 * @param {string} language
 */
export const term = (word, language) => text(language, `terms.${word}`) ?? word;

/**
 * @param {Note} note
 * @param {string} language
 * @param {Namer} names
 */
export function say({ code, actor, others = [], zones = [], name, values }, language, names) {
  /** @type {Slots} */
  const slots = {
    actor: actor ? [names.creature(actor)] : [],
    others: others.map((id) => names.creature(id)),
    zones: zones.map((id) => names.zone(id)),
    name: name ?? "",
  };
  for (const [slot, value] of Object.entries(values ?? {})) {
    slots[slot] =
      typeof value === "string" ? (text(language, `${slot}.${value}`) ?? term(value, language)) : value;
  }
  return text(language, `notes.${code}`, slots) ?? code;
}

/**
 * Whether a note gives the reason for a result, and so is set in small print.
 * @param {Note} note
 */
export const isReason = ({ code }) => /^(range|area|melees|hindered)_/.test(code);

/**
 * Whether a refusal is only a player's request for the GM's word.
 * @param {Note} reason
 */
export const isRequest = ({ code }) => code.startsWith("tries_");

/**
 * What is wrong with the link to the service, and what to do about it.
 * @param {string | {code: string, detail?: string, version?: string, origin?: string}} finding
 *   A link's status, a LinkError's cause or a diagnosis.
 * @param {string} language
 */
export function explain(finding, language) {
  const { code, detail, ...slots } = typeof finding === "string" ? { code: finding } : finding;
  return text(language, `link.${detail ?? code}`, slots) ?? code;
}

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @param {string} words */
export const capitalised = (words) => words.replace(/^./, (first) => first.toUpperCase());

/**
 * "Ray of frost −10 ft, Longstrider +10 ft"
 * @param {SpeedChange[]} changes
 * @param {string} language
 */
export const speedChanges = (changes, language) =>
  changes
    .map(({ name, source, feet = 0 }) =>
      text(language, "board.change", { name: name || term(source, language), change: signed(feet) }),
    )
    .join(", ");
