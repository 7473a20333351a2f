/** In the tracker, offers the GM zones for a fight on ground that has none. */
import { html, nothing } from "lit-html";
import { Check, ScanSearch, X } from "lucide";
import { notify, on, safely } from "../../foundry/notices.js";
import { t } from "../../foundry/words.js";
import { isEnabled, sceneOf } from "../../settings/switches.js";
import { OUTSIDE } from "../../settings/zone-map.js";
import { zonesOf } from "../../settings/zones.js";
import { placeOf } from "../../table/tokens.js";
import { status } from "../../writer/election.js";
import { FIGHT_CHANGES, gmViewOf } from "../fights.js";
import { button, graft } from "../parts.js";
import { findRooms } from "../windows/rooms.js";
import { ZonesWindow } from "../windows/zones.js";
import { Proposal } from "./proposal.js";

/** @type {WeakSet<Combat>} Those for which the GM has said no. */
const declined = new WeakSet();
let working = false;

/**
 * What there is to say, if several combatants with tokens stand in no zone of the GM's.
 * @param {Combat | null} combat
 */
function lack(combat) {
  if (!combat || declined.has(combat) || !isEnabled(combat) || status() !== "ok") return null;
  const outside = gmViewOf(combat)?.zones.find(({ id }) => id === OUTSIDE)?.creatures ?? [];
  if (combat.combatants.filter(({ token }) => token && outside.includes(token.id)).length < 2) return null;
  return t(zonesOf(sceneOf(combat)).length ? "rooms.left_over" : "rooms.one_zone");
}

/**
 * Makes the zones of each level that has a token. Where that would not divide the ground, the GM is shown it.
 * @param {Scene} scene
 */
async function makeAtOnce(scene) {
  const levels = new Set(scene.tokens.map((token) => placeOf(token).level));
  const proposals = [...levels].map((level) => new Proposal(scene, level));
  for (const proposal of proposals) await proposal.search();
  const count = proposals.flatMap(({ ticked }) => ticked).length;
  if (count < 2 || count > proposals[0].spare) return look(scene);
  for (const proposal of proposals) await proposal.confirm();
  notify("info", t("rooms.made", { count }));
}

/** @param {Scene} scene */
async function look(scene) {
  if (canvas.scene !== scene) await scene.view();
  return findRooms(() => ZonesWindow.open());
}

/** @param {Combat} combat */
function invitation(combat) {
  const [words, scene] = [lack(combat), sceneOf(combat)];
  if (!words || !scene) return nothing;
  const accept = async () => {
    if (working) return;
    working = true;
    showEverywhere();
    await safely(() => makeAtOnce(scene));
    working = false;
    showEverywhere();
  };
  const decline = () => {
    declined.add(combat);
    showEverywhere();
  };
  return html`<p role="status">${words}</p>
    <div class="mischia-row">
      ${button(Check, t("rooms.at_once"), accept, { disabled: working })}
      ${button(ScanSearch, t("rooms.look"), () => look(scene), { disabled: working })}
      ${button(X, t("rooms.decline"), decline, { bare: true })}
    </div>`;
}

/**
 * @param {{viewed: Combat | null}} tracker
 * @param {HTMLElement} element
 */
function show({ viewed }, element) {
  const content = viewed ? invitation(viewed) : nothing;
  graft(element.querySelector(".combat-tracker-header"), "mischia-invitation", content);
}

const trackers = () => [ui.combat, ui.combat?.popout].flatMap((each) => (each?.rendered ? [each] : []));

function showEverywhere() {
  for (const tracker of trackers()) show(tracker, tracker.element);
}

/**
 * A fight can be started from another module's tracker, with Foundry's out of sight.
 * @param {Combat} combat
 */
function pointToTracker(combat) {
  const words = lack(combat);
  if (words && !trackers().some(({ element }) => element.checkVisibility()))
    notify("warn", `${words} ${t("rooms.see_tracker")}`);
}

export function registerInvitation() {
  on("renderCombatTracker", show);
  on("combatStart", pointToTracker);
  for (const hook of FIGHT_CHANGES) on(hook, showEverywhere);
}
