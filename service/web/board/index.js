/**
 * The board: a fight at a glance, and the adviser beside it. It holds no rule and knows no Foundry.
 *
 *     const board = createBoard(element, host);   // fills `element`, which must have a height
 *     board.show(scene);                          // again after every change
 *     board.undo();                               // for a key, and so is `board.redo()`
 *     board.send(event, terms);                   // as its user would, to put to them the questions that it raises
 *     board.destroy();
 *
 * @import { AimsAdvice, Aims, Answers, Done, GmReport, GmView, Item, Malformed, Now, NowAdvice } from "#wire"
 * @import { Note, Question, Refused, Request, View, Way, WayAdvice } from "#wire"
 * @import { Blow } from "./dealing.js"
 * @import { Figures } from "./figures.js"
 * @import { Stats } from "./views/stats.js"
 * @import { Picks } from "./tools.js"
 */
import "./styles/index.css";
import { Board } from "./board.js";

/**
 * How a creature looks. All its text is shown as text.
 * @typedef {object} Face
 * @property {string} id
 * @property {string} name
 * @property {string} side Different sides are enemies.
 * @property {"friend" | "foe" | "other"} camp Its shape and colour.
 * @property {string | null} [image] A portrait's address. Without one, `emblem` or else its initials.
 * @property {string | null} [emblem] A key of `EMBLEMS`.
 * @property {string[]} [statuses] dnd5e's ids.
 * @property {number | null} [initiative]
 * @property {boolean} [hidden] Marked as unseen by the players.
 * @property {number | null} [nextInitiative] One that waits for the next round.
 * @property {Health} [health] From a host that keeps hit points.
 * @property {Tally & Stats} [tally]
 * @property {boolean} [lair] It takes a turn, and is nowhere on the map.
 * @property {boolean} [mine] A player may act for it. The GM acts for all.
 */

/**
 * How hurt a creature looks; and its numbers, for those who may know them.
 * @typedef {object} Health
 * @property {"unhurt" | "hurt" | "bloodied" | "down"} look
 * @property {number} [hp]
 * @property {number} [most]
 * @property {number} [wounds]
 * @property {number} [temporary]
 * @property {number} [ac]
 * @property {{successes: number, failures: number}} [death_saves] While it is dying.
 */

/**
 * Something a creature can use. `item` or `dnd5e` goes to the service as it is. A spell has itself at each `higher` level.
 * @typedef {Item & {id: string, name: string, figures?: Figures, higher?: Gear[]}} Gear
 */

/**
 * @typedef {{id: string, most: number, name?: string, returns?: string}} Counter
 *
 * @typedef {object} Tally What the table keeps of a creature for the GM alone: see host/members.py.
 * @property {Counter[]} [counters]
 * @property {Record<string, number>} [spent]
 * @property {string[]} [tags]
 * @property {string} [concentrates_on]
 */

/**
 * What an event did: the `gm` or `players` part of a reply will do.
 * @typedef {object} Entry
 * @property {GmReport["notes"]} notes
 * @property {GmReport["exposures"]} [exposures]
 * @property {GmReport["follow_ups"]} [follow_ups]
 * @property {string[]} [used] The types of the follow-ups that were taken up.
 * @property {Blow[]} [blows]
 * @property {boolean} [lapsed] What it offered went with its turn.
 * @property {Record<string, string>} [creatures] Names, for those who have gone since.
 * @property {Record<string, string>} [zones]
 * @property {string} [title]
 * @property {number | string} [step] Tells two alike apart.
 */

/**
 * What Undo or Redo would take. `creatures` has the names of those in its label, who may have gone.
 * @typedef {{label: Note, creatures?: Record<string, string>}} Undoable
 */

/**
 * All that the board shows. A player's scene must hold only what players may know.
 * @typedef {object} Scene
 * @property {"gm" | "player"} role
 * @property {string} language
 * @property {View | GmView} view The `gm` or `players` view of the last reply, according to `role`.
 * @property {Face[]} creatures
 * @property {Entry[]} [log] Oldest first. Without it, the board shows no log.
 * @property {{undo?: Undoable | null, redo?: Undoable | null}} [history] From a host that takes over undoing.
 * @property {{way: "undo" | "redo", step: Undoable}[]} [retraced] What they have taken since the last action, for the log.
 * @property {"auto" | "light" | "dark"} [theme]
 * @property {boolean} [paused] The service is away: the board can be read and not used.
 */

/**
 * What the board asks of whoever shows it. A call that fails resolves to null, and the host says why.
 *
 * @typedef {Request["event"]} Event
 * @typedef {{do: string} & Record<string, unknown>} Step As a scenario has it, or a gesture of host/rolling.py.
 * @typedef {Done | Question | Refused | Malformed | null} Reply
 * @typedef {{answers?: Answers, force?: boolean, seat?: string}} Terms `seat` is that of the player whose event it is.
 *
 * @typedef {object} Host
 * @property {(event: Event, terms: Terms) => Promise<Reply>} send
 *   Resolves an event, commits it and calls `show`. The board puts a question or a refusal to its user, reading
 *   the part for its role, and sends again. A host that asks or tells in its own way resolves to null.
 * @property {(event: Event, answers: Answers) => Promise<Reply>} preview The same with `preview: true`.
 * @property {(query: Way | Aims | Now) => Promise<WayAdvice | AimsAdvice | NowAdvice | Refused | Malformed | null>} advise
 * @property {(creature: string) => Gear[]} items Asked only of creatures that this user may act for.
 * @property {(creature: string, gear: Gear, aim: Picks) => unknown} [use]
 *   Takes over using an item once it is aimed. Without it the board sends `use`.
 * @property {(direction: 1 | -1) => unknown} [step] Gives the turn to the next creature, or the previous.
 * @property {(way: "undo" | "redo") => unknown} [retrace] Takes over Undo and Redo. Without it the board sends them.
 * @property {() => number | Promise<number>} [roll] Rolls a d20. One can always be typed in.
 * @property {(creature: string, status: string, active: boolean, cause?: {rounds?: number, source?: string, until?: object}) => unknown} [setStatus]
 * @property {boolean} [timesStatuses] Whether `setStatus` heeds `rounds`.
 * @property {(step: Step) => Promise<Reply | undefined>} [play] From a host that keeps hit points, counters and dice.
 * @property {(kind: "creature" | "zone", id: string) => unknown} [edit] Opens its sheet.
 */

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export function createBoard(element, host) {
  /** @type {Board | undefined} */
  let board;
  return {
    /** @param {Scene} scene */
    show(scene) {
      board ??= new Board(element, host, scene);
      board.show(scene);
    },
    undo: () => void board?.retrace("undo"),
    redo: () => void board?.retrace("redo"),
    /** @type {(event: Event, terms: Terms) => void} */
    send: (event, terms) => void board?.send(event, terms),
    /** Whether its user is in the middle of nothing. */
    idle: () => Boolean(board && !(board.busy || board.tool || board.interrupted || board.dealing)),
    /** Closes a question about a player's event, which no longer waits. */
    withdraw: () => void ((board?.asking ?? board?.refusing)?.terms.seat && board?.cancel()),
    destroy() {
      board?.destroy();
      board = undefined;
    },
  };
}
