/** Following the table: whatever may matter to the rules makes the writer send `sync`. */
import { on } from "../foundry/notices.js";
import { SETTINGS_CHANGED } from "../settings/changes.js";
import { liveCombats } from "../table/creatures.js";
import { noteReplacements } from "../table/ties.js";
import { dropWalkers } from "./drags.js";
import { checkOnWriter, isWriter, STATUS_CHANGED, status, WRITER_CHANGED } from "./election.js";
import { lapseOffers, withdrawOffers } from "./opportunity.js";
import { enqueue, finishLastStep, sync } from "./queue.js";
import { removeTemplates } from "./templates.js";
import { inherit } from "./undoing.js";

export const VIEW_CHANGED = "mischia.viewChanged";

const WATCHED = ["Actor", "ActiveEffect", "Item", "Combatant"];
const OF_A_TOKEN = ["hidden", "disposition", "name", "actorId", "actorLink", "delta", "flags"];

function syncAll() {
  const combats = liveCombats();
  if (isWriter()) combats.forEach(sync);
  else if (combats.length) checkOnWriter();
}

/**
 * @param {Combat} combat
 * @param {Record<string, any>} changes
 */
function combatUpdated(combat, changes) {
  if (changes.flags?.mischia?.fight) Hooks.callAll(VIEW_CHANGED, combat);
  if ("round" in changes || "turn" in changes) {
    lapseOffers(combat);
    dropWalkers((drag) => drag.combat === combat);
  }
  if (["round", "turn", "scene", "combatants"].some((key) => key in changes)) syncAll();
}

export function watchTable() {
  for (const type of WATCHED) for (const change of ["create", "update", "delete"]) on(change + type, syncAll);
  on("deleteToken", (_, options) => noteReplacements(options));
  for (const hook of ["createCombat", "createToken", "deleteToken", SETTINGS_CHANGED]) on(hook, syncAll);
  on("updateToken", (_, changes) => OF_A_TOKEN.some((key) => key in changes) && syncAll());
  on("deleteChatMessage", (message) => enqueue(async () => inherit(message)));
  on("updateCombat", combatUpdated);
  on("deleteCombat", (combat) => {
    withdrawOffers(combat);
    enqueue(() => removeTemplates(combat));
    dropWalkers((drag) => drag.combat === combat);
    Hooks.callAll(VIEW_CHANGED, combat);
  });
  on(WRITER_CHANGED, () => (isWriter() ? liveCombats().forEach(finishLastStep) : withdrawOffers()));
  on(STATUS_CHANGED, () => status() === "ok" && isWriter() && syncAll());
}
