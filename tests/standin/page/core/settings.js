/** `game.settings`: client values are in localStorage, all others in the world, where anyone reads them. */
import { Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { deepClone } from "./utils.js";

export class Setting extends Document {
  static documentName = "Setting";
  _onOperation() {
    if (!this.user || this.user === game.user.id)
      settings.settings.get(this.key)?.onChange?.(JSON.parse(this.value));
  }
}

function configOf(namespace, key) {
  const config = settings.settings.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

const ownerOf = (config) => (config.scope === "user" ? game.user.id : null);
const stored = (config) =>
  game.collections
    .get("Setting")
    .find((entry) => entry.key === config.id && (entry.user ?? null) === ownerOf(config));

export const settings = {
  settings: new Map(),
  menus: new Map(),
  get storage() {
    return new Map([
      ["client", localStorage],
      ["world", game.collections.get("Setting")],
    ]);
  },

  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    this.settings.set(id, { scope: "client", ...config, id, namespace, key });
  },
  registerMenu(namespace, key, config) {
    if (!(config.type?.prototype instanceof foundry.applications.api.ApplicationV2))
      throw new Error("A menu's type must be an ApplicationV2 subclass");
    this.menus.set(`${namespace}.${key}`, { ...config, namespace, key: `${namespace}.${key}` });
  },

  get(namespace, key) {
    const config = configOf(namespace, key);
    const text = config.scope === "client" ? localStorage.getItem(config.id) : stored(config)?.value;
    const value = text ? JSON.parse(text) : deepClone(config.default);
    return [String, Number, Boolean].includes(config.type) && value !== undefined
      ? config.type(value)
      : value;
  },

  async set(namespace, key, value) {
    const config = configOf(namespace, key);
    const text = JSON.stringify(value);
    if (config.scope === "client") {
      localStorage.setItem(config.id, text);
      config.onChange?.(value);
      Hooks.callAll("clientSettingChanged", config.id, value, {});
    } else if (!game.ready)
      throw new Error("You may not set a World-level Setting before the Game is ready.");
    else
      await (stored(config)?.update({ value: text }) ??
        Setting.create({ key: config.id, value: text, user: ownerOf(config) }));
    return value;
  },
};
