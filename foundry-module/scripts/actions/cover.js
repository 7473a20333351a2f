/**
 * Puts the cover that the rules found on a roll. dnd5e counts a cover status, and other modules count their own,
 * so it only raises a number to what the rules' cover would make it. Where the rules say that a status does not
 * count, as against a Sharpshooter, dnd5e's bonus for it is taken off, and another module's stays.
 * @import { Aim } from "../chat/aim.js"
 */
import { creaturesOf } from "../table/creatures.js";
import { describes } from "./targets.js";

/**
 * @param {RollConfig} config
 * @param {Target[]} targets Those of the attack's message.
 * @param {Combat} combat
 * @param {Aim} aim
 */
export function coverTargets(config, targets, combat, { cover = {} }) {
  for (const [id, bonus] of Object.entries(cover)) {
    const creature = creaturesOf(combat).get(id);
    const target = creature && targets.find((each) => describes(each, creature));
    const ac = creature?.actor?.system.attributes?.ac;
    if (!target?.ac || !ac?.value) continue;
    const covered = ac.value - (ac.cover ?? 0) + bonus;
    const ruled = (/** @type {number} */ given) =>
      given === ac.value && !bonus ? covered : Math.max(given, covered);
    target.ac = ruled(target.ac);
    if (targets.length === 1) config.target = ruled(config.target ?? 0);
  }
}

/**
 * @param {RollConfig} config A saving throw's, whose `subject` is the actor.
 * @param {Combat} combat
 * @param {Aim} aim
 */
export function coverSave({ ability, subject, rolls: [roll] = [] }, combat, { cover = {} }) {
  const rolls = (/** @type {string} */ id) => Object.is(creaturesOf(combat).get(id)?.actor, subject);
  const [, bonus] = Object.entries(cover).find(([id]) => rolls(id)) ?? [];
  if (ability !== "dex" || !roll || bonus === undefined) return;
  roll.data = { ...roll.data, cover: bonus && Math.max(Number(roll.data?.cover) || 0, bonus) };
  if (!roll.parts?.includes("@cover")) roll.parts = [...(roll.parts ?? []), "@cover"];
}
