/** The options of the rules, which belong to the world, and the connection, which belongs to this browser. */
import declared from "#web/declared.json";
import { changed } from "./changes.js";

/**
 * @import { Options } from "#wire"
 * @typedef {{versions?: string, conflicts?: string[]}} Told What the GM has been told of in this browser.
 * @typedef {{address: string, key: string}} Connection
 */

const FORMAT = 1;

/** The edition is dnd5e's own setting. */
const { edition: _, ...OURS } = declared.Options;

export function registerSettings() {
  /** @type {(key: string, config: object) => void} */
  const register = (key, config) =>
    game.settings.register("mischia", key, { scope: "world", config: false, onChange: changed, ...config });

  register("format", { type: Number, default: FORMAT });
  // Players can read the world's settings, so the key is never one of them.
  register("connection", { scope: "client", type: Object, default: {} });
  register("told", { scope: "client", type: Object, default: {}, onChange: undefined });
  for (const [key, { choices }] of Object.entries(OURS)) {
    const words = `MISCHIA.option.${key}`;
    register(key, {
      name: `${words}.name`,
      hint: `${words}.hint`,
      config: true,
      type: String,
      choices: Object.fromEntries(choices.map((value) => [value, `${words}.${value}`])),
      default: choices[0],
    });
  }
}

/** @returns {Options} */
export function options() {
  return {
    ...Object.fromEntries(Object.keys(OURS).map((key) => [key, game.settings.get("mischia", key)])),
    edition: dnd5e.settings.rulesVersion === "legacy" ? "2014" : "2024",
  };
}

/** Whether a later release wrote the world's settings. */
export const settingsAreNewer = () => game.settings.get("mischia", "format") > FORMAT;

/** Whether a later release wrote this browser's connection. */
export const connectionIsNewer = () => game.settings.get("mischia", "connection")?.format > FORMAT;

/**
 * Both are empty until a GM has entered them, and so nothing is dialled.
 * @returns {Connection}
 */
export function connection() {
  const stored = connectionIsNewer() ? null : game.settings.get("mischia", "connection");
  return { address: String(stored?.address ?? ""), key: String(stored?.key ?? "") };
}

/** @param {Connection} entered */
export const saveConnection = ({ address, key }) =>
  game.settings.set("mischia", "connection", { format: FORMAT, address, key });

/** @returns {Told} */
export const told = () => game.settings.get("mischia", "told") ?? {};

/** @param {Told} news */
export const remember = (news) => game.settings.set("mischia", "told", { ...told(), ...news });
