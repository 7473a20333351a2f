/** A token's walk: cut short by walls and creatures, and sent as one update for each checkpoint. */
import { stopBeforeCreature } from "../dnd5e/blocking.js";
import { along, corners, crossing, edges } from "./geometry.js";
import { Hooks } from "./hooks.js";
import { isV14, standin } from "./probe.js";
import { receivers, send } from "./socket.js";
import { randomID } from "./utils.js";

export const POSITION = ["x", "y", "elevation", "width", "height", "level"];
const placeOf = (data) =>
  Object.fromEntries(POSITION.filter((key) => key in data).map((key) => [key, data[key]]));
export const positionOf = (token) => placeOf(token._source);

/** Where this tab's moves began, for Ctrl+Z. */
export const history = [];

function crossings(token, from, to, segments) {
  const [a, b] = [token.getCenterPoint(from), token.getCenterPoint(to)];
  return segments
    .map(([c, d]) => crossing(a, b, c, d))
    .filter((t) => t !== null)
    .sort((s, t) => s - t);
}

function plan(token, waypoints, { constrainOptions }) {
  const onLevel = (doc) => !isV14() || doc.includedInLevel(token.level);
  const walls = token.parent.walls
    .filter((wall) => wall.move && !wall.isOpen && onLevel(wall))
    .map((wall) => corners(wall.c));
  const borders = token.parent.regions
    .filter((region) => onLevel(region) && region.behaviors.some((behavior) => !behavior.disabled))
    .flatMap((region) => region.polygons.flatMap((polygon) => edges(polygon.points)));
  const path = [];
  let from = positionOf(token);
  for (const waypoint of waypoints) {
    const wanted = {
      ...from,
      action: token.movementAction,
      checkpoint: false,
      explicit: false,
      snapped: false,
      ...waypoint,
    };
    const action = CONFIG.Token.movement.actions[wanted.action];
    const [wall] =
      action.walls && !constrainOptions?.ignoreWalls ? crossings(token, from, wanted, walls) : [];
    const shifted = (to, t, pixels) => ({
      ...to,
      ...along(from, to, Math.max(0, Math.min(1, t + pixels / Math.hypot(to.x - from.x, to.y - from.y)))),
    });
    const open = wall === undefined ? wanted : shifted(wanted, wall, -4);
    const to =
      (!constrainOptions?.ignoreTokens && stopBeforeCreature(token, from, open, action.teleport)) || open;
    for (const t of new Set(action.teleport ? [] : crossings(token, from, to, borders))) {
      const stop = shifted(to, t, 2);
      if (stop.x !== to.x || stop.y !== to.y) path.push({ ...stop, checkpoint: true, explicit: false });
    }
    path.push(to);
    if (to !== wanted) return { path, constrained: true };
    from = placeOf(to);
  }
  return { path, constrained: false };
}

/** Describe the update that is about to be sent, and let `preMoveToken` refuse it. */
export function beginMovement(token, changes, options) {
  const origin = positionOf(token);
  const destination = placeOf({ ...origin, ...changes });
  const movement = {
    id: randomID(),
    chain: [],
    origin,
    destination,
    passed: {
      waypoints: [
        { ...destination, action: options.isUndo ? "displace" : token.movementAction, checkpoint: true },
      ],
    },
    pending: { waypoints: [] },
    method: options.isUndo ? "undo" : "api",
    constrained: false,
    ...options._movement?.[token.id],
  };
  options._movement = { ...options._movement, [token.id]: movement };
  if (!Hooks.call("preMoveToken", token, structuredClone(movement), options)) return false;
  if (!options.isUndo && !movement.chain.length) history.push({ token, origin });
  return true;
}

function announce(hook, token) {
  Hooks.callAll(hook, token);
  if (standin.switches.stop_everywhere) send("halt", { hook, uuid: token.uuid });
}
receivers.halt = ({ hook, uuid }) => Hooks.callAll(hook, fromUuidSync(uuid));

class Walk {
  constructor(token) {
    this.token = token;
  }
  stop() {
    if (!this.stopped) announce("stopToken", this.token);
    this.stopped = true;
    this.resume?.();
    return true;
  }
  pause() {
    this.paused = new Promise((resume) => {
      this.resume = resume;
    });
    announce("pauseToken", this.token);
    return async () => this.resume();
  }
}

/** Takes the path up to its next checkpoint. */
function nextLeg({ path, constrained, chain }, method) {
  const passed = path.splice(0, path.findIndex((waypoint) => waypoint.checkpoint) + 1 || path.length);
  const sections = { passed: { waypoints: passed }, pending: { waypoints: [...path] } };
  const leg = { id: randomID(), chain: [...chain], method, constrained, ...sections };
  return { leg, place: placeOf(passed.at(-1)) };
}

/** Selected tokens set out in one update. Each then goes on from its checkpoints by itself. */
export async function moveTogether(tokens, waypointsOf, method) {
  const walks = tokens.map((token) => ({ token, chain: [], ...plan(token, waypointsOf(token), {}) }));
  const legs = walks.map((walk) => nextLeg(walk, method));
  await tokens[0].parent.updateEmbeddedDocuments(
    "Token",
    legs.map(({ place }, index) => ({ _id: tokens[index].id, ...place })),
    { _movement: Object.fromEntries(legs.map(({ leg }, index) => [tokens[index].id, leg])) },
  );
  for (const { token, path } of walks.filter(({ path }) => path.length))
    standin.busy(token._animation.then(() => move(token, path, { method })));
}

async function walkPath(token, waypoints, { method = "api", ...options }, onCheckpoint) {
  const { path, constrained } = plan(token, waypoints, options);
  const walk = new Walk(token);
  token._ownWalk = walk;
  const chain = [];
  while (path.length) {
    const { leg, place } = nextLeg({ path, constrained, chain }, method);
    const moved = await token.update(place, { ...options, _movement: { [token.id]: leg } });
    if (!moved) return chain.length > 0 && !walk.stop();
    onCheckpoint(true);
    chain.push(leg.id);
    if (!path.length) break;
    await token._animation;
    await walk.paused;
    if (walk.stopped) return false;
    if (token.movement.id !== leg.id) return !walk.stop();
  }
  if (constrained) walk.stop();
  return !constrained;
}

/** Foundry 13 answers at the first checkpoint, Foundry 14 at the end. */
export function move(token, waypoints, options = {}) {
  return new Promise((resolve, reject) => {
    walkPath(token, waypoints, options, isV14() ? () => {} : resolve).then(resolve, reject);
  });
}

export async function undoLastMove() {
  const { token, origin } = history.pop() ?? {};
  await token?.update(origin, { isUndo: true });
}
