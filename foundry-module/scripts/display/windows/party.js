/**
 * The window that lists, before a game, the items that need the GM's eye. The service decides which.
 * @import { Finding } from "#wire"
 * @typedef {{name: string, rows: {activity: Activity, finding: Finding}[], fault?: string}} Member
 */
import { html } from "lit-html";
import { RefreshCw } from "lucide";
import declared from "#web/declared.json";
import { t } from "../../foundry/words.js";
import { SETTINGS_CHANGED } from "../../settings/changes.js";
import { overrideIsNewer } from "../../settings/override.js";
import { itemSummary } from "../../table/items.js";
import { STATUS_CHANGED } from "../../writer/election.js";
import { actorsInPlay, check, findingView } from "../findings.js";
import { button, notice } from "../parts.js";
import { LitWindow } from "./window.js";

/** These only hand over to another activity, which has a row of its own. */
const RELAYS = ["cast", "forward"];

/** The actors in play by their sheet in the sidebar, so that five goblins are one. The players' come first. */
function sheets() {
  const first = (/** @type {Actor} */ actor) => Number(!actor.hasPlayerOwner);
  const sorted = [...actorsInPlay()].sort((a, b) => first(a) - first(b) || a.name.localeCompare(b.name));
  return Map.groupBy(sorted, ({ id }) => id);
}

/**
 * Each different activity once.
 * @param {Actor[]} alike
 */
function activitiesOf(alike) {
  const items = alike.flatMap((actor) => actor.items.filter((each) => !overrideIsNewer(each)));
  const all = items.flatMap(
    (item) => item.system.activities?.filter(({ type }) => !RELAYS.includes(type)) ?? [],
  );
  return [...new Map(all.map((each) => [JSON.stringify([each.item.id, itemSummary(each)]), each])).values()];
}

/**
 * @param {Actor[]} alike
 * @returns {Promise<Member | null>} Null if the service is away.
 */
async function memberOf(alike) {
  const [activities, most] = [activitiesOf(alike), declared.max_checked];
  /** @type {Member} */
  const member = { name: game.actors.get(alike[0].id)?.name ?? alike[0].name, rows: [] };
  for (let first = 0; first < activities.length; first += most) {
    const batch = activities.slice(first, first + most);
    const reply = await check(batch);
    if (reply?.kind !== "check") return reply && { ...member, fault: reply.message };
    for (const [index, finding] of reply.findings.entries())
      if (finding) member.rows.push({ activity: batch[index], finding });
  }
  return member;
}

/** @param {Member["rows"][number]} row */
function rowView({ activity, finding }) {
  const { name, system } = activity.item;
  return html`<li data-doubtful=${finding.doubtful}>
    <strong>${(system.activities?.size ?? 0) > 1 ? `${name}: ${activity.name}` : name}</strong>
    ${findingView(activity, finding)}</li>`;
}

/** @param {Member} member */
const memberView = ({ name, rows, fault }) =>
  html`<section aria-label=${name}><h4>${name}</h4>
    ${fault ? notice("bad", fault) : html`<ul class="mischia-list">${rows.map(rowView)}</ul>`}</section>`;

export class PartyWindow extends LitWindow {
  static DEFAULT_OPTIONS = { id: "mischia-party", position: { width: 560, top: 60 } };

  follows = [SETTINGS_CHANGED, STATUS_CHANGED];

  get title() {
    return t("party.title");
  }

  async template() {
    const [actors, members] = [sheets(), /** @type {Member[]} */ ([])];
    const again = button(RefreshCw, t("party.again"), () => this.render());
    for (const alike of actors.values()) {
      const member = await memberOf(alike);
      if (!member) return notice("bad", t("party.away"), again);
      if (member.rows.length || member.fault) members.push(member);
    }
    if (!actors.size) return notice("plain", t("party.nobody"), again);
    if (!members.length) return notice("good", t("party.fine", { count: actors.size }), again);
    return [notice("plain", t("party.hint"), again), members.map(memberView)];
  }
}
