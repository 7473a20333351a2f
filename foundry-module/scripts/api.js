/**
 * `game.modules.get("mischia").api`, for macros. It is public, and docs/reference/api.md describes it.
 * @import { Aims, Now, Request, Way } from "#wire"
 */
import { act } from "./actions/act.js";
import { advise } from "./actions/requests.js";
import { creatureId } from "./table/creatures.js";
import { viewOf } from "./table/saved.js";
import { publicStatus } from "./writer/election.js";

export const api = Object.freeze({
  status: publicStatus,
  creatureId,
  view: (combat = game.combat) => combat && viewOf(combat),
  act: async (/** @type {Request["event"]} */ event, combat = game.combat) => combat && act(combat, event),
  async advise(/** @type {Way | Aims | Now} */ query, combat = game.combat) {
    const reply = combat && (await advise(combat, query));
    return reply?.kind === "refused" && reply.code === "not_yours" ? null : reply;
  },
});
