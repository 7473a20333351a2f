/** dnd5e 6 marks a token that nothing keeps in the air as falling. Only a floor at 0 is modelled. */
import { Hooks } from "../core/hooks.js";
import { standin } from "../core/probe.js";

function isFalling({ actor, _source: { elevation } }) {
  const { hover, speeds } = actor.system.attributes.movement;
  const flies = speeds.fly && !actor.statuses.has("prone") && !actor.statuses.has("incapacitated");
  return elevation > 0 && !hover && !flies;
}

/** An actor's updates of the status wait for each other. */
const queues = new WeakMap();

const FALLING = {
  updateFalling() {
    const { actor } = this;
    if (!actor) return Promise.resolve();
    const update = () =>
      isFalling(this) !== actor.statuses.has("falling") &&
      actor.toggleStatusEffect("falling", { active: isFalling(this) });
    queues.set(actor, standin.busy((queues.get(actor) ?? Promise.resolve()).then(update)));
    return queues.get(actor);
  },

  async plummet() {
    if (!this.actor?.statuses.has("falling")) return;
    const feet = this._source.elevation;
    await this.move([{ action: "fall", elevation: 0 }]);
    if (feet >= 10) await ChatMessage.create({ content: `${this.name} falls ${feet} ft` });
  },
};

export function installFalling() {
  Object.assign(CONFIG.Token.documentClass.prototype, FALLING);
  CONFIG.Token.movement.actions.fall = { teleport: false, walls: "move" };
  Hooks.on("moveToken", (token) => void (game.user.isActiveGM && token.updateFalling()));
  Hooks.on("createActiveEffect", ({ parent }) => {
    for (const token of game.user.isActiveGM ? (parent.getActiveTokens?.() ?? []) : [])
      token.document.updateFalling();
  });
}
