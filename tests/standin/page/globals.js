/** The globals that Foundry and dnd5e give a module. Whatever is not here is not modelled. */
import { ChatMessage } from "./core/chat.js";
import { Combat, Combatant } from "./core/combat.js";
import { constants, MOVEMENT_ACTIONS } from "./core/constants.js";
import { evaluate, Roll } from "./core/dice.js";
import { fromUuid, fromUuidSync, getDocumentClass } from "./core/document.js";
import { Hooks } from "./core/hooks.js";
import { i18n } from "./core/i18n.js";
import { keybindings } from "./core/keybindings.js";
import { isDnd6, isV14, standin } from "./core/probe.js";
import * as sceneClasses from "./core/scene.js";
import { Setting, settings } from "./core/settings.js";
import { socket } from "./core/socket.js";
import { TokenDocument } from "./core/token.js";
import { User, Users } from "./core/users.js";
import * as utils from "./core/utils.js";
import { activityTypes } from "./dnd5e/activity-types.js";
import { Actor } from "./dnd5e/actor.js";
import { ActiveEffect, statusEffects } from "./dnd5e/effect.js";
import { installFalling } from "./dnd5e/falling.js";
import { Item } from "./dnd5e/item.js";
import { targetDescriptors } from "./dnd5e/targets.js";
import { addBehaviors, areaTargetTypes } from "./dnd5e/template.js";
import { renderGroups } from "./dnd5e/tracker.js";
import { ApplicationV2, FormDataExtended, instances } from "./ui/application.js";
import { canvas } from "./ui/canvas.js";
import { SceneControls, TokenHUD } from "./ui/controls.js";
import { DialogV2 } from "./ui/dialog.js";
import { PIXI } from "./ui/pixi.js";
import { TEXT_STYLE, Token } from "./ui/placeables.js";
import { SceneConfig, SettingsConfig } from "./ui/sheets.js";
import { CombatTracker, notifications } from "./ui/sidebar.js";
import "./ui/pointer.js";

const { CanvasDocument: _, ...onScene } = sceneClasses;
const documents = {
  ...onScene,
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  Setting,
  TokenDocument,
  User,
};

/** World collections, in an order in which each refers only to earlier ones. */
const COLLECTIONS = {
  Setting: null,
  Actor: "actors",
  Item: "items",
  User: "users",
  Scene: "scenes",
  Combat: "combats",
  ChatMessage: "messages",
};

function extendPrimitives() {
  const define = (type, name, value) => Object.defineProperty(type.prototype, name, { value });
  define(String, "capitalize", function () {
    return this.charAt(0).toUpperCase() + this.slice(1);
  });
  define(String, "slugify", function () {
    return this.normalize("NFD")
      .toLowerCase()
      .replace(/[^\w\s-]/g, "")
      .trim()
      .replace(/\s+/g, "-");
  });
  define(Set, "first", function () {
    return this.values().next().value;
  });
  for (const name of ["find", "some", "every", "reduce"])
    define(Set, name, function (...args) {
      return [...this][name](...args);
    });
  for (const name of ["filter", "map"])
    define(Set, name, function (callback) {
      return new Set([...this][name](callback));
    });
}

/** What has dice in it, or cannot be read, counts as 0. */
function simplifyBonus(formula, data) {
  try {
    return evaluate(formula, data);
  } catch {
    return 0;
  }
}

function makeGame({ modules, userId, versions: [version, systemVersion] }) {
  const game = {
    ready: false,
    version,
    userId,
    canvas,
    i18n,
    keybindings,
    settings,
    socket,
    release: { generation: standin.switches.foundry, version },
    system: { id: "dnd5e", version: systemVersion },
    world: { id: "standin", title: "Stand-in" },
    modules: new utils.Collection(modules.map((manifest) => [manifest.id, { ...manifest, active: true }])),
    collections: new Map(),
    time: { worldTime: 0 },
    clipboard: {
      async copyPlainText(text) {
        standin.clipboard = text;
      },
    },
    get user() {
      return this.users?.get(userId);
    },
    get combat() {
      return ui.combat?.viewed ?? null;
    },
  };
  game.collections.set("Setting", new utils.Collection());
  return game;
}

/** Until this is called, after `init`, only the settings of the world exist. */
export function loadDocuments(stored, types = Object.keys(COLLECTIONS).slice(1)) {
  for (const type of types) {
    const collection = type === "User" ? new Users() : new utils.Collection();
    game.collections.set(type, collection);
    if (COLLECTIONS[type]) game[COLLECTIONS[type]] = collection;
    for (const data of stored[type]) collection.set(data._id, new (getDocumentClass(type))(data));
  }
  if (!game.scenes) return;
  const getters = (collection, all) =>
    Object.defineProperties(
      collection,
      Object.fromEntries(Object.entries(all).map(([name, get]) => [name, { get }])),
    );
  getters(game.scenes, {
    active: () => game.scenes.find((scene) => scene.active),
    viewed: () => canvas.scene,
    current: () => canvas.scene,
  });
  getters(game.combats, {
    active: () => game.combats.find((combat) => combat.isActive),
    viewed: () => game.combat,
  });
}

export function makeInterface() {
  Object.assign(ui, { controls: new SceneControls(), combat: new CombatTracker() });
  canvas.hud.token = new TokenHUD();
  settings.sheet = new SettingsConfig();
  Object.defineProperty(onScene.Scene.prototype, "sheet", {
    get() {
      return new SceneConfig({ document: this });
    },
  });
}

export function installGlobals(world) {
  extendPrimitives();
  Hooks.on("renderCombatTracker", renderGroups);
  Hooks.on("createRegion", addBehaviors);
  const CONFIG = {
    ...Object.fromEntries(
      Object.values(documents).map((documentClass) => [documentClass.documentName, { documentClass }]),
    ),
    DND5E: { activityTypes: activityTypes(), areaTargetTypes },
    canvasTextStyle: TEXT_STYLE,
    queries: {},
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", CONCENTRATING: "concentrating" },
    statusEffects,
  };
  CONFIG.Token.movement = { actions: MOVEMENT_ACTIONS, defaultAction: "walk" };
  const foundry = {
    applications: { api: { ApplicationV2, DialogV2 }, instances, ux: { FormDataExtended } },
    canvas: { containers: { PreciseText: PIXI.Text }, placeables: { Token } },
    dice: { Roll },
    documents,
    utils: { ...utils, fromUuid, fromUuidSync },
  };
  const dnd5e = {
    settings: {
      get rulesVersion() {
        return settings.get("dnd5e", "rulesVersion");
      },
    },
    utils: { getTargetDescriptors: targetDescriptors, simplifyBonus },
  };
  Object.assign(globalThis, documents, {
    canvas,
    CONFIG,
    CONST: constants(),
    dnd5e,
    foundry,
    fromUuid,
    fromUuidSync,
    game: makeGame(world),
    getDocumentClass,
    Hooks,
    PIXI,
    Roll,
    ui: { notifications },
  });

  const register = (namespace, key, scope, value) =>
    settings.register(namespace, key, { scope, default: value });
  register("core", "rollMode", "client", "publicroll");
  if (isV14()) register("core", "messageMode", "client", "public");
  register("core", "combatTrackerConfig", "world", { skipDefeated: false });
  register("dnd5e", "rulesVersion", "world", "modern");
  register("dnd5e", "metricLengthUnits", "world", false);
  register("dnd5e", "disableConcentration", "world", false);
  if (isDnd6()) installFalling();
}
