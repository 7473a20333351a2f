/**
 * A fight, and the requests that take it forward. The service works out every change; none is made here.
 *
 * @import { Entry, Health, Undoable } from "../board/index.js"
 * @import { Figures } from "../board/figures.js"
 * @import { Link } from "../client/index.js"
 * @import { Ability, Creature, GmView, Malformed, Options, Question, Refused, Table, View, Zone } from "#wire"
 *
 * @typedef {object} Sheet What a scenario's creature has beside the rules' facts: see scenario/model.py.
 * @property {string} [portrait]
 * @property {(Ability & Figures)[]} [items]
 * @property {number} [hp]
 * @property {number} [ac]
 * @property {number} [wounds]
 * @property {number} [temp_hp]
 * @property {number} [initiative_bonus]
 * @property {{round: number, initiative: number | null}[]} [corrections]
 *
 * @typedef {Creature & Sheet} Member
 * @typedef {{do: string} & Record<string, any>} Step A scenario's step, or another that `edit` takes.
 * @typedef {{version?: number, title?: string, creatures: Member[], zones: {id: string}[], steps: Step[]}} Scenario
 * @typedef {{step: number, gm: Entry, players: Entry, used?: {actor: string, item: string}}} Line
 *
 * @typedef {object} Fight This is a stored format. service/mischia/handlers/page.py has the service's part.
 * @property {Scenario} scenario How it began and every step since: the file that is saved.
 * @property {{creatures: Member[], zones: Zone[], options: Options}} table
 * @property {string | null} state
 * @property {Line[]} log
 * @property {number[]} marks How many steps there were before each thing that the GM did.
 * @property {Record<string, number>} [bonuses] Only in storage of version 1: each is now an `initiative_bonus`.
 * @property {string[]} [stamps] Only in storage: see keeper.js.
 *
 * @typedef {Omit<Member, "id">} Actor
 *
 * @typedef {object} Moment A fight, and all that the service worked out from it.
 * @property {Fight} fight
 * @property {Table} table
 * @property {GmView} gm
 * @property {Record<string, Health>} health
 * @property {View} players
 * @property {Record<string, Health>} players_health
 * @property {Line[]} players_log
 * @property {Undoable | null} undo What led to it.
 */
import { PROTOCOL } from "../client/index.js";

/** The service could not read a request or a file. */
export class Unreadable extends Error {
  /** @param {Malformed} reply */
  constructor({ path, message }) {
    super(message);
    /** Where in the request or the file the fault is. */
    this.path = path;
    /** The cause alone, without the file and the place. */
    this.reason = message.split(`${path}: `).at(-1) ?? message;
  }
}

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @param {Link} link
 * @param {string} event
 * @param {object} request
 */
export async function call(link, event, request) {
  const reply = await link.call(event, { protocol: PROTOCOL, id: randomId(), ...request });
  if (reply.kind === "malformed") throw new Unreadable(reply);
  return reply;
}

/**
 * The fight after some steps, which count as one thing to undo; or the question or refusal that stopped them.
 * @param {Link} link
 * @param {Fight} before
 * @param {Step[]} steps
 * @returns {Promise<Moment | Question | Refused>}
 */
export async function edited(link, before, steps) {
  const { scenario, marks, table, state, log } = before;
  const played = scenario.steps.length;
  const language = document.documentElement.lang;
  const latest = steps.length ? [] : scenario.steps.slice(marks.at(-1) ?? played);
  const last = latest.map(({ portrait: _portrait, items: _items, ...step }) => step);
  const reply = await call(link, "edit", { fight: { table, state, log }, played, steps, last, language });
  if (reply.kind !== "edited") return reply;
  const recorded = reply.steps.length && {
    scenario: { ...scenario, version: reply.version, steps: [...scenario.steps, ...reply.steps] },
    marks: [...marks, played],
  };
  const { kind: _, ...moment } = reply;
  return { ...moment, fight: { ...before, ...reply.fight, ...recorded } };
}

/**
 * @param {Link} link
 * @param {Fight} fight
 */
export const momentOf = (link, fight) =>
  /** @type {Promise<Moment>} */ (edited(link, withBonuses(fight), []));

/**
 * Storage of version 1 kept the initiative bonuses beside the scenario, where a saved file lost them.
 * @param {Fight} stored
 * @returns {Fight}
 */
function withBonuses({ bonuses = {}, ...fight }) {
  /** @type {<T extends Record<string, any>>(one: T) => T} */
  const given = (one) =>
    Object.hasOwn(bonuses, one.id) && (one.do ?? "add_creature") === "add_creature"
      ? { initiative_bonus: bonuses[one.id], ...one }
      : one;
  const { scenario, table } = fight;
  return {
    ...fight,
    scenario: { ...scenario, creatures: scenario.creatures.map(given), steps: scenario.steps.map(given) },
    table: { ...table, creatures: table?.creatures?.map(given) },
  };
}

/**
 * Has the service read a file: a scenario, or creatures exported from Foundry.
 * @param {Link} link
 * @param {string} name
 * @param {Uint8Array} data
 * @returns {Promise<({fight: Fight} | {actors: Actor[]}) & {problems: string[]}>}
 */
export async function read(link, name, data) {
  const reply = await call(link, "read", { name, data, language: document.documentElement.lang });
  if (reply.kind === "actors") return reply;
  const { scenario, fight, problems } = reply;
  return { fight: { scenario, ...fight, marks: [...scenario.steps.keys()] }, problems };
}

/**
 * The fight at the end of a scenario.
 * @param {Link} link
 * @param {object} scenario
 */
export async function replay(link, scenario) {
  const data = new TextEncoder().encode(JSON.stringify(scenario));
  return /** @type {{fight: Fight}} */ (await read(link, "fight.json", data)).fight;
}

/**
 * The fight before the last thing that the GM did, worked out from its beginning.
 * @param {Link} link
 * @param {Fight} fight
 * @returns {Promise<Fight>}
 */
export async function rewound(link, { scenario, marks }) {
  const kept = marks[marks.length - 1];
  const fight = await replay(link, { ...scenario, steps: scenario.steps.slice(0, kept) });
  return fight.scenario.steps.length === kept ? { ...fight, marks: marks.slice(0, -1) } : fight;
}

/**
 * An id for each name, which this fight has never used in any spelling.
 * @param {Fight} fight
 * @param {string[]} names
 * @param {{id: string}[]} [others] What else has an id already, such as lasting effects.
 */
export function newIds({ scenario }, names, others = []) {
  /** @param {string} text */
  const words = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const ids = [...scenario.creatures, ...scenario.zones, ...scenario.steps, ...others].map((one) =>
    "id" in one ? one.id : "",
  );
  const taken = new Set([...ids, "outside"].map((id) => words(id).join("")));
  return names.map((name) => {
    const stem = words(name).join("-").slice(0, 40) || "x";
    let id = stem;
    for (let copy = 2; taken.has(words(id).join("")); copy++) id = `${stem}-${copy}`;
    taken.add(words(id).join(""));
    return id;
  });
}
