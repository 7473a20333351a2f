/**
 * The selected creature: how it stands, and all that can be done with it.
 * @import { EffectView } from "#wire"
 * @import { Board } from "../board.js"
 */
import { html, nothing } from "lit-html";
import { EyeOff, Footprints, MapPin, Merge, Pencil, Sparkles, Split, Timer, Wind, Zap } from "lucide";
import { isWall } from "../picture.js";
import { laying, shifting, sparing, TOOLS } from "../tools.js";
import { actView } from "./act.js";
import { aimsView } from "./aims.js";
import { countersView } from "./counters.js";
import { deathSavesView, healthView } from "./health.js";
import { howView } from "./how.js";
import { adjustmentText } from "./order.js";
import { button, portrait, tag } from "./parts.js";
import { statsView } from "./stats.js";
import { statusesView } from "./statuses.js";

const TABS = { act: actView, how: howView, arrange: arrangeView };

/**
 * @param {Board} board
 * @param {string} id
 */
export function panelView(board, id) {
  const { picture, tool } = board;
  const tabs = /** @type {Board["tab"][]} */ (picture.gm ? ["act", "how", "arrange"] : ["act", "how"]);
  return html`<section class="mb-panel" aria-label=${picture.name(id)}>
    ${summary(board, id)}
    ${
      picture.mayAct(id)
        ? html`<div class="mb-tabs">
              ${tabs.map((tab) =>
                button(
                  picture.t(`tab.${tab}`),
                  () => {
                    if (tool) board.cancel();
                    board.open(tab);
                  },
                  { look: "quiet", pressed: board.tab === tab },
                ),
              )}
            </div>
            <div class="mb-tab">${tool?.gear ? aimsView(board, tool, tool.gear) : TABS[board.tab](board, id)}</div>`
        : nothing
    }
  </section>`;
}

/**
 * @param {Board} board
 * @param {string} id
 */
function summary(board, id) {
  const { picture, host } = board;
  const { t } = picture;
  const face = picture.face(id);
  const zone = picture.zoneOf.get(id);
  const left = picture.allowances.get(id);
  const carried = picture.carried.get(id);
  // A rider moves by its mount's moves.
  const own = carried?.how === "ride" ? picture.allowances.get(carried.by) : left;
  const moves = own?.moves ?? board.adviser.now?.moves_left;
  const adjustment = picture.adjustments.get(id);
  const mates = picture.meleeOf.get(id)?.filter((other) => other !== id);
  const where = [
    zone && picture.zoneName(zone.id),
    ...picture.stance(id),
    ...picture.guarding(id),
    mates ? t("in_melee_with", { names: picture.names(mates) }) : !face.lair && t("alone"),
  ];
  return html`<div class="mb-summary">
    <div class="mb-who">
      ${portrait(face)}
      <div><h2>${face.name}</h2><p class="mb-quiet">${where.filter(Boolean).join(" · ")}</p></div>
      ${host.edit && picture.mayAct(id) ? button(t("edit", { name: face.name }), () => host.edit?.("creature", id), { icon: Pencil, look: "bare" }) : nothing}
    </div>
    <div class="mb-facts">
      <span class="mb-left">
        ${moves === undefined ? nothing : tag(Footprints, t("moves_left", { count: moves }))}
        ${left ? tag(Zap, t(left.reaction ? "reaction_ready" : "reaction_spent")) : nothing}
      </span>
      ${left?.disengaged ? tag(Wind, t("disengaged")) : nothing}
      ${left?.next ? tag(Sparkles, t(`next.${left.next}`), "magic") : nothing}
      ${face.hidden ? tag(EyeOff, t("hidden")) : nothing}
      ${adjustment?.points ? tag(Timer, adjustmentText(picture, adjustment), "warning") : nothing}
    </div>
    <div class="mb-statuses">${healthView(board, id)}${statusesView(board, id)}</div>
    ${deathSavesView(board, id)}${countersView(board, id)}${statsView(board, id)}
  </div>`;
}

/**
 * The GM's rearranging: nothing here costs a move or provokes.
 * @param {Board} board
 * @param {string} id
 */
function arrangeView(board, id) {
  const { picture } = board;
  const { t } = picture;
  return html`<p class="mb-quiet">${t("arrange_hint")}</p>
    <div class="mb-grid">
      ${Object.entries({ place: MapPin, merge: Merge, split: Split }).map(([kind, drawing]) =>
        button(t(`tool.${kind}`), () => board.take(TOOLS[kind](picture, id)), { icon: drawing }),
      )}
    </div>
    <h3 class="mb-heading">${t("effects")}</h3>
    ${picture.effects.length ? picture.effects.map((effect) => effectView(board, effect)) : html`<p class="mb-quiet">${t("no_effects")}</p>`}`;
}

/**
 * @param {Board["picture"]} picture
 * @param {EffectView} effect
 */
function whereabouts(picture, effect) {
  if (!isWall(effect)) return effect.base ? picture.zoneName(effect.base) : picture.term(effect.area);
  return effect.across.length ? picture.zoneNames(effect.across) : picture.t("unlaid");
}

/**
 * @param {Board} board
 * @param {EffectView} effect
 */
function effectView(board, effect) {
  const { picture } = board;
  const { t } = picture;
  return html`<div class="mb-card" role="group" aria-label=${effect.name}>
    <strong>${tag(Sparkles, effect.name, "magic")}</strong>
    <p class="mb-quiet">
      ${picture.name(effect.owner)} · ${whereabouts(picture, effect)}
    </p>
    ${effect.creatures.length ? html`<p>${t("affects", { names: picture.names(effect.creatures) })}</p>` : nothing}
    <div class="mb-buttons">
      ${effect.base || effect.patch ? button(t("tool.shift"), () => board.take(shifting(effect))) : nothing}
      ${isWall(effect) ? button(t("tool.lay"), () => board.take(laying(effect))) : nothing}
      ${
        effect.standing
          ? nothing
          : [
              button(t("tool.spare"), () => board.take(sparing(effect))),
              button(t("end"), () => board.send({ type: "end", effect: effect.id }), { look: "danger" }),
            ]
      }
    </div>
  </div>`;
}
