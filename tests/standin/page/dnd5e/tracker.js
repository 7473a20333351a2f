/** The tracker folds unlinked tokens of one actor, disposition and whole initiative into a group. */
import { html } from "../ui/application.js";

const expanded = new Set();

const keyOf = ({ token, initiative }) =>
  token?.baseActor && !token.actorLink && initiative !== null
    ? `${Math.floor(initiative)}:${token.disposition}:${token.actorId}`
    : null;

export function renderGroups({ viewed }, element) {
  for (const [key, combatants] of Map.groupBy(viewed?.turns ?? [], keyOf)) {
    const rows = combatants.flatMap(({ id }) => element.querySelector(`[data-combatant-id="${id}"]`) ?? []);
    if (key === null || combatants.length < 2 || !rows.length) continue;
    const group = html(`<li class="combatant combatant-group ${expanded.has(key) ? "" : "collapsed"}">
      <div class="group-header"><span class="token-image"></span><div class="token-name">
      <strong class="name"></strong><div class="group-numbers">${rows.length} combatants</div></div></div>
      <div class="collapsible-content"><ol class="group-children plain"></ol></div></li>`);
    group.querySelector(".name").textContent = `${combatants[0].token.baseActor.name} Group`;
    rows[0].before(group);
    group.querySelector(".group-children").replaceChildren(...rows);
    group.querySelector(".group-header").addEventListener("click", () => {
      expanded[group.classList.toggle("collapsed") ? "delete" : "add"](key);
    });
  }
}
