/**
 * The writer's one queue. Each step reads the table, asks the service, saves, and only then writes and shows.
 * Nothing here ever waits for a person.
 * @import { Source } from "../table/receipts.js"
 * @import { Clock } from "../table/undecided.js"
 * @import { Answers, Done, Malformed, Question, Refused, Request, Table } from "#wire"
 *
 * @typedef {Done | Question | Refused | Malformed} Reply
 * @typedef {Pick<Request, "id" | "event" | "by" | "owns" | "force" | "preview"> & {answers?: Answers}} Submission
 *   An event, with who sends it and on what terms. The queue adds the table and the state.
 *
 * @typedef {object} Extras
 * @property {boolean} [carded] dnd5e's own card already tells the players of it.
 * @property {Source} [source] The item that is used.
 * @property {{roll: Roll, user: User}} [rolled] The movement roll, and for whom it was made.
 * @property {() => void} [saved] Called between saving and writing.
 * @property {Clock} [clock] The top of the next round, to be played before Foundry reaches it.
 * @property {(reply: Done) => Promise<void>} [writeOrder] Writes the initiatives in some other way.
 */

import pLimit from "p-limit";
import { PROTOCOL } from "#web/client/index.js";
import { post, postsFor } from "../chat/posts.js";
import { safely } from "../foundry/notices.js";
import { sceneOf } from "../settings/switches.js";
import { isLive } from "../table/creatures.js";
import { isNewer, owedBy, save, stateOf } from "../table/saved.js";
import { tableOf } from "../table/table.js";
import { clockOf } from "../table/undecided.js";
import { endCauses, writeBonds, writeInitiatives, writePositions, writeStatuses } from "./apply.js";
import { holdForDie } from "./dice.js";
import { isWriter, request } from "./election.js";
import { surveyed } from "./surveyor.js";
import { templatesDue, writeTemplates } from "./templates.js";
import { cannotRead, forgetTrouble } from "./trouble.js";
import { sequelOf, withConcentration } from "./undoing.js";

const inTurn = pLimit(1);
/** @type {Map<Combat, Promise<unknown>>} */
const queuedSyncs = new Map();
/** @type {Request | null} */
let last = null;

/** The last event that this tab sent, leaving out any `sync` or drag label that went well. */
export const lastRequest = () => last;

/**
 * @template T
 * @param {() => Promise<T>} step
 */
export const enqueue = (step) => inTurn(() => (isWriter() ? safely(step) : null));

/** @param {Parameters<typeof tableOf>} wanted */
const situation = (...wanted) => ({
  protocol: PROTOCOL,
  table: tableOf(...wanted),
  state: stateOf(wanted[0]),
});

/**
 * Names the scene's walls by their hash, and sends them only if the service does not have them.
 * @param {"resolve" | "advise"} event
 * @param {{table: Table, id: string}} body
 */
async function ask(event, body) {
  const { table } = body;
  const named = table.walls ? { ...body, table: { ...table, walls: { ...table.walls, all: null } } } : body;
  const reply = await request(event, named);
  return reply?.code === "walls_unknown" ? request(event, body) : reply;
}

/**
 * @param {Combat} combat
 * @param {Submission} submission
 * @param {Extras} extras
 * @returns {Promise<Reply | null>}
 */
async function step(combat, submission, extras) {
  if (!isLive(combat)) return null;
  if (isNewer(combat)) return cannotRead(combat, "state_newer");
  const [sent, clock] = [{ ...situation(combat, extras.clock), ...submission }, clockOf(combat)];
  /** @type {Reply | null} */
  const reply = await ask("resolve", sent);
  const inHand = submission.preview && submission.event.type === "drag";
  const routine = submission.event.type === "sync" || inHand;
  if (!last || !routine || reply?.kind === "malformed") last = sent;
  const overtaken = extras.clock && extras.clock.round !== combat.round + 1;
  if (!isWriter() || !isLive(combat) || overtaken) return null;
  // No window may open under a token that is still being dragged.
  if (reply?.kind === "malformed" && reply.path === "$.state")
    return inHand ? null : cannotRead(combat, reply.code);
  if (reply?.kind !== "done" || submission.preview || reply.repeated) return reply;
  forgetTrouble(combat);

  // The reply is out of date if another tab has saved meanwhile, or if it moves a turn that has since passed.
  const handsOver = reply.writes.restart || reply.writes.resume;
  const passed = handsOver && clockOf(combat).combatant !== clock.combatant;
  if (passed || stateOf(combat) !== sent.state) return step(combat, submission, extras);

  const sequel = sequelOf(combat, submission, reply, extras.source);
  const templates = templatesDue(combat);
  const owed = {
    posts: postsFor(combat, submission, reply, extras, sequel),
    statuses: reply.writes.statuses,
  };
  await save(combat, { state: reply.state, gm: reply.gm.view, players: reply.players.view, owed });
  extras.saved?.();
  const die = owed.posts.find(({ rolled }) => rolled);
  const release = die && holdForDie(reply.writes.positions.map(({ creature }) => creature));
  await Promise.all([
    writePositions(combat, reply.writes, submission.event),
    extras.writeOrder?.(reply) ?? writeInitiatives(combat, reply.writes),
    writeStatuses(combat, owed.statuses).then(() => endCauses(combat, reply.writes)),
    writeBonds(combat, sent.table),
  ]);
  if (sequel) await safely(sequel.write);
  await post(owed.posts);
  await safely(() => writeTemplates(combat, templates, extras.source?.placed ? submission.id : undefined));
  if (release) safely(() => release(die.id)).then(() => sync(combat));
  return reply;
}

/**
 * @param {Combat} combat
 * @param {Submission} submission
 * @param {Extras} [extras]
 */
export async function resolve(combat, submission, extras = {}) {
  await surveyed(sceneOf(combat));
  const play = () => step(combat, submission, extras);
  const redoes = submission.event?.type === "redo" && submission.by === "gm" && !submission.preview;
  return enqueue(redoes ? () => withConcentration(combat, play) : play);
}

/**
 * @param {Combat} combat
 * @param {{query: unknown} & Pick<Submission, "by" | "owns">} question
 */
export async function consult(combat, question) {
  await surveyed(sceneOf(combat));
  return enqueue(async () =>
    isLive(combat) && !isNewer(combat)
      ? ask("advise", { ...situation(combat), id: foundry.utils.randomID(), ...question })
      : null,
  );
}

/**
 * Catches up with the table. All the changes made while one sync is queued share it.
 * @param {Combat} combat
 */
export function sync(combat) {
  const queued =
    queuedSyncs.get(combat) ??
    enqueue(async () => {
      queuedSyncs.delete(combat);
      const reply = await step(combat, { id: foundry.utils.randomID(), event: { type: "sync" } }, {});
      if (reply?.kind === "malformed") throw new Error(`${reply.path}: ${reply.message}`);
    }).finally(() => queuedSyncs.get(combat) === queued && queuedSyncs.delete(combat));
  queuedSyncs.set(combat, queued);
  return queued;
}

/**
 * Posts the cards and writes the statuses of a step that the last writer saved just before its tab closed.
 * Positions and initiatives need no help: the next sync asks for them again.
 * @param {Combat} combat
 */
export const finishLastStep = (combat) =>
  enqueue(async () => {
    const owed = isNewer(combat) ? null : owedBy(combat);
    if (!owed?.posts?.some(({ id }) => !game.messages.has(id))) return;
    await writeStatuses(combat, owed.statuses);
    await post(owed.posts);
  });
