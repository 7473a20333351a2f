/**
 * @import { Translate } from "../../words.js"
 * @typedef {{xp: number, grade: string | null, unrated: number}} Difficulty See host/difficulty.py.
 */

/**
 * "Moderate difficulty, 1,400 XP". It is empty for an encounter with no rated foe.
 * @param {Translate} t
 * @param {Difficulty} difficulty
 */
export function difficultyText(t, { xp, grade, unrated }) {
  if (!xp) return "";
  const told = t(`difficulty.${grade ?? "unknown"}`, {
    xp: xp.toLocaleString(document.documentElement.lang),
  });
  return unrated ? `${told} ${t("difficulty.unrated", { count: unrated })}` : told;
}
