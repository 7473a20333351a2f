/** Which fight is on show, and when to show it again. */

import { SETTINGS_CHANGED } from "../settings/changes.js";
import { sceneOf } from "../settings/switches.js";
import { isLive, liveCombats } from "../table/creatures.js";
import { gmViewIn } from "../table/saved.js";
import { STATUS_CHANGED } from "../writer/election.js";
import { VIEW_CHANGED } from "../writer/watch.js";

export const FIGHT_CHANGES = [VIEW_CHANGED, STATUS_CHANGED, SETTINGS_CHANGED];

/**
 * The fight on a scene: of several, the one in this user's tracker.
 * @param {Scene | null} scene
 */
export const fightOn = (scene) =>
  [game.combat, ...liveCombats()].find((combat) => combat && isLive(combat) && sceneOf(combat) === scene) ??
  null;

/**
 * Null for a player.
 * @param {Combat} combat
 */
export const gmViewOf = (combat) => (game.user.isGM && isLive(combat) ? gmViewIn(combat) : null);

/** The fight in this user's tracker, or else on the scene in view. */
export const currentFight = () => (isLive(game.combat) ? game.combat : fightOn(canvas.scene));
