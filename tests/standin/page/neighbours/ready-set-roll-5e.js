/** Ready Set Roll's double. It rolls a card's attack itself, with no click, dialog or message. */
import { standin } from "../core/probe.js";

export function install() {
  standin.quickRolls = [];
  Hooks.on("dnd5e.preUseActivity", (_activity, usage) => {
    usage.subsequentActions = false;
  });
  Hooks.on("dnd5e.renderChatMessage", async (message) => {
    const activity = message.type === "usage" && message.isAuthor && message.getAssociatedActivity();
    if (activity?.type !== "attack") return;
    const config = { advantage: false, disadvantage: false };
    const [{ options }] = await standin.busy(
      activity.rollAttack(config, { configure: false }, { create: false }),
    );
    standin.quickRolls.push([options.attackMode, options.advantageMode]);
  });
}
