/**
 * What a creature can do now, and the best aims of the item in its hand.
 * @import { Aim, Move, Reach } from "../../wire"
 * @import { Board } from "../board.js"
 * @import { Gear } from "../index.js"
 * @import { Picture } from "../picture.js"
 * @import { Tool } from "../tools.js"
 */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import {
  ArrowRight,
  ChevronsRight,
  Crosshair,
  Dices,
  Footprints,
  Hand,
  LogOut,
  Magnet,
  Shield,
  Sparkles,
  Swords,
  TriangleAlert,
  Wind,
  Zap,
} from "lucide";
import { icon } from "../icons.js";
import { TOOLS, toggled } from "../tools.js";
import { button, row, tag } from "./parts.js";

const MOVES = { engage: Swords, leave: LogOut, go: ArrowRight, dash: ChevronsRight, disengage: Wind };

/**
 * A move in words, with what it risks.
 * @param {Picture} picture
 * @param {Move} move
 */
export const moveText = (picture, { event, note, provokes, roll }) =>
  html`${icon(MOVES[event?.type ?? "go"])}
    <span class="mb-row-text">
      <span>${picture.say(note)}</span>
      <span class="mb-facts">
        ${provokes.length ? tag(Zap, picture.t("provokes", { names: picture.names(provokes) }), "danger") : nothing}
        ${roll ? tag(Dices, picture.t("needs_roll"), "warning") : nothing}
      </span>
    </span>`;

/**
 * "far · zone", "self · 2 melees"
 * @param {Picture} picture
 * @param {Reach | undefined} reach
 */
function bands(picture, reach) {
  if (!reach) return "";
  const area =
    (reach.melees ?? 0) > 1 ? picture.t("melees", { count: String(reach.melees) }) : picture.term(reach.area);
  return reach.area === "none" ? picture.term(reach.range) : `${picture.term(reach.range)} · ${area}`;
}

/**
 * @param {Board} board
 * @param {string} actor
 */
export function actView(board, actor) {
  const { picture, adviser } = board;
  const { t } = picture;
  const walks = (adviser.now?.moves ?? []).filter(
    ({ event }) => event && event.type !== "dash" && event.type !== "disengage",
  );
  const tools = { move: Footprints, teleport: Sparkles, push: Hand, pull: Magnet, formation: Shield };
  return html`
    ${adviser.gear.length ? html`<h3 class="mb-heading">${t("items")}</h3>` : nothing}
    <div class="mb-items">
      ${adviser.gear.map(
        (gear) =>
          html`<button type="button" class="mb-item" @click=${() => board.wield(actor, gear)}>
            <span>${gear.name}</span> <small>${bands(picture, adviser.reach(gear))}</small>
          </button>`,
      )}
    </div>
    <h3 class="mb-heading">${t("moves")}</h3>
    <div class="mb-rows">
      ${walks.map((move) =>
        row(
          moveText(picture, move),
          () => move.event && board.send(move.event),
          (pointed) => board.tool || board.preview(pointed ? move.event : null),
        ),
      )}
      ${adviser.now && !walks.length ? html`<p class="mb-quiet">${t("no_moves")}</p>` : nothing}
    </div>
    <div class="mb-grid">
      ${
        /** @type {const} */ (["dash", "disengage"]).map((type) =>
          button(picture.term(type), () => board.send({ type, actor }), { icon: MOVES[type] }),
        )
      }
      ${Object.entries(tools).map(([kind, drawing]) =>
        button(t(`tool.${kind}`), () => board.take(TOOLS[kind](picture, actor)), { icon: drawing }),
      )}
    </div>
    ${hindrancesView(board, actor)}`;
}

/**
 * @param {Board} board
 * @param {string} actor
 */
function hindrancesView(board, actor) {
  const { picture, hindrances } = board;
  const { obstacle = false, dragging = [] } = hindrances;
  /**
   * @param {string} label
   * @param {boolean} checked
   * @param {Board["hindrances"]} change
   */
  const box = (label, checked, change) =>
    html`<label class="mb-inline"><input type="checkbox" .checked=${live(checked)} @change=${() => {
      board.hindrances = { ...hindrances, ...change };
      board.draw();
    }}>${label}</label>`;
  return html`<details class="mb-more" ?open=${obstacle || dragging.length}>
    <summary>${picture.t("hindrances")}</summary>
    ${box(picture.t("obstacle"), obstacle, { obstacle: !obstacle })}
    ${picture.meleeOf
      .get(actor)
      ?.filter((id) => id !== actor)
      .map((id) =>
        box(picture.t("dragging", { name: picture.name(id) }), dragging.includes(id), {
          dragging: toggled(dragging, id),
        }),
      )}
  </details>`;
}

/**
 * @param {Board} board
 * @param {Tool} tool
 * @param {Gear} gear
 */
export function aimView(board, tool, gear) {
  const { picture, adviser } = board;
  const { t } = picture;
  const reach = adviser.reach(gear);
  const area = reach?.area !== "none";
  /** @type {Aim[]} */
  const aims = area
    ? (adviser.aims?.aims ?? [])
    : (reach?.creatures ?? []).map((id) => ({ at: [id], zones: [], enemies: [], allies: [] }));
  return html`<div class="mb-card">
      <strong>${gear.name}</strong>
      <p class="mb-quiet">${bands(picture, reach)}</p>
      ${area ? adviser.aims?.notes.map((note) => html`<p class="mb-quiet">${picture.say(note)}</p>`) : nothing}
    </div>
    <h3 class="mb-heading">${t(area ? "best_aims" : "in_reach")}</h3>
    <div class="mb-rows">
      ${aims.map(({ at, zones, enemies, allies }) =>
        row(
          html`${icon(Crosshair)}<span class="mb-row-text">
            <span>${zones.map((id) => picture.zoneName(id)).join(", ") || picture.names(at) || t("from_here")}</span>
            <span class="mb-facts">
              ${enemies.length ? tag(Swords, t("enemies", { count: enemies.length, names: picture.names(enemies) })) : nothing}
              ${allies.length ? tag(TriangleAlert, t("catches_allies", { names: picture.names(allies) }), "warning") : nothing}
            </span>
          </span>`,
          () =>
            area || !tool.takes.length ? board.confirm({ at, zones }) : board.choose({ creature: at[0] }),
          (pointed) =>
            board.tool === tool && (pointed ? board.preview(tool.event({ at, zones })) : board.point(null)),
        ),
      )}
      ${aims.length ? nothing : html`<p class="mb-quiet">${t("nobody_in_reach")}</p>`}
    </div>`;
}
