/**
 * Small pieces that every view uses.
 * @import { IconNode } from "lucide"
 * @import { Face } from "../index.js"
 */
import { html, nothing } from "lit-html";
import { ifDefined } from "lit-html/directives/if-defined.js";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { Skull } from "lucide";
import { EMBLEMS, icon } from "../icons.js";

/**
 * "Goblin 12" is G12, "Old Tom" OT and "Ogre" Og.
 * @param {string} name
 */
function initials(name) {
  const words = (name.match(/[\p{L}\p{N}]+/gu) ?? ["?"]).map((word) => [...word]);
  const [first, last] = [words[0], words[words.length - 1]];
  if (words.length === 1) return first[0].toUpperCase() + (first[1] ?? "");
  return (first[0] + (/^\d+$/.test(last.join("")) ? last.slice(-2).join("") : last[0])).toUpperCase();
}

/** @param {Event} event */
const uncover = (event) => /** @type {HTMLElement} */ (event.target).classList.add("mb-gone");

/**
 * Each camp has its own shape as well as its own colour.
 * @param {Face} face
 */
export function portrait({ camp, emblem, image, name, statuses }) {
  const dead = statuses?.includes("dead");
  const drawing = dead ? Skull : emblem && Object.hasOwn(EMBLEMS, emblem) ? EMBLEMS[emblem] : null;
  return html`<span class="mb-portrait" data-camp=${camp} ?data-dead=${dead} aria-hidden="true">
    <span class="mb-likeness">
      ${drawing ? icon(drawing) : initials(name)}
      ${image && !dead ? keyed(image, html`<img src=${image} alt="" draggable="false" @error=${uncover}>`) : nothing}
    </span>
  </span>`;
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {object} [more]
 * @param {IconNode} [more.icon]
 * @param {"main" | "quiet" | "bare" | "danger"} [more.look] A `bare` button shows only its icon.
 * @param {string | null} [more.caption] Small print beside a bare button's icon.
 * @param {boolean} [more.disabled]
 * @param {boolean} [more.first] It takes the focus when its prompt opens.
 * @param {boolean} [more.pressed]
 */
export function button(label, click, { icon: drawing, look, caption, disabled, first, pressed } = {}) {
  const hint = ifDefined(look === "bare" ? label : undefined);
  return html`<button type="button" class="mb-button" data-look=${look ?? "plain"} data-own-click
      ?data-first=${first} ?disabled=${disabled} aria-pressed=${ifDefined(pressed)} aria-label=${hint}
      title=${hint} @click=${() => click()}>
    ${drawing ? icon(drawing) : nothing}${look === "bare" ? nothing : html`<span>${label}</span>`}
    ${caption ? html`<small class="mb-caption">${caption}</small>` : nothing}
  </button>`;
}

/**
 * A few words with an icon, so that their tone does not rest on colour.
 * @param {IconNode} drawing
 * @param {string} text
 * @param {"plain" | "danger" | "warning" | "good" | "magic"} [tone]
 */
export const tag = (drawing, text, tone = "plain") =>
  html`<span class="mb-tag" data-tone=${tone}>${icon(drawing)}<span>${text}</span></span>`;

/**
 * A wide button that previews on the map while a mouse or the keys point at it.
 * @param {unknown} content
 * @param {() => unknown} click
 * @param {(pointed: boolean) => unknown} point
 */
export function row(content, click, point) {
  /** @param {PointerEvent} event */
  const hover = ({ type, pointerType }) => pointerType === "touch" || point(type === "pointerenter");
  /** @param {{target: HTMLElement}} event */
  const focus = ({ target }) => {
    if (!target.matches(":focus-visible")) return;
    queueMicrotask(() => point(true));
    target.addEventListener("blur", () => queueMicrotask(() => point(false)), { once: true });
  };
  return html`<button type="button" class="mb-row" @click=${() => click()}
    @pointerenter=${hover} @pointerleave=${hover} @focus=${focus}>${content}</button>`;
}

/** @param {Event} event */
export const valueIn = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * @param {string} value
 * @param {string} label
 * @param {boolean} selected
 */
export const option = (value, label, selected) =>
  html`<option value=${value} .selected=${live(selected)}>${label}</option>`;
