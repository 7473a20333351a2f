/** Simple Cover 5e's double. It listens from its loading, and gives each of an attack's targets half cover. */
import { targetsOf } from "../dnd5e/targets.js";

export function install() {
  Hooks.on("dnd5e.preRollAttack", (config, _dialog, { data }) => {
    const targets = targetsOf(data);
    for (const target of targets) target.ac += 2;
    if (targets.length === 1) config.target = targets[0].ac;
  });
}
