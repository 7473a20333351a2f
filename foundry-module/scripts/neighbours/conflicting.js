/** Modules that have no adapter, and that may work against the rule. */

/** @type {import("../foundry/neighbours.js").Neighbour[]} */
export const conflicting = [
  { id: "automated-conditions-5e", conflicts: () => ["conditions"] },
  { id: "gambits-premades", conflicts: () => ["gambits"] },
  { id: "simplecover5e", conflicts: () => ["simple_cover"] },
];
