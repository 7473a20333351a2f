/**
 * The zones as a floor plan; or, for players who are not shown zones, the melees alone.
 * @import { EffectView, ZoneView } from "#wire"
 * @import { Board } from "../board.js"
 * @import { Plan } from "../layout.js"
 * @import { Picture } from "../picture.js"
 * @import { Marks } from "./marks.js"
 */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import {
  ArrowLeftRight,
  BrickWall,
  Check,
  CloudFog,
  EyeClosed,
  Fence,
  Moon,
  Mountain,
  Pencil,
  ShieldHalf,
  Sparkles,
  Trees,
} from "lucide";
import { icon } from "../icons.js";
import { planOf, shares, wallToWall } from "../layout.js";
import { isWall, standsIn } from "../picture.js";
import { marksOf } from "./marks.js";
import { button, tag } from "./parts.js";
import { melee, tokens } from "./token.js";

/**
 * The zone of the map that a spell-made zone lies on, through any others between them.
 * @param {Picture} picture
 * @param {ZoneView} zone
 */
function baseOf(picture, zone) {
  const base = picture.effects.find((effect) => effect.id === zone.effect)?.base;
  return base && base !== zone.id && picture.zones.has(base) ? base : null;
}

/** @param {Board} board */
export function floorPlan({ picture, stage }) {
  const zones = picture.view.zones.filter((zone) => !baseOf(picture, zone));
  // A link keeps its doorway while a wall shuts it, so that the plan does not change.
  const linked = zones.map(({ id, adjacent }) => {
    const all = new Set([...adjacent, ...picture.wallsAt(id).flatMap((wall) => wall.across)]);
    return { id, adjacent: zones.map((zone) => zone.id).filter((other) => other !== id && all.has(other)) };
  });
  return { zones, plan: planOf(linked, stage.width) };
}

/** @param {Board} board */
export function mapView(board) {
  const { picture } = board;
  const marks = marksOf(board);
  const everywhere = picture.effects.filter(
    (effect) => effect.area === "battlefield" || (isWall(effect) && !effect.across.length),
  );
  return html`<div class="mb-map" role="group" aria-label=${picture.t("battlefield")}>
    ${everywhere.length ? html`<div class="mb-field">${everywhere.map((one) => chip(board, one))}</div>` : nothing}
    ${picture.zones.size ? zonesView(board, marks) : meleesView(board, marks)}
  </div>`;
}

/**
 * @param {Board} board
 * @param {Marks} marks
 */
function zonesView(board, marks) {
  const { zones, plan } = floorPlan(board);
  return html`<div class="mb-plan" .style=${`--columns: ${plan.columns}; --shares: ${shares(plan, zones)}`}>
    ${repeat(
      zones,
      (zone) => zone.id,
      (zone) => zoneView(board, marks, plan, zone),
    )}
    <svg class="mb-links" aria-hidden="true"></svg>
  </div>`;
}

/**
 * @param {Board} board
 * @param {Marks} marks
 * @param {Plan} plan
 * @param {ZoneView} zone
 * @returns {unknown}
 */
function zoneView(board, marks, plan, zone) {
  const { picture, host, tool } = board;
  const { t } = picture;
  const cell = plan.cells.get(zone.id);
  const name = picture.zoneName(zone.id);
  const { melees, alone } = picture.groups(zone.creatures);
  const auras = picture.effects.filter(
    (effect) =>
      !effect.base && effect.area !== "battlefield" && zone.creatures.some((id) => standsIn(effect, id)),
  );
  const here = picture.zoneOf.get(board.selected ?? "");
  const screened = here && picture.screened(here, zone.id);
  const label = zone.adjacent.length
    ? t("zone_next_to", { name, names: picture.zoneNames(zone.adjacent) })
    : name;
  const step = marks.steps.get(`zone:${zone.id}`);
  const editable = host.edit && picture.gm && !zone.effect && !tool && !picture.scene.paused;
  return html`<section class="mb-zone" data-zone=${zone.id} aria-label=${name}
      .style=${cell ? `grid-area: ${cell.row + 1} / ${cell.column + 1}` : ""}
      ?data-difficult=${zone.difficult} ?data-obscuring=${zone.obscuring} ?data-dark=${zone.dark} ?data-spell=${zone.effect} ?data-screened=${screened}
      ?data-aura=${auras.some((effect) => effect.area === "zone")} ?data-pointed=${board.pointed?.zone === zone.id}>
    <div class="mb-zone-head">
      ${step ? html`<span class="mb-badge mb-step">${step}</span>` : nothing}
      ${tool?.picks.zones.includes(zone.id) ? html`<span class="mb-badge">${icon(Check)}</span>` : nothing}
      <button type="button" class="mb-zone-name" tabindex="-1" aria-label=${label} title=${label}>
        ${zone.effect ? icon(Sparkles) : nothing}<span>${name}</span>
      </button>
      ${zone.difficult ? tag(Mountain, t("trait.difficult"), "warning") : nothing}
      ${zone.obscuring ? tag(CloudFog, t("trait.obscuring")) : nothing}
      ${zone.dark ? tag(Moon, t("dark")) : nothing}
      ${cell && zone.cover && zone.cover !== "none" ? tag(Trees, t(`cover.${zone.cover}`)) : nothing}
      ${screened && cell ? tag(EyeClosed, t("screened", { name: picture.zoneName(here.id) })) : nothing}
      ${auras.map((effect) => chip(board, effect))}
      ${editable ? button(t("edit", { name }), () => host.edit?.("zone", zone.id), { icon: Pencil, look: "bare" }) : nothing}
      ${zone.effect && picture.gm && !tool ? button(t("manage", { name }), () => board.open("arrange"), { icon: Pencil, look: "bare" }) : nothing}
    </div>
    <div class="mb-floor">
      ${melees.map((members) => melee(board, marks, members))}
      ${tokens(board, marks, alone)}
      ${picture.view.zones
        .filter((other) => baseOf(picture, other) === zone.id)
        .map((other) => zoneView(board, marks, plan, other))}
    </div>
    ${exitsView(board, plan, zone)}
  </section>`;
}

/**
 * What the doorways alone do not say: where trails lead, and what lies in the way.
 * @param {Board} board
 * @param {Plan} plan
 * @param {ZoneView} zone
 */
function exitsView({ picture }, { cells }, { id, adjacent, obstacles = [] }) {
  const cell = cells.get(id);
  if (!cell) return nothing;
  const distant = adjacent.filter((other) => !wallToWall(cell, cells.get(other) ?? cell) && cells.has(other));
  const climbs = obstacles.filter((other) => cells.has(other));
  /** @param {string} name @param {string[]} ends */
  const toward = (name, ends) => picture.t("toward", { name, names: picture.zoneNames(ends) });
  const exits = [
    ...(distant.length
      ? [html`<span aria-hidden="true">${tag(ArrowLeftRight, picture.zoneNames(distant))}</span>`]
      : []),
    ...(climbs.length ? [tag(Fence, toward(picture.t("obstacle_link"), climbs), "warning")] : []),
    ...adjacent.flatMap((other) => {
      const guards = picture.guardsOf([id, other]).map(({ creature }) => creature);
      const slots = { name: picture.zoneName(other), names: picture.names(guards) };
      return guards.length ? [tag(ShieldHalf, picture.t("guarded_by", slots))] : [];
    }),
    ...picture.wallsAt(id).map(({ name, across }) =>
      tag(
        BrickWall,
        toward(
          name,
          across.filter((end) => end !== id),
        ),
        "magic",
      ),
    ),
  ];
  return exits.length ? html`<div class="mb-exits">${exits}</div>` : nothing;
}

/**
 * @param {Board} board
 * @param {EffectView} effect
 */
const chip = (board, effect) =>
  html`<button type="button" class="mb-chip" data-own-click title=${board.picture.name(effect.owner)}
    @click=${() => board.open("arrange")}>${tag(Sparkles, isWall(effect) ? `${effect.name}: ${board.picture.t("unlaid")}` : effect.name, "magic")}</button>`;

/**
 * The open floor stands for "out of any melee", so that a creature can be dragged onto it.
 * @param {Board} board
 * @param {Marks} marks
 */
function meleesView(board, marks) {
  const { picture } = board;
  const { melees, alone } = picture.groups(
    picture.everyone.filter((id) => !picture.dead(id) && !picture.face(id).lair),
  );
  return html`<div class="mb-melees">
    <div class="mb-floor">
      ${melees.length ? melees.map((members) => melee(board, marks, members)) : html`<p class="mb-quiet">${picture.t("no_melees")}</p>`}
    </div>
    <section class="mb-free" data-zone="" ?data-pointed=${board.pointed?.zone === ""}>
      <button type="button" class="mb-zone-name" tabindex="-1">${picture.t("in_no_melee")}</button>
      <div class="mb-floor">${tokens(board, marks, alone)}</div>
    </section>
  </div>`;
}
