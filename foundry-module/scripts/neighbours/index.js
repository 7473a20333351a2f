/** The adapters for other modules. None is needed, and each does nothing unless its module is active. */
import { neighbours } from "../foundry/neighbours.js";
import { start } from "../foundry/startup.js";
import { animations } from "./animations.js";
import { carousel } from "./carousel.js";
import { conflicting } from "./conflicting.js";
import { diceSoNice } from "./dice-so-nice.js";
import { midi } from "./midi.js";
import { readySetRoll } from "./ready-set-roll.js";
import { rideable } from "./rideable.js";
import { tidy } from "./tidy.js";
import { guardZones } from "./zone-guard.js";

export function meetNeighbours() {
  start("neighbours", guardZones);
  const adapters = [midi, animations, carousel, diceSoNice, readySetRoll, rideable, tidy];
  for (const neighbour of [...adapters, ...conflicting]) {
    if (!game.modules.get(neighbour.id)?.active) continue;
    neighbours.push(neighbour);
    start("neighbours", () => neighbour.start?.());
  }
}
