/** The one-click buttons: under a token's HUD, and among the scene controls. */
import { html, nothing } from "lit-html";
import { ChevronsRight, Hand, Shield, Sparkles, Wind } from "lucide";
import { icon } from "#web/board/icons.js";
import { act } from "../actions/act.js";
import { notify, on } from "../foundry/notices.js";
import { label, t } from "../foundry/words.js";
import { combatOf } from "../table/creatures.js";
import { currentFight } from "./fights.js";
import { HISTORY_CHANGES, historyButton } from "./history.js";
import { graft } from "./parts.js";
import { BoardWindow } from "./windows/board.js";
import { PartyWindow } from "./windows/party.js";
import { findRooms } from "./windows/rooms.js";
import { ZonesWindow, zonesFromSelection } from "./windows/zones.js";

/** Foundry's own way of moving a token by teleporting. */
const BLINK = "blink";

/** @type {WeakMap<TokenDocument, string | null>} How each token moved before it was set to teleport once. */
const before = new WeakMap();

/**
 * @param {TokenDocument} token
 * @param {boolean} teleports
 */
function setTeleport(token, teleports) {
  const movementAction = teleports ? BLINK : (before.get(token) ?? null);
  if (teleports) before.set(token, token._source.movementAction);
  else before.delete(token);
  return token.update({ movementAction });
}

/**
 * @param {TokenDocument} token
 * @param {Movement} movement
 */
function landed(token, { passed, pending }) {
  const teleported = passed.waypoints.some(({ action }) => action === BLINK);
  if (before.has(token) && teleported && !pending.waypoints.length) return setTeleport(token, false);
}

/**
 * @param {Combat} combat
 * @param {TokenDocument} token
 * @param {() => unknown} close
 */
function hudButtons(combat, token, close) {
  const actor = token.id;
  /** @param {Iterable<Token>} tokens */
  const others = (tokens) => [...tokens].map(({ id }) => id).filter((id) => id !== actor);
  const [targets, selected] = [others(game.user.targets), others(canvas.tokens?.controlled ?? [])];
  const allies = selected.length ? selected : targets;
  const pushesItself = game.user.isGM && !targets.length;
  const teleports = token._source.movementAction === BLINK;

  const targetFirst = () => notify("warn", t("controls.target_first"));
  const push = () => {
    if (pushesItself) return act(combat, { type: "push", targets: [actor, ...selected] });
    return targets.length ? act(combat, { type: "push", actor, targets }) : targetFirst();
  };
  const closeRanks = () =>
    allies.length ? act(combat, { type: "formation", creatures: [actor, ...allies] }) : targetFirst();

  /** @type {(drawing: import("lucide").IconNode, text: string, press: () => unknown, on?: boolean) => unknown} */
  const control = (drawing, text, press, on) =>
    html`<button type="button" class="control-icon" aria-label=${text} data-tooltip=${text}
      aria-pressed=${on ?? nothing} @click=${() => Promise.all([press(), close()])}>${icon(drawing)}</button>`;
  return [
    control(ChevronsRight, label("trait.dash"), () => act(combat, { type: "dash", actor })),
    control(Wind, label("trait.disengage"), () => act(combat, { type: "disengage", actor })),
    control(Hand, t(pushesItself ? "controls.push_self" : "controls.push"), push),
    control(Sparkles, t("controls.teleport"), () => setTeleport(token, !teleports), teleports),
    control(Shield, t("controls.formation"), closeRanks),
  ];
}

/**
 * @param {{object: Token, close(): unknown}} hud
 * @param {HTMLElement} element
 */
function showHud(hud, element) {
  const token = hud.object.document;
  const combat = combatOf(token);
  graft(element, "mischia-hud", combat ? hudButtons(combat, token, () => hud.close()) : nothing);
}

/** Foundry asks for its tools once, so the tooltips that change with each step are written over its own. */
function nameSteps() {
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    const tool = ui.controls?.element?.querySelector(`[data-tool="mischia-controls-${way}"]`);
    const text = `Mischia · ${historyButton(currentFight(), way).text}`;
    for (const name of ["aria-label", "data-tooltip-text"]) tool?.setAttribute(name, text);
  }
}

/** @param {Record<string, {tools: Record<string, object>} | undefined>} controls */
function addTools(controls) {
  /** @type {(layers: string[], key: string, icon: string, press: () => unknown) => void} */
  const add = (layers, key, icon, press) => {
    const name = `mischia-${key.replace(".", "-")}`;
    const tool = {
      name,
      title: t(key),
      icon: `fa-solid fa-${icon}`,
      button: true,
      onChange: () => press(),
    };
    for (const { tools } of layers.flatMap((layer) => controls[layer] ?? [])) {
      tools[name] = { ...tool, order: Object.keys(tools).length };
    }
  };
  add(["tokens"], "controls.board", "chess-board", () => BoardWindow.open());
  if (!game.user.isGM) return;
  add(["regions", "drawings"], "zones.make", "wand-magic-sparkles", zonesFromSelection);
  add(["tokens", "walls", "regions"], "rooms.find", "door-open", () => findRooms(() => ZonesWindow.open()));
  add(["tokens", "regions"], "zones.title", "map", () => ZonesWindow.open());
  add(["tokens"], "party.title", "list-check", () => PartyWindow.open());
  add(["tokens"], "controls.undo", "rotate-left", () => historyButton(currentFight(), "undo").press());
  add(["tokens"], "controls.redo", "rotate-right", () => historyButton(currentFight(), "redo").press());
}

export function registerControls() {
  on("renderTokenHUD", showHud);
  on("moveToken", landed);
  on("getSceneControlButtons", addTools);
  for (const hook of ["renderSceneControls", "renderCombatTracker", ...HISTORY_CHANGES]) on(hook, nameSteps);
}
