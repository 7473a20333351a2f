/**
 * Asks the service which zones touch and which are screened, whenever zones, walls, doors or stairs change. While it
 * is away, the last answer stands.
 */

import { Link, LinkError, PROTOCOL } from "#web/client/index.js";
import { explain } from "#web/words.js";
import { notify, on, safely } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { onAnyChange } from "../settings/changes.js";
import { connection } from "../settings/options.js";
import { editMap } from "../settings/zone-map.js";
import { stairsOf, zonesOf } from "../settings/zones.js";
import { pick } from "../table/compact.js";
import { allWalls, forgetWalls } from "../table/walls.js";
import { isWriter, STATUS_CHANGED, status, WRITER_CHANGED } from "./election.js";

/**
 * @import { Malformed, Survey } from "#wire"
 * @typedef {Pick<Malformed, "kind" | "message">} Unanswerable
 */

/** Walls are drawn in bursts. */
const PAUSE_MS = 150;
/** The longest that an event waits for a survey. */
const PATIENCE_MS = 5000;

/** @type {Set<Scene>} */
const stale = new Set();
/** @type {Map<Scene, Promise<unknown>>} */
const underWay = new Map();
/** @type {WeakMap<Scene, {seen: string, reply: Survey | Unanswerable}>} The last question and answer. */
const answered = new WeakMap();
let working = false;

/**
 * All of a scene that the service reads to survey it, but for its zones.
 * @param {Scene} scene
 */
export function groundOf(scene) {
  const { x, y, width, height } = scene.dimensions.sceneRect;
  return { walls: allWalls(scene), bounds: [x, y, width, height], grid: scene.grid.size };
}

/** @param {Scene} scene */
async function survey(scene) {
  const drawn = zonesOf(scene).filter((zone) => zone.shape);
  if (!drawn.length) return;
  const zones = drawn.map((zone) => pick(zone, "id", "shape", "bottom", "top", "levels"));
  const reply = await answerTo(scene, { zones, stairs: stairsOf(scene), ...groundOf(scene) });
  if (!reply || !game.scenes.has(scene.id)) return;
  // Screens that cannot be renewed are dropped, or no door would ever open them.
  const { links = null, enclosed = [], clear = [] } = reply.kind === "survey" ? reply : {};
  await editMap(scene, (map) => Object.assign(map, { touching: links ?? map.touching, enclosed, clear }));
}

/**
 * The service is asked only when the ground has changed.
 * @param {Scene} scene
 * @param {object} ground
 */
async function answerTo(scene, ground) {
  const [seen, last] = [JSON.stringify(ground), answered.get(scene)];
  if (last?.seen === seen) return last.reply;
  /** @type {Survey | Unanswerable | null} */
  const reply = await askApart("survey", ground);
  if (!reply) return null;
  answered.set(scene, { seen, reply });
  const trouble = troubleWith(scene, reply);
  if (trouble && trouble !== (last && troubleWith(scene, last.reply))) notify("warn", trouble);
  return reply;
}

/**
 * @param {Scene} scene
 * @param {Survey | Unanswerable} reply
 */
function troubleWith({ name }, reply) {
  if (reply.kind === "malformed") return t("zones.not_surveyed", { scene: name, cause: reply.message });
  return reply.screened === null && t("zones.not_screened", { scene: name });
}

/**
 * On a link of its own: each link is answered in order, and the fight's must not wait behind a large map.
 * @param {string} event
 * @param {object} fields
 * @returns {Promise<any>} The reply; `Unanswerable` if the request is too large, null if the service is away.
 */
export async function askApart(event, fields) {
  const link = new Link(connection());
  try {
    await link.settled();
    return await link.call(event, { protocol: PROTOCOL, id: foundry.utils.randomID(), ...fields });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    return error.cause === "too_large"
      ? { kind: "malformed", message: explain(error.cause, game.i18n.lang) }
      : null;
  } finally {
    link.close();
  }
}

/**
 * Surveys a stale scene now, or straight after the survey of it that is under way.
 * @param {Scene} scene
 */
function refresh(scene) {
  if (isWriter() && status() === "ok" && stale.delete(scene)) {
    const work = Promise.resolve(underWay.get(scene)).then(() => safely(() => survey(scene)));
    underWay.set(scene, work);
    work.then(() => underWay.get(scene) === work && underWay.delete(scene));
  }
  return underWay.get(scene);
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Waits until the zone map allows for the latest change, so that a shot is judged by the door as it is now.
 * @param {Scene | null} scene
 */
export async function surveyed(scene) {
  const work = scene && refresh(scene);
  if (work) await Promise.race([work, pause(PATIENCE_MS)]);
}

/** @param {Iterable<Scene>} scenes */
async function resurvey(scenes) {
  for (const scene of scenes) stale.add(scene);
  if (working) return;
  working = true;
  await pause(PAUSE_MS);
  for (const scene of stale) await refresh(scene);
  working = false;
}

/** @param {Scene} scene */
function wallsChanged(scene) {
  forgetWalls(scene);
  return resurvey([scene]);
}

export function registerSurveyor() {
  onAnyChange("Wall", ({ parent }) => wallsChanged(parent));
  onAnyChange("Region", ({ parent }) => resurvey([parent]));
  onAnyChange("RegionBehavior", ({ parent }) => resurvey([parent.parent]));
  on("createScene", (scene) => resurvey([scene]));
  // A change to a scene's size or grid may move its walls, with no hook of theirs.
  on("updateScene", (scene, { flags: _flags, _id, _stats, ...more }) =>
    Object.keys(more).length ? wallsChanged(scene) : resurvey([scene]),
  );
  for (const hook of [WRITER_CHANGED, STATUS_CHANGED]) on(hook, () => resurvey(game.scenes));
}
