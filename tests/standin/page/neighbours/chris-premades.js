/** The double of one premade spell: a Darkness that has no template ends its own concentration. */

export function install() {
  Hooks.on("midi-qol.postRollFinished", async ({ activity: { actor, item }, template }) => {
    if (item.name === "Darkness" && !template) await actor.concentration.effects.first()?.delete();
  });
}
