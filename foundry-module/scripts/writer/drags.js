/**
 * Drags. No hook can wait for the service, so the token moves first, and is put back if the rules refuse.
 *
 * @typedef {object} Progress
 * @property {User} user
 * @property {"walking" | "dropped" | "judged"} stage Of its latest movement: one can follow another.
 * @property {boolean} [judging]
 * @property {boolean} undo
 * @property {boolean} teleport
 * @property {Set<TokenDocument>} group The tokens that set out together, itself included.
 * @property {ReturnType<typeof setTimeout>} [pause] Set during a walk by the arrow keys, which it will end.
 *
 * @typedef {{combat: Combat} & Progress} Dragging
 */
import { announce, hear } from "../foundry/channel.js";
import { on, safely } from "../foundry/notices.js";
import { compact } from "../table/compact.js";
import { combatOf, creaturesOf } from "../table/creatures.js";
import { carrierOf } from "../table/ties.js";
import { dragOf, placeOf, samePlace } from "../table/tokens.js";
import { beginDrag, endDrag, judgedAsFarAs, startOf } from "../table/undecided.js";
import { isOurMove, put } from "./apply.js";
import { checkOnWriter, isWriter, status } from "./election.js";
import { exchange } from "./exchange.js";
import { withdrawOffers } from "./opportunity.js";
import { sync } from "./queue.js";

/** @type {Map<TokenDocument, Dragging>} How far each undecided drag has got. */
const drags = new Map();

/** A run of arrow keys is one walk, which ends after this long without a step. */
const PAUSE_MS = 900;

/** @type {WeakSet<TokenDocument>} Those last moved by keys. Ctrl+Z takes such a walk back step by step. */
const keyed = new WeakSet();
/** @type {WeakMap<object, Set<TokenDocument>>} The tokens that each operation has moved. */
const groups = new WeakMap();

/** @param {TokenDocument} token */
function forget(token) {
  drags.delete(token);
  endDrag(token);
}

/**
 * Called at each checkpoint of a movement.
 * @param {TokenDocument} token
 * @param {Movement} movement
 * @param {object} operation
 * @param {User} user
 */
function moved(token, { origin, passed, pending, method }, operation, user) {
  const combat = combatOf(token);
  if (!combat) return;
  if (!isWriter()) return checkOnWriter();
  const { width, height, level } = placeOf(token);
  const resized = origin.width !== width || origin.height !== height;
  const paused = status() !== "ok" && !drags.has(token);
  if (paused || resized || carrierOf(token) || (user.isSelf && isOurMove(token))) return sync(combat);

  const undo = method === "undo";
  // A position that is typed into the token's window reaches it by `displace`, which also teleports.
  const teleport =
    method !== "config" &&
    passed.waypoints.some(({ action }) => CONFIG.Token.movement.actions[action]?.teleport);
  const { x, y, elevation } = origin;
  const from = { ...placeOf(token), x, y, elevation, ...(level && { level: origin.level ?? level }) };
  if (method === "keyboard") keyed.add(token);
  else if (!undo) keyed.delete(token);

  const earlier = drags.get(token);
  clearTimeout(earlier?.pause);
  const group = groups.get(operation) ?? new Set();
  groups.set(operation, group.add(token));
  /** @type {Progress} */
  const progress = {
    user,
    stage: pending.waypoints.length || keyed.has(token) ? "walking" : "dropped",
    undo,
    teleport: teleport && !undo,
    group: earlier?.stage === "walking" && earlier.group.size > 1 ? earlier.group : group,
    pause: keyed.has(token) ? setTimeout(dropWalkers, PAUSE_MS, isWith(token)) : undefined,
  };
  beginDrag(token, combat, from);
  drags.set(token, Object.assign(earlier ?? { combat }, progress));
  withdrawOffers(combat, token.id);
  return judge(token);
}

/** @param {[TokenDocument, Dragging][]} members */
async function judgeDrop(members) {
  const moves = members
    .map(([token, drag]) => ({ token, drag, from: startOf(token) ?? placeOf(token), to: placeOf(token) }))
    .filter(({ from, to }) => !samePlace(from, to));
  if (!moves.length) return;
  const { combat, user, undo, teleport } = moves[0].drag;
  const event = compact({
    ...dragOf(moves.map(({ token, from, to }) => [token, from, to])),
    teleport,
    undo,
  });
  const saved = () => {
    for (const { token, drag, to } of moves) {
      if (drag.stage === "judged") forget(token);
      else judgedAsFarAs(token, to);
    }
  };
  const by = user.isGM ? "gm" : "player";
  const reply = await exchange(combat, { id: foundry.utils.randomID(), event, by }, user, { saved });
  if (reply?.kind === "malformed") throw new Error(`${reply.path}: ${reply.message}`);
  for (const { token, drag, from } of reply && reply.kind !== "done" ? moves : [])
    if (drag.stage === "judged" && isWriter()) await put(token, from);
}

/**
 * Tokens that set out together are judged as one, when the last of them has arrived.
 * @param {TokenDocument} token
 * @returns {Promise<unknown>}
 */
async function judge(token) {
  await Promise.resolve(); // The other tokens of the operation are heard first.
  const drag = drags.get(token);
  const members = [...drags].filter(([, { group }]) => group === drag?.group);
  if (!drag || members.some(([, { stage, judging }]) => judging || stage !== "dropped")) return;
  const order = [...creaturesOf(drag.combat).keys()];
  members.sort(([one], [other]) => order.indexOf(one.id) - order.indexOf(other.id));
  for (const [, each] of members) Object.assign(each, { stage: "judged", judging: true });
  await safely(() => judgeDrop(members));
  for (const [member, each] of members) {
    each.judging = false;
    if (each.stage === "judged" && drags.get(member) === each) forget(member);
  }
  const movedOn = members.filter(([member]) => drags.has(member));
  return movedOn.length ? Promise.all(movedOn.map(([member]) => judge(member))) : sync(drag.combat);
}

/**
 * Judges tokens that are still moving as if they had been dropped where they are now.
 * @param {(drag: Dragging, token: TokenDocument) => boolean} which
 */
export function dropWalkers(which) {
  const walkers = [...drags].filter(([token, drag]) => drag.stage === "walking" && which(drag, token));
  for (const [, drag] of walkers) {
    clearTimeout(drag.pause);
    drag.stage = "dropped";
  }
  return Promise.all(walkers.map(([token]) => judge(token)));
}

/** @param {TokenDocument} token */
const isWith = (token) => (/** @type {Dragging} */ drag) => drag.group.has(token);

/** @param {User} user */
export const endKeyedWalks = (user) => dropWalkers((drag, token) => drag.user === user && keyed.has(token));

export function registerDrags() {
  on("moveToken", moved);
  // A path that is cut short may be known only to the mover's tab.
  on("stopToken", (token) => combatOf(token) && announce("stopped", { uuid: token.uuid }));
  hear("stopped", ({ uuid }, sender) =>
    dropWalkers(({ user }, token) => token.uuid === uuid && user === sender && !keyed.has(token)),
  );
  on("userConnected", () => dropWalkers(({ user }) => !user.active));
  on("deleteToken", (token) => {
    const drag = drags.get(token);
    if (drag) withdrawOffers(drag.combat, token.id);
    forget(token);
    for (const other of drag?.group ?? []) judge(other);
  });
}
