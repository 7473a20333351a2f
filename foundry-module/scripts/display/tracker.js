/** The combat tracker: each combatant's melee and adjustment, and above them the GM's switch and lasting effects. */
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { Footprints, LayoutDashboard, Map as MapIcon, Plug, Redo2, Undo2, X, Zap } from "lucide";
import { icon } from "#web/board/icons.js";
import { signed, speedChanges } from "#web/words.js";
import { act } from "../actions/act.js";
import { on } from "../foundry/notices.js";
import { t, zoneName } from "../foundry/words.js";
import { isEnabled, isOn, sceneOf, switchTo } from "../settings/switches.js";
import { creaturesOf, owns } from "../table/creatures.js";
import { viewOf } from "../table/saved.js";
import { status } from "../writer/election.js";
import { gmViewOf } from "./fights.js";
import { HISTORY_CHANGES, historyButton } from "./history.js";
import { meleesOf } from "./melees.js";
import { button, checkbox, graft, menu, notice } from "./parts.js";
import { BoardWindow } from "./windows/board.js";
import { ConnectionWindow } from "./windows/connection.js";
import { ZonesWindow } from "./windows/zones.js";

/**
 * @import { AdjustmentView, EffectView, GmView, View } from "#wire"
 * @import { IconNode } from "lucide"
 * @import { Melee } from "./melees.js"
 * @typedef {(creatures: string[]) => string} Names
 */

/** @param {Combat} combat */
function reading(combat) {
  const [view, melees, creatures] = [viewOf(combat), meleesOf(combat), creaturesOf(combat)];
  /** @type {Names} */
  const names = (ids) => ids.flatMap((id) => creatures.get(id)?.name ?? []).join(", ");
  /** @param {string} id */
  const adjustmentOf = (id) => view?.adjustments.find(({ creature, points }) => creature === id && points);
  return { view, melees, creatures, names, adjustmentOf };
}

/**
 * What to show beside each combatant, by its id.
 * @param {Combat} combat
 */
export function standingsIn(combat, { view, melees, creatures, names, adjustmentOf } = reading(combat)) {
  const standings = new Map();
  for (const creature of creatures.values()) {
    const { id, combatant } = creature;
    const own =
      view && combat.started && (game.user.isGM ? combatant === combat.combatant : owns(game.user, creature));
    const [melee, adjustment] = [melees.find(({ members }) => members.includes(id)), adjustmentOf(id)];
    const others = melee?.members.filter((other) => other !== id) ?? [];
    if (combatant)
      standings.set(combatant.id, [
        melee ? badge(melee, names(others)) : nothing,
        own ? ownStanding(view, id) : nothing,
        view ? posture(view, id, names) : nothing,
        adjustment ? reason(adjustment) : nothing,
      ]);
  }
  return standings;
}

/**
 * @param {{viewed: Combat | null}} tracker
 * @param {HTMLElement} element
 */
function decorate({ viewed: combat }, element) {
  const header = element.querySelector(".combat-tracker-header");
  if (!combat) return graft(header, "mischia-strip", nothing);
  const read = reading(combat);
  const { view, melees, creatures, names, adjustmentOf } = read;
  graft(header, "mischia-strip", game.user.isGM ? gmStrip(combat, names) : view ? playerStrip() : nothing);
  for (const [id, standing] of standingsIn(combat, read))
    graft(element.querySelector(`[data-combatant-id="${id}"] .token-name`), "mischia-standing", standing);

  // dnd5e folds like monsters into a group, so its header shows what the hidden rows would.
  for (const group of element.querySelectorAll(".combatant-group")) {
    const ids = [...creatures.values()]
      .filter(({ combatant }) => combatant && group.querySelector(`[data-combatant-id="${combatant.id}"]`))
      .map(({ id }) => id);
    const theirs = melees.filter(({ members }) => members.some((id) => ids.includes(id)));
    const [first, ...rest] = ids.map(adjustmentOf);
    graft(group.querySelector(".group-header .token-name"), "mischia-standing", [
      theirs.map((melee) => badge(melee, names(melee.members))),
      first && rest.every((each) => each?.points === first.points) ? reason(first) : nothing,
    ]);
  }
}

/**
 * @param {Melee} melee
 * @param {string} names
 */
function badge({ letter, colour }, names) {
  const text = t("tracker.melee", { letter, names });
  const style = styleMap({ background: colour });
  return html`<span class="mischia-melee" role="img" aria-label=${text} title=${text} style=${style}>${letter}</span>`;
}

/**
 * What a creature has left, and the auras that cover it. A fight saved by an earlier release has neither yet.
 * @param {Partial<View>} view
 * @param {string} id
 */
function ownStanding({ allowances = [], auras = [] }, id) {
  const left = allowances.find(({ creature }) => creature === id);
  if (!left) return nothing;
  /** @type {(drawing: IconNode, count: number, text: string) => unknown} */
  const mark = (drawing, count, text) =>
    html`<span class="mischia-left" role="img" aria-label=${text} title=${text} ?data-spent=${!count}>${icon(drawing)}${count > 1 ? count : nothing}</span>`;
  const names = auras.find(({ creature }) => creature === id)?.names ?? [];
  return [
    mark(Footprints, left.moves, t("board.moves_left", { count: left.moves })),
    mark(Zap, Number(left.reaction), t(left.reaction ? "board.reaction_ready" : "board.reaction_spent")),
    names.length
      ? html`<span class="mischia-aura" title=${t("tracker.auras", { names })}>${names.join(", ")}</span>`
      : nothing,
  ];
}

/**
 * Whether it is aloft, and who carries it.
 * @param {Partial<View>} view
 * @param {string} id
 * @param {Names} names
 */
function posture({ aloft = [], carried = [] }, id, names) {
  const hold = carried.find(({ creature }) => creature === id);
  const texts = [
    aloft.includes(id) && t("tracker.aloft"),
    hold && t(`tracker.${hold.how}`, { name: names([hold.by]) }),
  ];
  const text = texts.filter(Boolean).join(", ");
  return text ? html`<span class="mischia-posture" title=${text}>${text}</span>` : nothing;
}

/** @param {AdjustmentView} adjustment */
function reason({ points, because }) {
  const why = speedChanges(because, game.i18n.lang);
  return html`<span class="mischia-adjustment" ?data-down=${points < 0}
    title=${`${t("board.adjusted", { points: signed(points) })}: ${why}`}><b>${signed(points)}</b> ${why}</span>`;
}

const boardButton = () =>
  button(LayoutDashboard, t("controls.board"), () => BoardWindow.open(), { bare: true });

const playerStrip = () =>
  html`<div class="mischia-row"><span>${status() === "ok" ? "Mischia" : t("play.not_now")}</span>${boardButton()}</div>`;

/**
 * @param {Combat} combat
 * @param {Names} names
 */
function gmStrip(combat, names) {
  const view = gmViewOf(combat);
  const offHere = !isOn(sceneOf(combat));
  const look = { disabled: offHere, title: t(offHere ? "tracker.off_here" : "tracker.on") };
  const [undo, redo] = [historyButton(combat, "undo"), historyButton(combat, "redo")];
  const running = isOn(combat) && !offHere;
  // If Mischia is switched on but not enabled, the scene's map is unreadable. The zone editor says why.
  const remedy = isEnabled(combat)
    ? !["ok", "connecting"].includes(status()) &&
      button(Plug, t("connection.label"), () => ConnectionWindow.open())
    : running && button(MapIcon, t("tracker.why"), () => ZonesWindow.open());
  return html`<div class="mischia-row">
      ${checkbox("Mischia", running, (checked) => switchTo(combat, checked), look)}
      ${button(MapIcon, t("zones.title"), () => ZonesWindow.open(), { bare: true })}
      ${boardButton()}
    </div>
    ${
      view
        ? html`<div class="mischia-row mischia-history">
            ${button(Undo2, undo.text, undo.press, { disabled: undo.disabled })}
            ${button(Redo2, redo.text, redo.press, { bare: true, disabled: redo.disabled })}
          </div>`
        : nothing
    }
    ${remedy ? notice("bad", t("play.not_now"), remedy) : nothing}
    ${view?.effects.filter(({ standing }) => !standing).map((effect) => lasting(combat, view, effect, names))}`;
}

/**
 * @param {Combat} combat
 * @param {GmView} view
 * @param {EffectView} effect
 * @param {Names} names
 */
function lasting(combat, view, { id, name, base, creatures, traits }, names) {
  const elsewhere = view.zones
    .filter((zone) => !zone.effect && zone.id !== base)
    .map((zone) => [zone.id, zoneName(zone)]);
  /** @param {string} zone */
  const shift = (zone) => act(combat, { type: "shift", effect: id, zone });
  const links = traits.includes("wall") ? linksIn(view) : [];
  /** @param {string} link */
  const lay = (link) => act(combat, { type: "shift", effect: id, across: JSON.parse(link) });
  return html`<div class="mischia-row mischia-effect">
    <span title=${creatures.length ? t("tracker.affects", { names: names(creatures) }) : name}>${name}</span>
    ${base && elsewhere.length ? menu(t("tracker.shift"), elsewhere, shift) : nothing}
    ${links.length ? menu(t("tracker.shift"), links, lay) : nothing}
    ${button(X, t("tracker.end", { name }), () => act(combat, { type: "end", effect: id }), { bare: true })}
  </div>`;
}

/** @param {GmView} view */
function linksIn({ zones }) {
  const drawn = zones.filter(({ effect }) => !effect);
  return drawn.flatMap((one, index) =>
    drawn
      .slice(index + 1)
      .filter((other) => one.adjacent.includes(other.id))
      .map((other) => [JSON.stringify([one.id, other.id]), `${zoneName(one)} | ${zoneName(other)}`]),
  );
}

export function registerTracker() {
  on("renderCombatTracker", decorate);
  // Rendering the tracker again would take the focus from a GM who is typing an initiative.
  for (const hook of HISTORY_CHANGES) {
    on(hook, () => {
      for (const tracker of [ui.combat, ui.combat?.popout])
        if (tracker?.rendered) decorate(tracker, tracker.element);
    });
  }
}
