/**
 * What the service sends the page, and how it is asked. It works out every change; none is made here.
 *
 * @import { Entry, Health, Scene, Undoable } from "../board/index.js"
 * @import { Figures } from "../board/figures.js"
 * @import { Link } from "../client/index.js"
 * @import { Ability, Creature, GmView, Malformed, Options, Zone } from "#wire"
 *
 * @typedef {object} Sheet What a creature has beside the rules' facts: see host/members.py.
 * @property {string} [portrait]
 * @property {(Ability & Figures)[]} [items]
 * @property {number} [hp]
 * @property {number} [ac]
 * @property {number} [initiative_bonus]
 * @property {string} [hero]
 * @property {{round: number, initiative: number | null}[]} [corrections]
 *
 * @typedef {Creature & Sheet} Member
 * @typedef {Record<string, Partial<Ability & Figures>[]>} Castings See campaign/castings.py.
 * @typedef {{do: string} & Record<string, any>} Step A scenario's step, or one of host/clicks.py.
 * @typedef {{type: string} & Record<string, any>} Command One of those in campaign/.
 *
 * @typedef {object} GmScene See campaign/views.py.
 * @property {"gm"} kind
 * @property {string} campaign
 * @property {string} stamp
 * @property {string} name
 * @property {string} fight
 * @property {string} title
 * @property {Member[]} creatures
 * @property {Zone[]} zones
 * @property {Options} options
 * @property {GmView} view
 * @property {Record<string, Health>} health
 * @property {Record<string, Castings>} castings
 * @property {Record<string, string>} known_as
 * @property {{step: number, gm: Entry, used?: {actor: string, item: string}}[]} log
 * @property {Undoable | null} undo
 * @property {Undoable | null} redo
 * @property {Scene["retraced"]} retraced
 * @property {string[]} heroes
 * @property {Record<string, {name: string}>} seats
 * @property {boolean} view_only
 * @property {{seat: string, creature: string, step: Step}[]} asked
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

/** The service cannot use its file of campaigns. */
export class Trouble extends Error {}

/**
 * On the page, an item's use asks before it catches friends.
 * @param {string} type An event's.
 */
export const askingFirst = (type) => (type === "use" ? { ask_first: true } : {});

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @param {Link} link
 * @param {string} event
 * @param {object} request
 */
export async function call(link, event, request) {
  const language = document.documentElement.lang;
  const reply = await link.call(event, { protocol: PROTOCOL, id: randomId(), language, ...request });
  if (reply.kind === "malformed") throw new Unreadable(reply);
  if (reply.kind === "trouble") throw new Trouble(reply.message);
  return reply;
}

/**
 * The same for a change. If the link breaks under it, it is sent again, and the service knows it by its id.
 * @param {Link} link
 * @param {string} event
 * @param {object} request
 */
export async function insist(link, event, request) {
  const id = randomId();
  const sent = link.connected;
  for (;;) {
    try {
      return await call(link, event, { ...request, id });
    } catch (error) {
      if (!sent || link.status !== "down") throw error;
      await new Promise((resolve) => {
        const stop = link.onStatus(() => resolve(stop()));
      });
    }
  }
}
