/**
 * What a creature can do now.
 * @import { Move, Reach } from "#wire"
 * @import { Board } from "../board.js"
 * @import { Picture } from "../picture.js"
 */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import {
  ArrowRight,
  ChevronsRight,
  Crown,
  Dices,
  Feather,
  Footprints,
  Hand,
  Link,
  LogOut,
  Magnet,
  Shield,
  ShieldHalf,
  Sparkles,
  Swords,
  Unlink,
  Users,
  Wind,
  X,
  Zap,
} from "lucide";
import { figures } from "../figures.js";
import { icon } from "../icons.js";
import { TOOLS, toggled } from "../tools.js";
import { atLevel, levelView } from "./levels.js";
import { button, row, tag, valueIn } from "./parts.js";

const FEW_ITEMS = 8;
const MOVES = {
  engage: Swords,
  leave: LogOut,
  go: ArrowRight,
  guard: ShieldHalf,
  dash: ChevronsRight,
  disengage: Wind,
  ready: Zap,
  carry: Link,
  release: Unlink,
};

export const ACTIONS = /** @type {const} */ (["dash", "disengage"]);

/**
 * A move in words, with what it risks.
 * @param {Picture} picture
 * @param {Move} move
 */
export const moveText = (picture, { event, note, provokes, roll }) =>
  html`${icon(event && "aloft" in event ? Feather : MOVES[event?.type ?? "go"])}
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
export function bands(picture, reach) {
  if (!reach) return "";
  const area =
    (reach.melees ?? 0) > 1 ? picture.t("melees", { count: reach.melees ?? 0 }) : picture.term(reach.area);
  return reach.area === "none" ? picture.term(reach.range) : `${picture.term(reach.range)} · ${area}`;
}

/**
 * @param {Board} board
 * @param {string} actor
 */
export function actView(board, actor) {
  const { picture, adviser } = board;
  const { t } = picture;
  const { moves = [], carrying = [] } = adviser.now ?? {};
  /** @param {string[]} types */
  const open = (...types) =>
    [...moves, ...carrying].filter(({ event }) => event && types.includes(event.type));
  const [walks, holds] = [open("engage", "leave", "go", "guard", "release"), open("carry")];
  // A rider's Dash and Disengage are its mount's.
  const carried = picture.carried.get(actor);
  const mover = carried?.how === "ride" && picture.mayAct(carried.by) ? carried.by : actor;
  if (picture.face(actor).lair) return itemsView(board, actor);
  /** @param {Record<string, import("lucide").IconNode>} icons By tool. */
  const toolButtons = (icons) =>
    Object.entries(icons).map(([kind, drawing]) =>
      button(t(`tool.${kind}`), () => board.take(TOOLS[kind](picture, actor)), { icon: drawing }),
    );
  return html`
    ${adviser.gear.length ? itemsView(board, actor) : nothing}
    <h3 class="mb-heading">${t("moves")}</h3>
    <div class="mb-grid">
      ${ACTIONS.map((type) => button(t(`trait.${type}`), () => board.send({ type, actor: mover }), { icon: MOVES[type] }))}
      ${toolButtons({ move: Footprints })}
    </div>
    ${outOfTurnView(board, actor, open("ready"))}
    <div class="mb-rows">
      ${walks.map((move) => moveRow(board, move))}
      ${adviser.now && !walks.length ? html`<p class="mb-quiet">${t("no_moves")}</p>` : nothing}
    </div>
    <div class="mb-items">${toolButtons({ push: Hand, pull: Magnet, teleport: Sparkles, formation: Shield, ...(board.host.play && { together: Users }) })}</div>
    ${
      holds.length
        ? html`<details class="mb-more"><summary>${t("carrying")}</summary>
            <div class="mb-rows">${holds.map((move) => moveRow(board, move))}</div>
          </details>`
        : nothing
    }
    ${rollReasonsView(board, actor)}`;
}

/**
 * @param {Board} board
 * @param {Move} move
 */
const moveRow = (board, move) =>
  row(
    moveText(board.picture, move),
    () => board.press(move.event, () => move.event && board.send(move.event)),
    (pointed) => board.tool || board.preview(pointed ? move.event : null),
  );

/**
 * In another's turn, one click makes the next move a readied or a legendary one.
 * @param {Board} board
 * @param {string} actor
 * @param {Move[]} readied
 */
function outOfTurnView(board, actor, readied) {
  const { t, view, gm, allowances } = board.picture;
  const next = allowances.get(actor)?.next;
  /** @param {"move" | "reaction" | "nothing"} spend */
  const ready = (spend) => () => board.send({ type: "ready", actor, spend });
  const buttons =
    next === "reaction" || next === "nothing"
      ? [button(t("usual_move"), ready("move"), { icon: X })]
      : [
          ...readied.map(({ note }) => button(board.picture.say(note), ready("reaction"), { icon: Zap })),
          ...(gm && view.turn && view.turn !== actor
            ? [button(t("legendary_move"), ready("nothing"), { icon: Crown })]
            : []),
        ];
  return buttons.length ? html`<div class="mb-grid">${buttons}</div>` : nothing;
}

/**
 * @param {Board} board
 * @param {string} actor
 */
function rollReasonsView(board, actor) {
  const { picture, adviser } = board;
  const { rollReasons } = adviser;
  const { obstacle = false, dragging = [] } = rollReasons;
  /**
   * @param {string} label
   * @param {boolean} checked
   * @param {typeof rollReasons} change
   */
  const box = (label, checked, change) =>
    html`<label class="mb-inline"><input type="checkbox" .checked=${live(checked)} @change=${() => {
      adviser.hinder({ ...rollReasons, ...change });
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
 * @param {string} actor
 */
function itemsView(board, actor) {
  const { picture, adviser } = board;
  const sought = adviser.sought.trim().toLocaleLowerCase();
  /** @param {Event} event */
  const seek = (event) => {
    adviser.sought = valueIn(event);
    board.draw();
  };
  const finder = html`<input class="mb-input" type="search" placeholder=${picture.t("find")}
    aria-label=${picture.t("find")} .value=${live(adviser.sought)} @input=${seek}>`;
  /** @param {number} level */
  const castAt = (level) => {
    adviser.level = level;
    board.draw();
  };
  /** @param {(typeof adviser.gear)[0]} gear The level is chosen for one spell only. */
  const wield = (gear) => {
    adviser.level = 0;
    board.wield(actor, gear);
  };
  return html`<div class="mb-items-head">
      <h3 class="mb-heading">${picture.t("items")}</h3>
      ${levelView(board, adviser.gear, adviser.level, castAt)}
      ${adviser.gear.length > FEW_ITEMS || sought ? finder : nothing}
    </div>
    <div class="mb-items">
      ${adviser.gear
        .filter(({ name }) => name.toLocaleLowerCase().includes(sought))
        .map((gear) => atLevel(gear, adviser.level))
        .map(
          (gear) => html`<button type="button" class="mb-item" @click=${() => wield(gear)}>
            <span>${gear.name}</span> <small>${bands(picture, adviser.reach(gear))}</small>
            ${gear.figures && figures(picture.t, gear.figures) ? html`<small>${figures(picture.t, gear.figures)}</small>` : nothing}
          </button>`,
        )}
    </div>`;
}
