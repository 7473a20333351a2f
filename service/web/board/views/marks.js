/**
 * What to point out on the map: who is provoked or caught, and the steps of a plan.
 * @import { Board } from "../board.js"
 *
 * @typedef {object} Marks
 * @property {Map<string, "provoked" | "target" | "caught" | "ally">} creatures
 * @property {Map<string, number>} steps By "creature:id" or "zone:id".
 * @property {Set<string> | null} inPlay The others are dimmed.
 */

/**
 * How to mark a creature that an item would affect. An area that catches an ally is worth a warning.
 * @param {Board} board
 * @param {string} id
 */
export function markOf({ adviser, asking, forecast, picture, tool }, id) {
  if (tool?.gear && adviser.reach(tool.gear)?.area === "none") return "target";
  const event = asking?.event ?? forecast?.event;
  const user = event && "actor" in event ? event.actor : null;
  return user && picture.face(user).side === picture.face(id).side ? "ally" : "caught";
}

/**
 * @param {Board} board
 * @returns {Marks}
 */
export function marksOf(board) {
  const { adviser, asking, forecast, tool } = board;
  /** @type {Marks} */
  const marks = { creatures: new Map(), steps: new Map(), inPlay: null };
  /** @param {string} id */
  const caught = (id) => marks.creatures.set(id, markOf(board, id));

  const way = forecast?.way ?? (board.tab === "how" && !forecast && !tool ? adviser.way : null);
  for (const [index, { event: step, provokes }] of (way?.moves ?? []).entries()) {
    if (step?.type === "go") marks.steps.set(`zone:${step.zone}`, index + 1);
    if (step?.type === "engage") marks.steps.set(`creature:${step.target}`, index + 1);
    for (const id of provokes) marks.creatures.set(id, "provoked");
  }
  for (const id of forecast?.provokes ?? []) marks.creatures.set(id, "provoked");
  for (const id of forecast?.targets ?? []) caught(id);
  if (asking?.ask.asks === "confirm") asking.ask.prompt.others?.forEach(caught);
  for (const choice of asking?.ask.choices ?? []) {
    if (asking?.ask.asks === "attacks") marks.creatures.set(choice.id, "provoked");
    else if (asking?.chosen.includes(choice.id)) choice.creatures?.forEach(caught);
  }

  const reach = tool?.gear ? adviser.reach(tool.gear)?.creatures : tool?.among;
  if (reach)
    marks.inPlay = new Set([...reach, ...marks.creatures.keys(), ...(tool?.actor ? [tool.actor] : [])]);
  return marks;
}
