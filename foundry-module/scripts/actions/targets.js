/**
 * The user's targets, and the copies of them that dnd5e keeps in messages.
 * @import { Creature } from "../table/creatures.js"
 */
import { holderOf } from "../chat/dnd5e.js";
import { on } from "../foundry/notices.js";
import { creaturesOf } from "../table/creatures.js";

let setting = false;
/** True while the user's targets are just those whom the last area caught. They are not the next item's aim. */
let leftOver = false;

export const watchTargets = () =>
  on("targetToken", (/** @type {User} */ user) => {
    if (user.isSelf && !setting) leftOver = false;
  });

export const hasLeftOverTargets = () => leftOver && game.user.targets.size > 0;

/** The creatures that the user is pointing at. */
export const ownAim = () => (leftOver ? [] : [...game.user.targets].map((token) => token.id));

/**
 * Those of the creatures that are on the canvas in view.
 * @param {Combat} combat
 * @param {string[]} ids
 */
export function tokensOf(combat, ids) {
  const creatures = creaturesOf(combat);
  return ids.flatMap((id) => creatures.get(id)?.token?.object ?? []);
}

/**
 * @param {Combat} combat
 * @param {string[]} ids
 * @param {{lasting?: boolean}} [options] Whether they are also the aim of the next item.
 */
export function setTargets(combat, ids, { lasting = true } = {}) {
  const tokens = tokensOf(combat, ids);
  const same =
    tokens.length === game.user.targets.size && tokens.every((each) => game.user.targets.has(each));
  if (same) {
    leftOver &&= !lasting;
    return;
  }
  setting = true;
  try {
    for (const token of [...game.user.targets]) token.setTarget(false, { releaseOthers: false });
    for (const token of tokens) token.setTarget(true, { releaseOthers: false });
  } finally {
    setting = false;
  }
  leftOver = !lasting;
}

/**
 * @param {Target} target
 * @param {Pick<Creature, "actor" | "token">} creature
 */
export const describes = (target, { actor, token }) =>
  target.token ? target.token === token?.uuid : (target.uuid ?? target.actor) === actor?.uuid;

/**
 * Writes creatures as a message's targets. They come from documents, since the scene may not be in view. One who is
 * listed already keeps its entry, to which another module may have added cover.
 * @param {MessageData} data
 * @param {Combat} combat
 * @param {string[]} ids
 * @param {{add?: boolean}} [options]
 * @returns {Target[]}
 */
export function writeTargets(data, combat, ids, { add = false } = {}) {
  const [creatures, holder] = [creaturesOf(combat), holderOf(data)];
  if (!holder) return [];
  /** @type {Target[]} */
  const targets = add ? [...(holder.targets ?? [])] : [];
  for (const { name, actor, token } of ids.flatMap((id) => creatures.get(id) ?? [])) {
    if (!actor) continue;
    const ac = actor.statuses.has("coverTotal") ? null : (actor.system.attributes?.ac?.value ?? null);
    const identity =
      holder === data.system ? { actor: actor.uuid, token: token?.uuid } : { uuid: actor.uuid };
    const listed = holder.targets?.find((/** @type {Target} */ each) => describes(each, { actor, token }));
    targets.push(listed ?? { name, img: actor.img, ...identity, ac });
  }
  holder.targets = [
    ...new Map(targets.map((each) => [each.token ?? each.uuid ?? each.actor, each])).values(),
  ];
  return holder.targets;
}
