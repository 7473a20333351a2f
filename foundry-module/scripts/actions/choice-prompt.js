/**
 * A question with choices. The click that makes the last choice answers it, as does one with a label.
 * @import { Ask, Choice } from "#wire"
 * @import { Creature } from "../table/creatures.js"
 */
import { html, nothing } from "lit-html";
import { Prompt } from "../foundry/prompt.js";
import { t } from "../foundry/words.js";
import { creaturesOf } from "../table/creatures.js";
import { namesIn, wording } from "../table/names.js";

/**
 * @param {Creature | undefined} creature
 * @param {boolean} [ally]
 */
export function face(creature, ally = false) {
  const image = creature?.token?.texture.src ?? creature?.actor?.img;
  const hide = (/** @type {Event} */ { target }) => Object.assign(target ?? {}, { style: "display: none" });
  return html`<span class="mischia-face">
    ${image ? html`<img src=${image} alt="" @error=${hide}>` : nothing}
    ${creature?.name ?? t("board.someone")}
    ${ally ? html`<small>${t("board.mark.ally")}</small>` : nothing}
    ${creature?.hidden ? html`<small>${t("play.hidden")}</small>` : nothing}
  </span>`;
}

/**
 * @param {Combat} combat
 * @param {Ask} ask
 * @param {string} title
 * @returns {Promise<string[] | null>} The chosen ids, or null if the window is closed.
 */
export function choose(combat, { asks, prompt: question, choices = [], most = 1, why = [] }, title) {
  const nobody = asks === "pick" && most === 1;
  const [creatures, words] = [creaturesOf(combat), wording(namesIn(combat))];
  const chosen = new Set(most > 1 ? choices.filter((choice) => choice.chosen).map(({ id }) => id) : []);

  /** @param {Choice} choice */
  const label = ({ id, zone, creatures: inside = [], allies = [], label: own }) => {
    if (own) return words.note(own);
    if (asks === "option") return t(`trait.${id}`);
    const faces = inside.map((each) => face(creatures.get(each), allies.includes(each)));
    const spread = new Set(choices.flatMap((choice) => choice.zone ?? [])).size > 1;
    return html`${zone && spread ? html`<strong>${words.zone(zone)}</strong>` : nothing}
      ${faces.length ? faces : html`<span class="mischia-why">${t("play.nobody")}</span>`}`;
  };

  return new Promise((resolve) => {
    const finish = () => {
      resolve([...chosen]);
      prompt.close();
    };
    const toggle = (/** @type {Choice} */ { id, label: alone }) => {
      if (alone) chosen.clear();
      if (!chosen.delete(id)) chosen.add(id);
      if (alone || chosen.size >= Math.min(most, choices.filter((each) => !each.label).length)) finish();
      else prompt.render();
    };
    const button = (/** @type {Choice} */ choice) => html`
      <button type="button" class="mischia-choice" aria-pressed=${most > 1 && !choice.label ? chosen.has(choice.id) : nothing}
        @click=${() => toggle(choice)}>${label(choice)}</button>`;
    const done = () => html`
      <button type="button" ?disabled=${!chosen.size} @click=${finish}>${t("play.done")}</button>`;
    const none = () => html`
      <button type="button" class="mischia-choice" @click=${finish}>${t("board.nobody")}</button>`;
    const content = () => html`
      <p>${words.note(question)}</p>
      ${choices.map(button)}
      ${nobody ? none() : nothing}
      ${most > 1 ? done() : nothing}
      ${why.length ? html`<p class="mischia-why">${why.map(words.note).join(" · ")}</p>` : nothing}`;
    const prompt = new Prompt(title, content, () => resolve(null));
  });
}

/**
 * @param {Combat} combat
 * @param {Ask} ask
 * @param {string} title
 * @returns {Promise<boolean>} Whether to go ahead. Closing the window says no.
 */
export const confirm = (combat, ask, title) =>
  new Promise((resolve) => {
    const button = (/** @type {boolean} */ ahead) => {
      const answer = () => {
        resolve(ahead);
        prompt.close();
      };
      return html`<button type="button" class="mischia-choice" @click=${answer}>${t(ahead ? "board.go_ahead" : "board.cancel")}</button>`;
    };
    const content = () =>
      html`<p>${wording(namesIn(combat)).note(ask.prompt)}</p>${button(true)}${button(false)}`;
    const prompt = new Prompt(title, content, () => resolve(false));
  });
