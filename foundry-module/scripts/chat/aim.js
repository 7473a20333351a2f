/**
 * What the rules said of a use, as its card keeps it for the rolls that follow.
 * @import { GmReport, PlayerReport } from "#wire"
 *
 * @typedef {object} Aim A card from an earlier release has only `targets`, `mode` and `disadvantage`.
 * @property {string[]} targets
 * @property {string | null} [mode]
 * @property {boolean} [advantage]
 * @property {boolean} [disadvantage]
 * @property {boolean} [critical] A hit is.
 * @property {Record<string, number>} [cover] What it adds to the armour class and Dexterity save of each who has any.
 *   It is 0 for one whose cover status does not count.
 */

/**
 * One roll serves all the targets, so it takes only what holds against every one of them.
 * @param {Pick<GmReport | PlayerReport, "against" | "mode">} report
 * @param {string[]} targets
 * @returns {Aim}
 */
export function aimOf({ against, mode }, targets) {
  const each = against.filter(({ creature }) => targets.includes(creature));
  /** @param {"advantage" | "disadvantage" | "critical"} flag */
  const holds = (flag) => each.length > 0 && each.every((one) => one[flag]);
  return {
    targets,
    mode,
    advantage: holds("advantage"),
    disadvantage: holds("disadvantage"),
    critical: holds("critical"),
    cover: Object.fromEntries(
      each.flatMap(({ creature, bonus = 0, uncovered }) => (bonus || uncovered ? [[creature, bonus]] : [])),
    ),
  };
}

/**
 * @param {Aim} aim
 * @param {string[]} ids
 */
export const isAimedAt = ({ targets }, ids) => ids.toSorted().join() === targets.toSorted().join();
