/** In the zone editor, how one zone stands to the others: what the walls say, and the GM's marks. */
import { html, nothing } from "lit-html";
import { Mountain, Undo2, X } from "lucide";
import { icon } from "#web/board/icons.js";
import { t, zoneName } from "../../foundry/words.js";
import { editMap, pairedWith, setPair } from "../../settings/zone-map.js";
import { foundScreened, lists } from "../../settings/zones.js";
import { button, menu } from "../parts.js";

/**
 * @import { Zone } from "#wire"
 * @import { ZoneMap } from "../../settings/zone-map.js"
 *
 * @typedef {{scene: Scene, map: ZoneMap, zones: Zone[]}} Editing
 */

/**
 * A line of zones, each with a cross that takes it off, and a menu of those that can be added.
 * @param {unknown} title
 * @param {{chosen: Zone[], among: Zone[], add: string, remove: string, mark?: (zone: Zone) => unknown,
 *   last?: unknown}} line
 * @param {(other: string, chosen: boolean) => unknown} set
 */
function chips(title, { chosen, among, add, remove, mark, last }, set) {
  /** @param {Zone} other */
  const chip = (other) => {
    const name = zoneName(other);
    const off = button(X, t(remove, { name }), () => set(other.id, false), { bare: true });
    return html`<span class="mischia-chip">${mark?.(other)}<span>${name}</span>${off}</span>`;
  };
  const others = among.filter((other) => !chosen.includes(other)).map((other) => [other.id, zoneName(other)]);
  return html`<div class="mischia-links">
    ${title} ${chosen.map(chip)} ${last} ${others.length ? menu(t(add), others, (id) => set(id, true)) : nothing}
  </div>`;
}

/**
 * The zone's links. One that the GM has cut is struck through, and can be put back.
 * @param {Editing} editing
 * @param {Zone} zone
 */
export function links({ scene, zones }, zone) {
  /** @type {(kind: "added" | "cut", other: string, on: boolean) => unknown} */
  const set = (kind, other, on) => editMap(scene, (map) => setPair(map, kind, [zone.id, other], on));
  const struck = zones.filter((other) => lists("cut", zone, other));
  const among = zones.filter((other) => other !== zone && !struck.includes(other));
  const chosen = among.filter((other) => isListed(zone, other));
  const title = html`<span ?data-alone=${!chosen.length}>${t(chosen.length ? "zones.next_to" : "zones.unlinked")}</span>`;
  /** @param {Zone} other */
  const mark = (other) =>
    lists("obstacles", zone, other) ? html`<i title=${t("zones.obstacle")}>${icon(Mountain)}</i>` : nothing;
  const last = struck.map((other) => {
    const name = zoneName(other);
    const restore = button(Undo2, t("zones.uncut", { name }), () => set("cut", other.id, false), {
      bare: true,
    });
    return html`<span class="mischia-cut"><s>${name}</s>${restore}</span>`;
  });
  return chips(title, { chosen, among, add: "zones.link", remove: "zones.cut", mark, last }, (id, linked) => {
    const found = among.some((other) => other.id === id && lists("adjacent", zone, other));
    return found ? set("cut", id, true) : set("added", id, linked);
  });
}

/** @type {(zone: Zone, other: Zone) => boolean} */
const isListed = (zone, other) => lists("adjacent", zone, other) || lists("added", zone, other);

/**
 * What the walls leave in sight now, and the GM's own screens and obstacles.
 * @param {Editing} editing
 * @param {Zone} zone
 */
export function sightAndObstacles({ scene, map, zones }, zone) {
  const others = zones.filter((other) => other !== zone);
  /** @type {(kind: "screened" | "unscreened" | "obstacles", among: Zone[]) => unknown} */
  const line = (kind, among) => {
    const paired = pairedWith(map[kind], zone.id);
    const chosen = among.filter(({ id }) => paired.includes(id));
    const words = { add: `zones.${kind}_add`, remove: `zones.${kind}_remove` };
    return chips(html`<span>${t(`zones.${kind}`)}</span>`, { chosen, among, ...words }, (other, on) =>
      editMap(scene, (edited) => setPair(edited, kind, [zone.id, other], on)),
    );
  };
  const linked = others.filter((other) => isListed(zone, other));
  return html`<div class="mischia-sight">
    <p>${inSight(zone, others)}</p>
    ${line("screened", others)} ${line("unscreened", others)} ${linked.length ? line("obstacles", linked) : nothing}
  </div>`;
}

/**
 * It names the zones that are seen or those that are not, whichever are fewer.
 * @param {Zone} zone
 * @param {Zone[]} others
 */
function inSight(zone, others) {
  const screened = others.filter((other) => foundScreened(zone, other));
  const seen = others.filter((other) => !screened.includes(other));
  if (!screened.length || !seen.length) return t(seen.length ? "zones.sees_all" : "zones.sees_none");
  const [key, named] =
    seen.length <= screened.length ? ["zones.sees", seen] : ["zones.sees_all_but", screened];
  return t(key, { zones: named.map(zoneName).join(", ") });
}
