/** Giving back what a use consumed, and spending it again, both through dnd5e's own `refund`. */

/**
 * Whether giving a change back leaves the value within its bounds. If not, someone has set it by hand since.
 * @param {Actor | Item | undefined} holder
 * @param {Delta} change
 */
function fits(holder, { keyPath, delta }) {
  const read = (/** @type {string} */ path) => foundry.utils.getProperty(holder ?? {}, path);
  const after = read(keyPath) - delta;
  const most = /\.(value|spent)$/.test(keyPath) && read(keyPath.replace(/\w+$/, "max"));
  return !(after < 0 || (most && after > most));
}

/**
 * @param {Deltas} deltas
 * @param {(changes: Delta[], item?: string) => Delta[]} change
 */
const mapped = ({ actor = [], item = {} }, change) => ({
  actor: change(actor),
  item: Object.fromEntries(Object.entries(item).map(([id, changes]) => [id, change(changes, id)])),
});

/** @param {Deltas} deltas */
export const countOf = ({ actor = [], item = {}, created, deleted }) =>
  [actor, ...Object.values(item), created ?? [], deleted ?? []].flat().length;

/**
 * The part that can be refunded.
 * @param {Actor} actor
 * @param {Deltas} deltas
 * @returns {Deltas}
 */
export const refundable = (actor, deltas) => ({
  ...deltas,
  ...mapped(deltas, (changes, item) =>
    changes.filter((change) => fits(item ? actor.items.get(item) : actor, change)),
  ),
});

/**
 * Refunding the opposite spends exactly the same again, with no new roll and no dialog.
 * @param {Deltas} deltas
 * @returns {Deltas}
 */
export const opposite = (deltas) => ({
  ...mapped(deltas, (changes) => changes.map(({ keyPath, delta }) => ({ keyPath, delta: -delta }))),
  created: deltas.deleted?.map(({ _id }) => _id) ?? [],
});

/**
 * The activity that was used. If that used its item up, as with a last scroll, it comes from dnd5e's copy.
 * @param {Actor} actor
 * @param {{item?: string, activity?: string}} used
 * @param {Deltas} deltas
 * @returns {Activity | undefined}
 */
export function activityOf(actor, { item = "", activity = "" }, { deleted }) {
  const copy = deleted?.find(({ _id }) => _id === item);
  const found = actor.items.get(item) ?? (copy && new (getDocumentClass("Item"))(copy, { parent: actor }));
  return found?.system.activities?.get(activity);
}
