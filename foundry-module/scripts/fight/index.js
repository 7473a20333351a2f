/**
 * A fight, from any tab. One tab of the active GM, the writer, talks to the service; these functions reach it.
 *
 * Hooks, on every client: `mischia.viewChanged(combat)` and `mischia.statusChanged(status)`.
 *
 * @import { Aims, AimsAdvice, Answers, Malformed, Now, NowAdvice, Refused, Request, Way, WayAdvice } from "../wire"
 * @import { Reply } from "./queue.js"
 */
import { openChannel } from "../foundry/channel.js";
import { safely } from "../foundry/notices.js";
import { isLive } from "../table/creatures.js";
import { showOffers } from "./attacking.js";
import { registerBlocking } from "./blocking.js";
import { call, registerCalls } from "./calls.js";
import { openDesk } from "./desk.js";
import { registerDrags } from "./drags.js";
import { followTable } from "./following.js";
import { registerInitiative } from "./initiative.js";
import { registerOffers } from "./offers.js";
import { savedView } from "./saved.js";
import { watchForTrouble } from "./trouble.js";
import { electWriter } from "./writer.js";

export { sceneOf } from "../setup/index.js";
export { combatOf, creatureId, creaturesOf, owns } from "../table/creatures.js";
export { itemSummary } from "../table/items.js";
export { useAimed } from "../use/use.js";
export { act } from "./acting.js";
export { VIEW_CHANGED } from "./following.js";
export { lastRequest } from "./queue.js";
export { isWriter, STATUS_CHANGED, status } from "./writer.js";

/**
 * The fight as this user may see it, or null if Mischia is not following it.
 * @param {Combat} combat
 */
export const viewOf = (combat) =>
  isLive(combat) ? savedView(combat, game.user.isGM ? "gm" : "players") : null;

/**
 * What an event would do. It changes nothing and shows nothing. A player's reply has no `gm` part.
 * @param {Combat} combat
 * @param {Request["event"]} event
 * @param {Answers} [answers]
 * @returns {Promise<Reply | null>}
 */
export const preview = (combat, event, answers = {}) =>
  call("preview", { combat: combat.id, event, answers });

/**
 * @param {Combat} combat
 * @param {Way | Aims | Now} query
 * @returns {Promise<WayAdvice | AimsAdvice | NowAdvice | Refused | Malformed | null>}
 */
export const advise = (combat, query) => call("advise", { combat: combat.id, query });

/**
 * For GMs: keeps the state aside and starts again from the table. A state from a newer version is left alone.
 * @param {Combat} combat
 * @returns {Promise<boolean | null>} Whether it was done.
 */
export const rebuild = (combat) => call("rebuild", { combat: combat.id });

/**
 * For GMs: any other request to the service, such as `survey`. It gives null if the service is away.
 * @param {string} event
 * @param {unknown} request
 */
export const callService = (event, request) => call("service", { event, request });

/** Call this in `setup`. */
export function registerFight() {
  registerCalls();
  registerOffers();
  registerDrags();
  registerBlocking();
  registerInitiative();
  openDesk();
  followTable();
  watchForTrouble();
}

/** Call this in `ready`. */
export function startFight() {
  openChannel();
  electWriter();
  safely(showOffers);
}
