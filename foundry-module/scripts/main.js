/** Mischia in Foundry: it observes the table, asks the rules service, and applies the answer. */
import { api } from "./api.js";
import { registerCards } from "./chat/render.js";
import { registerDisplay } from "./display/index.js";
import { registerFight, startFight } from "./fight/index.js";
import { notify } from "./foundry/notices.js";
import { t } from "./foundry/words.js";
import { registerSetup } from "./setup/index.js";
import { registerRolls } from "./use/rolls.js";
import { registerUse } from "./use/use.js";

Hooks.once("init", () => {
  Object.assign(game.modules.get("mischia") ?? {}, { api });
  registerSetup();
  registerDisplay();
  registerCards();
});

// Other modules may replace the classes that these wrap, and do so in `init`.
Hooks.once("setup", () => {
  registerFight();
  registerUse();
  registerRolls();
});

Hooks.once("ready", () => {
  startFight();
  if (game.user.isGM && game.modules.get("midi-qol")?.active) notify("warn", t("Play.Midi"));
});
