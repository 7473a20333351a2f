/**
 * What the GM's board may ask of the page.
 * @import { Host } from "../board/index.js"
 * @import { Page } from "./page.js"
 */
import { askingFirst } from "./fight.js";
import { editCreature } from "./forms/creature.js";
import { d20 } from "./forms/initiative.js";
import { editZone } from "./forms/zone.js";
import { gearOf } from "./scenes.js";

/**
 * @param {Page} page
 * @returns {Host}
 */
export function hostOf(page) {
  const { session } = page;
  return {
    send: ({ type, ...fields }, { answers = {}, force, seat }) =>
      seat
        ? page.change({ type: "answer", seat, answers, force })
        : page.play({ ...stepOf(type, fields), ...askingFirst(type), ...answers, force }),
    preview: ({ type, ...fields }, answers) =>
      quietly(session.ask({ type: "preview", step: { ...stepOf(type, fields), ...answers } })),
    advise: (query) => quietly(session.ask({ type: "advise", query })),
    items: (id) =>
      gearOf(
        session.scene.creatures.find((creature) => creature.id === id)?.items,
        session.scene.castings[id],
      ),
    step: (direction) => page.play({ do: direction > 0 ? "next_turn" : "previous_turn" }),
    retrace: (way) => page.change({ type: "retrace", way }),
    roll: d20,
    setStatus: (actor, status, active, cause) =>
      page.play({ do: "status", actor, [active ? "add" : "remove"]: [status], ...cause }),
    timesStatuses: true,
    play: (step) => page.play(step),
    edit: (kind, id) => (kind === "zone" ? editZone(page, id) : editCreature(page, id)),
  };
}

/**
 * @param {string} type
 * @param {object} fields
 */
const stepOf = (type, fields) => ({
  do: type === "drop" && "together" in fields ? "drop_together" : type,
  ...fields,
});

/**
 * What is asked about may have gone meanwhile, on another device. That is nothing to tell the GM.
 * @param {Promise<any>} asking
 */
const quietly = (asking) => asking.catch(() => null);
