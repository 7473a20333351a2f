/** Mischia in Foundry: it observes the table, asks the rules service, and applies the answer. */
import { registerBlocking } from "./actions/blocking.js";
import { registerInitiative } from "./actions/initiative.js";
import { showOffers } from "./actions/opportunity-prompt.js";
import { registerPlainItems } from "./actions/plain-items.js";
import { registerRolls } from "./actions/rolls.js";
import { registerUse } from "./actions/use.js";
import { api } from "./api.js";
import { greet } from "./display/greeting.js";
import { DISPLAYS } from "./display/index.js";
import { openChannel } from "./foundry/channel.js";
import { safely } from "./foundry/notices.js";
import { reportFailures, start } from "./foundry/startup.js";
import { meetNeighbours } from "./neighbours/index.js";
import { answerProbes } from "./selfcheck/answering.js";
import { watchSettings } from "./settings/changes.js";
import { registerSettings } from "./settings/options.js";
import { registerDrags } from "./writer/drags.js";
import { electWriter } from "./writer/election.js";
import { holdUpTheCarried } from "./writer/falling.js";
import { registerHandlers } from "./writer/handlers.js";
import { registerOffers } from "./writer/opportunity.js";
import { registerRounds } from "./writer/rounds.js";
import { registerCalls } from "./writer/rpc.js";
import { registerSurveyor } from "./writer/surveyor.js";
import { watchForTrouble } from "./writer/trouble.js";
import { watchTable } from "./writer/watch.js";

Hooks.once("init", () => {
  Object.assign(game.modules.get("mischia") ?? {}, { api });
  start("settings", registerSettings, watchSettings, registerSurveyor, answerProbes);
  start("display", ...DISPLAYS);
});

// Other modules may replace the classes that these wrap, and do so in `init`.
Hooks.once("setup", () => {
  start("link", registerCalls, registerHandlers, watchTable, watchForTrouble);
  start("moving", registerOffers, registerDrags, registerBlocking, holdUpTheCarried);
  start("turns", registerInitiative, registerRounds);
  meetNeighbours(); // They hear of a use before we rule on it.
  start("items", registerUse, registerRolls, registerPlainItems);
});

Hooks.once("ready", () => {
  start("link", openChannel, electWriter, () => safely(showOffers));
  start("display", greet);
  reportFailures();
});
