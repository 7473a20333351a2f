/**
 * Hit points: how they are shown, and the form that changes them.
 * @import { Board, Dealing } from "../board.js"
 * @import { Health } from "../index.js"
 * @import { Picture } from "../picture.js"
 */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { Heart, Shield } from "lucide";
import { figures } from "../figures.js";
import { icon } from "../icons.js";
import { toggled } from "../tools.js";
import { button, portrait, tag, valueIn } from "./parts.js";

/** How full the bar is drawn for those who know only how a creature looks. */
const LOOKS = { unhurt: 1, hurt: 0.7, bloodied: 0.3, down: 0 };

/**
 * "7/10 +3", "−12" or "bloodied"; nothing for one who is unhurt and has no numbers.
 * @param {Picture} picture
 * @param {Health | undefined} health
 */
export function healthText({ t }, health) {
  if (!health) return "";
  const { look, hp, most, wounds, temporary } = health;
  const own = most ? `${hp}/${most}` : wounds ? `−${wounds}` : look === "unhurt" ? "" : t(`look.${look}`);
  return temporary ? `${own} +${temporary}`.trim() : own;
}

/**
 * Drawn only on the hurt.
 * @param {Health | undefined} health
 */
export function healthBar(health) {
  if (!health || health.look === "unhurt") return nothing;
  const share = health.most ? (health.hp ?? 0) / health.most : LOOKS[health.look];
  return html`<span class="mb-health" data-look=${health.look} .style=${`--share: ${share}`}></span>`;
}

/**
 * @param {Picture} picture
 * @param {Health | undefined} health
 */
const armour = ({ t }, health) =>
  health?.ac === undefined ? nothing : tag(Shield, t("ac", { ac: health.ac }));

/**
 * @param {Board} board
 * @param {string} id
 */
export function healthView(board, id) {
  const { picture, host } = board;
  const { health, name, lair } = picture.face(id);
  if (!host.deal || !picture.mayAct(id) || lair) return nothing;
  return html`<button type="button" class="mb-pill mb-hp" title=${picture.t("change_hp")}
      @click=${() => board.deal({ item: { name }, targets: [id] })}>
      ${icon(Heart)}${healthText(picture, health) || picture.t("hit_points")}
    </button>
    ${armour(picture, health)}`;
}

/**
 * @param {Board} board
 * @param {Dealing} dealing
 * @param {string} id
 */
function targetView(board, dealing, id) {
  const { picture } = board;
  const { blow, struck } = dealing;
  const face = picture.face(id);
  /** @param {"struck" | "halved"} list */
  const box = (list) =>
    html`<input type="checkbox" .checked=${live(dealing[list].includes(id))} @change=${() => {
      dealing[list] = toggled(dealing[list], id).slice(blow.one ? -1 : 0);
      board.draw();
    }} ?disabled=${list === "halved" && !struck.includes(id)}
      aria-label=${list === "halved" ? `${face.name}: ${picture.t("half")}` : face.name}>`;
  return html`<div class="mb-struck" ?data-spared=${!struck.includes(id)}>
    <label class="mb-inline">${blow.targets.length > 1 ? box("struck") : nothing}${portrait(face)}
      <span class="mb-row-text">
        <span>${face.name}</span>
        <span class="mb-facts mb-quiet">
          ${healthText(picture, face.health) ? tag(Heart, healthText(picture, face.health)) : nothing}
          ${blow.item.save ? nothing : armour(picture, face.health)}
        </span>
      </span>
    </label>
    ${blow.deals === "healing" ? nothing : html`<label class="mb-inline">${box("halved")}${picture.t("half")}</label>`}
  </div>`;
}

/**
 * The number is typed once, for all who are ticked.
 * @param {Board} board
 * @param {Dealing} dealing
 */
export function dealingView(board, dealing) {
  const { picture } = board;
  const { t } = picture;
  const { blow, struck } = dealing;
  /** @type {("damage" | "healing" | "temporary")[]} The first is the one that Enter presses. */
  const kinds =
    blow.deals === "damage"
      ? ["damage"]
      : blow.deals
        ? ["healing", "temporary"]
        : ["damage", "healing", "temporary"];
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    board.dealt(dealing, kinds[Number(/** @type {HTMLButtonElement} */ (event.submitter).value)]);
  };
  const missed = blow.item.attack || typeof blow.item.to_hit === "number";
  return keyed(
    blow,
    html`<form class="mb-panel mb-dealing" aria-label=${t("change_hp")} @submit=${submit}>
      <div><h2>${blow.item.name}</h2><p class="mb-quiet">${figures(t, blow.item)}</p></div>
      <div class="mb-buttons">
        <input class="mb-input" name="amount" type="number" min="0" required
          inputmode="numeric" aria-label=${t("amount")} placeholder="0" autocomplete="off" .value=${live(dealing.amount)}
          @input=${(/** @type {Event} */ event) => Object.assign(dealing, { amount: valueIn(event) })}>
        ${kinds.map(
          (kind, index) =>
            html`<button class="mb-button" data-look=${index ? "plain" : "main"} value=${index} ?disabled=${!struck.length || picture.scene.paused}>${t(`deal.${kind}`)}</button>`,
        )}
        ${button(t(missed ? "missed" : "cancel"), () => board.cancel(), { look: "quiet" })}
      </div>
      <div class="mb-rows">${blow.targets.map((id) => targetView(board, dealing, id))}</div>
    </form>`,
  );
}
