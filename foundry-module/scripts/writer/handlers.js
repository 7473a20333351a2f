/**
 * What the writer does for other tabs. It tells the service who is calling and which creatures are theirs, and
 * the service decides what they may do. A player gets only the players' part of the reply.
 * @import { Submission, Reply } from "./queue.js"
 */
import { pick } from "../table/compact.js";
import { creaturesOf, owns } from "../table/creatures.js";
import { isNewer, setAside } from "../table/saved.js";
import { endKeyedWalks } from "./drags.js";
import { request, status } from "./election.js";
import { exchange } from "./exchange.js";
import { withdrawOffers } from "./opportunity.js";
import { consult, enqueue, resolve, sync } from "./queue.js";
import { serve } from "./rpc.js";
import { foundNewer } from "./trouble.js";

const EVENT_ID = /^[a-z\d]{16}$/i;

/**
 * @param {string} name
 * @param {(combat: Combat, data: any, caller: User) => unknown} handler
 */
const serveFight = (name, handler) =>
  serve(name, (data, caller) => {
    const combat = game.combats.get(data.combat);
    return combat ? handler(combat, data, caller) : null;
  });

/**
 * @param {Combat} combat
 * @param {User} caller
 * @returns {Pick<Submission, "by" | "owns">}
 */
function sender(combat, caller) {
  if (caller.isGM) return { by: "gm" };
  const owned = [...creaturesOf(combat).values()].filter((creature) => owns(caller, creature));
  return { by: "player", owns: owned.map(({ id }) => id) };
}

/**
 * Drags, dice and other users' answers are what the writer itself observes, so a player's tab can only preview them.
 * @param {Combat} combat
 * @param {any} data
 * @param {User} caller
 * @returns {Submission | null}
 */
function submissionOf(combat, { id, event, answers = {}, force, preview }, caller) {
  if (!caller.isGM && event?.type === "drag" && !preview) return null;
  const { attacks: _attacks, roll: _roll, ...choices } = answers;
  return {
    ...sender(combat, caller),
    id: EVENT_ID.test(id) ? id : foundry.utils.randomID(),
    event,
    answers: caller.isGM || preview ? answers : choices,
    force: Boolean(force),
    preview: Boolean(preview),
  };
}

/**
 * @param {Reply | null} reply
 * @param {User} caller
 */
const partFor = (reply, caller) =>
  reply && !caller.isGM
    ? pick(reply, "kind", "id", "code", "forceable", "path", "message", "players")
    : reply;

export function registerHandlers() {
  serveFight("act", async (combat, data, caller) => {
    const submission = submissionOf(combat, data, caller);
    if (!submission) return null;
    const { event } = submission;
    // A move that still waits for its opportunity attacks is not in the state, so undoing it is withdrawing it.
    if (event?.type === "undo" && !event.of && caller.isGM && withdrawOffers(combat, event.actor))
      return null;
    if (event?.type === "use") await endKeyedWalks(caller);
    return partFor(
      await exchange(combat, submission, caller, pick(data, "carded", "source", "usage", "approach")),
      caller,
    );
  });
  serveFight("preview", async (combat, data, caller) => {
    const submission = submissionOf(combat, { ...data, preview: true }, caller);
    return submission && partFor(await resolve(combat, submission), caller);
  });
  serveFight("advise", (combat, { query }, caller) => consult(combat, { query, ...sender(combat, caller) }));
  serveFight("sync", (combat) => sync(combat));
  serveFight("rebuild", async (combat, _, caller) => {
    if (!caller.isGM) return false;
    // Only the service can tell a newer state from a damaged one.
    await sync(combat);
    if (status() !== "ok" || isNewer(combat) || foundNewer(combat)) return false;
    await enqueue(() => setAside(combat));
    await sync(combat);
    return true;
  });
  serve("service", (data, caller) => (caller.isGM ? request(data.event, data.request, {}) : null));
}
