/**
 * What the GM's board may ask of the page.
 * @import { Host } from "../board/index.js"
 * @import { Page } from "./page.js"
 */
import { call } from "./fight.js";
import { editCreature } from "./forms/creature.js";
import { d20 } from "./forms/initiative.js";
import { editZone } from "./forms/zone.js";

/**
 * @param {Page} page
 * @returns {Host}
 */
export function hostOf(page) {
  const { session } = page;
  /**
   * @param {string} event
   * @param {object} request
   */
  const ask = (event, request) =>
    page.attempt(
      call(page.link, event, { table: session.moment?.table, state: session.fight.state, ...request }),
    );
  /** @type {Host["items"]} The rules take no figures, so those go apart. */
  const items = (id) =>
    (session.fight.table.creatures.find((creature) => creature.id === id)?.items ?? []).map(
      ({ to_hit, dc, save, damage, healing, says: _, ...item }, index) => ({
        id: String(index),
        name: item.name || item.identifier || "?",
        item,
        figures: { to_hit, dc, save, damage, healing },
      }),
    );
  return {
    send: ({ type, ...fields }, { answers, force, figures }) =>
      page.play({
        do: type,
        ...fields,
        ...("item" in fields && { item: { ...fields.item, ...figures } }),
        ...answers,
        force,
      }),
    preview: (event, answers) => ask("resolve", { event, answers, preview: true }),
    advise: (query) => ask("advise", { query }),
    items,
    step: (direction) => page.play({ do: direction > 0 ? "next_turn" : "previous_turn" }),
    retrace: (way) => page.change(session[way]()),
    roll: d20,
    setStatus: (actor, status, active, cause) =>
      page.play({ do: "status", actor, [active ? "add" : "remove"]: [status], ...cause }),
    timesStatuses: true,
    deal: (kind, amount, targets, halved) =>
      page.play(
        kind === "damage"
          ? { do: "damage", targets, amount, ...(halved.length && { halved }) }
          : { do: "heal", targets, amount, ...(kind === "temporary" && { temporary: true }) },
      ),
    edit: (kind, id) => (kind === "zone" ? editZone(page, id) : editCreature(page, id)),
  };
}
