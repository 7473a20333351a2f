/**
 * A moment of the fight as each board is given it.
 * @import { Entry, Face, Scene } from "../board/index.js"
 * @import { Line, Member, Moment } from "./fight.js"
 *
 * @typedef {Pick<Scene, "language" | "theme">} Look
 */

import { namedIn } from "../board/picture.js";

export const [PARTY, FOES, OTHERS] = ["party", "foes", "others"];

/**
 * The party and its foes have their own colours. In a file that calls its sides otherwise, the first two do.
 * @param {Member[]} creatures
 * @returns {(side: string) => Face["camp"]}
 */
function camps(creatures) {
  const others = [...new Set(creatures.map(({ side }) => side))].sort();
  const own = others.includes(PARTY) || others.includes(FOES);
  const friend = own ? PARTY : others[0];
  const foe = others.includes(FOES) ? FOES : others.find((side) => side !== friend);
  return (side) => (side === friend ? "friend" : side === foe && side !== OTHERS ? "foe" : "other");
}

/**
 * A portrait is a picture written into the file, or else an emblem's name: nothing is fetched.
 * @param {Member[]} creatures
 * @param {Moment["health"]} [health]
 * @param {number} [round] With it, a face has the initiative that waits for a later round.
 * @returns {Face[]}
 */
export function faces(creatures, health = {}, round = Infinity) {
  const campOf = camps(creatures);
  return creatures.map(({ id, name, portrait, statuses, initiative, hidden, ...more }) => {
    const { side, neutral } = creatures.find((other) => other.id === more.summoner) ?? more;
    return {
      id,
      name: name || id,
      side,
      camp: neutral ? "other" : campOf(side),
      ...(String(portrait).startsWith("data:image/") ? { image: portrait } : { emblem: portrait }),
      statuses,
      initiative,
      nextInitiative: more.corrections?.find((each) => each.round > round)?.initiative,
      hidden,
      lair: more.traits?.includes("lair"),
      health: Object.hasOwn(health, id) ? health[id] : undefined,
    };
  });
}

/**
 * @param {Line[]} log
 * @param {"gm" | "players"} part
 * @param {Face[]} creatures
 * @returns {Entry[]}
 */
const entries = (log, part, creatures) =>
  log.map(({ step, used, [part]: entry }) => {
    const user =
      used && (creatures.find((face) => face.id === used.actor)?.name ?? entry.creatures?.[used.actor]);
    return { ...entry, step, title: used && [user, used.item].filter(Boolean).join(": ") };
  });

/**
 * @param {Moment} moment
 * @param {Look} look
 * @returns {Scene}
 */
export function gmScene({ fight, gm, health }, look) {
  const creatures = faces(fight.table.creatures, health, gm.round);
  return { ...look, role: "gm", view: gm, creatures, log: entries(fight.log, "gm", creatures) };
}

/**
 * The players' part of the service's reply, and the faces of those that it names.
 * @param {Moment} moment
 * @param {Look} look
 * @returns {Scene}
 */
export function playersScene({ fight, players, players_health, players_log }, look) {
  const named = new Set(namedIn(players));
  const creatures = faces(fight.table.creatures, players_health, players.round).filter((face) =>
    named.has(face.id),
  );
  return {
    ...look,
    role: "player",
    view: players,
    creatures,
    log: entries(players_log, "players", creatures),
  };
}
