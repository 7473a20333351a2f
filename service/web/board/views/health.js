/**
 * Hit points and death saves, as they are shown.
 * @import { Board } from "../board.js"
 * @import { Health } from "../index.js"
 * @import { Picture } from "../picture.js"
 */
import { html, nothing } from "lit-html";
import { Dices, Heart, Shield, Skull } from "lucide";
import declared from "../../declared.json";
import { icon } from "../icons.js";
import { button, tag } from "./parts.js";

const DIE = declared.Answers.roll;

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
  if (!host.play || !picture.mayAct(id) || lair) return nothing;
  return html`<button type="button" class="mb-pill mb-hp" title=${picture.t("change_hp")}
      @click=${() => board.deal({ item: { name }, targets: [id] })}>
      ${icon(Heart)}${healthText(picture, health) || picture.t("hit_points")}
    </button>
    ${armour(picture, health)}`;
}

/**
 * The count of a dying creature's death saves, and the form for the next.
 * @param {Board} board
 * @param {string} actor
 */
export function deathSavesView(board, actor) {
  const { picture, host } = board;
  const { t } = picture;
  const saves = picture.face(actor).health?.death_saves;
  if (!saves) return nothing;
  const count = html`<p>${tag(Skull, t("death_count", saves), "danger")}</p>`;
  if (!host.play) return count;
  /** @param {SubmitEvent} event */
  const typed = async (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const roll = Number(new FormData(form).get("roll"));
    if (await board.play({ do: "death_save", actor, roll })) form.reset();
  };
  return html`<form class="mb-card mb-dying" aria-label=${t("death_save")} @submit=${typed}>
    ${count}
    <div class="mb-buttons">
      <input class="mb-input" name="roll" type="number" min=${DIE.min} max=${DIE.max} required inputmode="numeric"
        placeholder="d20" aria-label=${t("type_roll")}>
      <button class="mb-button">${t("confirm")}</button>
      ${button(t("roll_it"), () => board.play({ do: "roll_death_save", actor }), { icon: Dices })}
      ${button(t("stabilise"), () => host.setStatus?.(actor, "stable", true), { look: "quiet" })}
    </div>
  </form>`;
}
