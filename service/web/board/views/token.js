/**
 * Creatures and melees on the map.
 * @import { Board } from "../board.js"
 * @import { Marks } from "./marks.js"
 */
import { html, nothing } from "lit-html";
import { ifDefined } from "lit-html/directives/if-defined.js";
import { repeat } from "lit-html/directives/repeat.js";
import {
  ArrowLeftRight,
  Check,
  Crosshair,
  EyeOff,
  Feather,
  Footprints,
  Shield,
  ShieldHalf,
  Sparkles,
  Swords,
  TriangleAlert,
  Wind,
  Zap,
} from "lucide";
import { icon } from "../icons.js";
import { standsIn } from "../picture.js";
import { healthBar, healthText } from "./health.js";
import { portrait, tag } from "./parts.js";

const MARKS = { provoked: Zap, target: Crosshair, caught: Crosshair, ally: TriangleAlert };
const CAMPS = ["friend", "other", "foe"];

/**
 * All that the token shows, in words.
 * @param {Board} board
 * @param {string} id
 */
function description({ picture }, id) {
  const { t } = picture;
  const face = picture.face(id);
  const left = picture.allowances.get(id);
  const mates = picture.meleeOf.get(id)?.filter((other) => other !== id);
  return [
    face.name,
    t(`camp.${face.camp}`),
    picture.view.turn === id && t("its_turn"),
    face.hidden && t("hidden"),
    healthText(picture, face.health),
    ...picture.stance(id),
    ...picture.guarding(id),
    ...(face.statuses ?? []).map((status) => picture.status(status)),
    mates && t("in_melee_with", { names: picture.names(mates) }),
    left && t("moves_left", { count: left.moves }),
    left && t(left.reaction ? "reaction_ready" : "reaction_spent"),
    left?.disengaged && t("disengaged"),
    left?.next && t(`next.${left.next}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Board} board
 * @param {Marks} marks
 * @param {string} id
 */
function token(board, marks, id) {
  const { picture, tool } = board;
  const face = picture.face(id);
  const left = picture.dead(id) || picture.away.has(id) ? undefined : picture.allowances.get(id);
  const mark = marks.creatures.get(id);
  const step = marks.steps.get(`creature:${id}`);
  const picked = tool?.many ? tool.picks.at.includes(id) : undefined;
  const carried = picture.carried.get(id);
  const told = ["dead", ...(carried ? ["grappled"] : []), ...(picture.aloft.has(id) ? ["flying"] : [])];
  const statuses = [
    ...picture.stance(id),
    ...(face.statuses ?? [])
      .filter((status) => !told.includes(status))
      .map((status) => picture.status(status)),
  ];
  const words = description(board, id);
  return html`<button type="button" class="mb-token" data-creature=${id} data-mark=${ifDefined(mark)}
      tabindex=${id === (board.selected ?? picture.everyone[0]) ? 0 : -1} aria-label=${words} title=${words}
      aria-pressed=${ifDefined(picked)} ?data-selected=${board.selected === id}
      ?data-turn=${picture.view.turn === id} ?data-unseen=${face.hidden} ?data-movable=${picture.mayAct(id)}
      ?data-aloft=${picture.aloft.has(id)} ?data-away=${picture.away.has(id)} ?data-carried=${carried}
      ?data-pointed=${board.pointed?.creature === id} ?data-dim=${marks.inPlay && !marks.inPlay.has(id)}>
    <span class="mb-figure" ?data-aura=${picture.effects.some((one) => !one.base && one.creatures.includes(id))}>
      ${portrait(face)}
      ${face.hidden ? html`<span class="mb-badge" data-corner="start">${icon(EyeOff)}</span>` : nothing}
      ${picture.aloft.has(id) ? html`<span class="mb-badge" data-corner="top">${icon(Feather)}</span>` : nothing}
      ${picture.guarding(id).length ? html`<span class="mb-badge" data-corner="top">${icon(ShieldHalf)}</span>` : nothing}
      ${picked ? html`<span class="mb-badge" data-corner="end">${icon(Check)}</span>` : nothing}
      ${step ? html`<span class="mb-badge mb-step" data-corner="end">${step}</span>` : nothing}
      ${
        left
          ? html`<span class="mb-pips">
              <span ?data-spent=${!left.moves}>${icon(Footprints)}${left.moves > 1 ? left.moves : nothing}</span>
              <span ?data-spent=${!left.reaction}>${icon(Zap)}</span>
              ${left.disengaged ? html`<span>${icon(Wind)}</span>` : nothing}
              ${left.next ? html`<span>${icon(Sparkles)}</span>` : nothing}
            </span>`
          : nothing
      }
      ${mark ? html`<span class="mb-mark">${icon(MARKS[mark])}<span>${picture.t(`mark.${mark}`)}</span></span>` : nothing}
    </span>
    <span class="mb-name">${face.name}</span>
    ${picture.dead(id) ? nothing : healthBar(face.health)}
    ${!picture.gm && face.health?.look !== "unhurt" && !picture.dead(id) ? html`<span class="mb-look">${healthText(picture, face.health)}</span>` : nothing}
    ${
      statuses.length
        ? html`<span class="mb-status">
            ${statuses[0]}${statuses.length > 1 ? ` +${statuses.length - 1}` : ""}
          </span>`
        : nothing
    }
  </button>`;
}

/**
 * @param {Board} board
 * @param {Marks} marks
 * @param {string[]} ids
 */
export function tokens(board, marks, ids) {
  /** @param {string} id */
  const rank = (id) => CAMPS.indexOf(board.picture.face(id).camp);
  /** @param {string} id */
  const carrier = (id) => ids.find((other) => other === board.picture.carried.get(id)?.by);
  /** @type {(id: string) => string[]} */
  const withLoad = (id) => [id, ...ids.filter((other) => carrier(other) === id).flatMap(withLoad)];
  return repeat(
    ids
      .filter((id) => !carrier(id))
      .sort((a, b) => rank(a) - rank(b))
      .flatMap(withLoad),
    (id) => id,
    (id) => token(board, marks, id),
  );
}

/**
 * @param {Board} board
 * @param {Marks} marks
 * @param {string[]} members Those in one zone, if it lies across a link.
 */
export function melee(board, marks, members) {
  const { picture } = board;
  const whole = picture.meleeOf.get(members[0]) ?? members;
  const beyond = whole.filter((id) => !members.includes(id) && !picture.dead(id));
  const friendly = new Set(whole.map((id) => picture.face(id).side)).size === 1;
  const label = picture.t(friendly ? "formation" : "melee");
  const across = picture.t("melee_beyond", { names: picture.names(beyond) });
  const aura = picture.effects.some(
    (one) => !one.base && one.area === "melee" && whole.some((id) => standsIn(one, id)),
  );
  return html`<div class="mb-melee" role="group" aria-label=${label} data-creature=${members[0]}
      ?data-friendly=${friendly} ?data-aura=${aura} ?data-across=${beyond.length}>
    <span class="mb-melee-label" aria-hidden="true">${icon(friendly ? Shield : Swords)}${label}</span>
    ${tokens(board, marks, members)}
    ${beyond.length ? html`<span class="mb-beyond">${tag(ArrowLeftRight, across)}</span>` : nothing}
  </div>`;
}
