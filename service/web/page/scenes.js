/**
 * What the service has sent, as the board takes it.
 * @import { Face, Gear, Health, Scene } from "../board/index.js"
 * @import { Castings, GmScene, Member } from "./fight.js"
 * @import { Note, View } from "#wire"
 *
 * @typedef {Pick<Scene, "language" | "theme">} Look
 *
 * @typedef {object} Shown What players may know of a fight: see campaign/shown.py.
 * @property {View} view
 * @property {(Member & {health: Health})[]} creatures
 * @property {{key: string, notes: Note[], actor?: string, item?: string}[]} log
 */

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
 * @param {Record<string, Health>} [health]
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
      tally: /** @type {Face["tally"]} */ (more),
      lair: more.traits?.includes("lair"),
      health: Object.hasOwn(health, id) ? health[id] : undefined,
    };
  });
}

/**
 * @param {Member["items"]} items
 * @param {Castings} [castings]
 * @returns {Gear[]}
 */
export const gearOf = (items = [], castings = {}) =>
  items.map((own, index) => {
    /** @param {typeof own} item */
    const gear = (item) => ({
      id: String(index),
      name: item.name || item.identifier || "?",
      item,
      figures: item,
    });
    return { ...gear(own), higher: castings[index]?.map((changes) => gear({ ...own, ...changes })) };
  });

/**
 * @param {Face[]} creatures
 * @param {{actor?: string, item?: string} | undefined} used
 * @param {Record<string, string>} [former] The names of those who may have gone.
 */
function titleOf(creatures, { actor, item } = {}, former = {}) {
  const user = actor && (creatures.find((face) => face.id === actor)?.name ?? former[actor]);
  return item && [user, item].filter(Boolean).join(": ");
}

/**
 * One that the players know by another number has that number too: "Wolf 3 (2)".
 * @param {GmScene} scene
 * @param {Look} look
 * @returns {Scene}
 */
export function gmScene({ view, health, known_as, log, undo, redo, retraced, ...scene }, look) {
  const creatures = faces(scene.creatures, health, view.round).map((face) => {
    const number = Object.hasOwn(known_as, face.id) && known_as[face.id].match(/ (\d+)$/)?.[1];
    return number && known_as[face.id] !== face.name ? { ...face, name: `${face.name} (${number})` } : face;
  });
  return {
    ...look,
    role: "gm",
    view,
    creatures,
    log: log.map(({ step, used, gm }) => ({ ...gm, step, title: titleOf(creatures, used, gm.creatures) })),
    history: { undo, redo },
    retraced,
  };
}

/**
 * @param {Shown} shown
 * @param {string | null} mine The creature that this player may act for.
 * @param {Look} look
 * @returns {Scene}
 */
export function playersScene({ view, log, ...shown }, mine, look) {
  const health = Object.fromEntries(shown.creatures.map((each) => [each.id, each.health]));
  const creatures = faces(shown.creatures, health, view.round).map((face) => ({
    ...face,
    mine: face.id === mine,
  }));
  const entries = log.map((told) => ({ notes: told.notes, step: told.key, title: titleOf(creatures, told) }));
  return { ...look, role: "player", view, creatures, log: entries };
}
