/**
 * Drawing a card, in this user's language and with the buttons that are this user's to press.
 * @import { Caught, Card } from "../chat/cards.js"
 */
import { html, nothing, render } from "lit-html";
import { isReason, isRequest } from "#web/words.js";
import {
  allow,
  follow,
  labelOf,
  rollDamage,
  rollers,
  rollSaves,
  rollsFor,
  selectRollers,
  takeBack,
} from "../actions/card-buttons.js";
import { cardOf, combatIn, isUndone } from "../chat/cards.js";
import { on, safely } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { creaturesOf, owns } from "../table/creatures.js";
import { wording } from "../table/names.js";
import { questionView, watchQuestions } from "./findings.js";

const FOLLOW_UPS = ["push", "pull", "hinder", "flee", "seize", "stop", "put_back"];

/**
 * @param {string} kind
 * @param {string} label
 * @param {(event: Event) => unknown} action
 */
function button(kind, label, action) {
  const press = async (/** @type {Event & {currentTarget: HTMLButtonElement}} */ event) => {
    const pressed = event.currentTarget;
    pressed.disabled = true;
    await safely(() => action(event));
    pressed.disabled = false;
  };
  return html`<button type="button" data-mischia=${kind} @click=${press}>${label}</button>`;
}

/**
 * A player can forge a card, so only known follow-ups are drawn, and only a GM's card offers "allow".
 * @param {ChatMessage} message
 * @param {Card} card
 * @param {Combat} combat
 */
function buttons(message, card, combat) {
  const [creatures, words] = [creaturesOf(combat), wording(card.names)];
  const mine = (/** @type {string | null | undefined} */ id) => owns(game.user, creatures.get(id ?? ""));

  const save = (/** @type {Caught} */ caught) => {
    const names = rollers(combat, caught.creatures).map(({ id }) => words.creature(id));
    const label = t("play.save", { names: names.join(", ") });
    return names.length && rollsFor(combat, caught).save
      ? [button("save", label, (event) => rollSaves(combat, caught, event))]
      : [];
  };
  const damage = (/** @type {Caught} */ caught) => {
    const roll = (/** @type {Event} */ event) =>
      rollDamage(combat, caught, event, message.whisper.length > 0);
    return mine(caught.owner) && rollsFor(combat, caught).damage
      ? [button("damage", t("play.damage", { name: caught.name }), roll)]
      : [];
  };
  const offered = mine(message.speaker.token) || message.isAuthor ? (card.followUps ?? []) : [];
  const allowable = card.refused && game.user.isGM && message.author?.isGM;
  return [
    ...(card.unseen ? save(card.unseen) : []),
    ...(card.exposures ?? []).flatMap((caught) => [...save(caught), ...damage(caught)]),
    ...offered
      .filter(({ type }) => FOLLOW_UPS.includes(type))
      .map((each) => button(each.type, labelOf(card, each), () => follow(combat, card, each))),
    ...(allowable
      ? [
          button("allow", t(isRequest(card.notes[0]) ? "play.it_works" : "board.allow"), () =>
            allow(combat, message, card),
          ),
        ]
      : []),
    ...(game.user.isGM && (card.usage || card.used)
      ? [button("take_back", t("play.take_back"), () => takeBack(combat, card))]
      : []),
  ];
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
function draw(message, element) {
  const [card, content] = [cardOf(message), element.querySelector(".message-content")];
  if (!card || !content || !message.isContentVisible) return;
  const [combat, { note }] = [combatIn(card), wording(card.names)];
  const results = card.notes.filter((each) => !isReason(each)).map(note);
  const tried = card.refused?.event.type === "use" && card.refused.event.dnd5e?.name;
  const reasons = card.notes.filter(isReason).map(note);
  const undone = isUndone(message);
  const actions = combat && !undone ? buttons(message, card, combat) : [];

  content.classList.toggle("mischia-undone", undone);
  if (!card.usage && !message.isRoll) content.replaceChildren();
  content.querySelector('[data-action="placeTemplate"]')?.remove();
  content.querySelector(".mischia-card")?.remove();
  const section = content.appendChild(
    Object.assign(document.createElement("div"), { className: "mischia-card" }),
  );
  render(
    html`${tried ? html`<strong>${tried}</strong>` : nothing}
      ${results.map((text) => html`<p>${text}</p>`)}
      ${reasons.length ? html`<p class="mischia-why">${reasons.join(" · ")}</p>` : nothing}
      ${card.question && game.user.isGM && message.author?.isGM ? questionView(card.question) : nothing}
      ${undone ? html`<strong>${t("play.taken_back")}</strong>` : nothing}
      ${actions.length ? html`<div class="mischia-answers">${actions}</div>` : nothing}`,
    section,
  );
  const select = () => safely(() => combat && card.aim && selectRollers(combat, card.aim.targets));
  for (const each of content.querySelectorAll('[data-action="rollSave"]'))
    each.addEventListener("click", select);
}

/** dnd5e redraws its own cards after Foundry's hook, so this waits for dnd5e's. */
export function registerCards() {
  on("dnd5e.renderChatMessage", draw);
  watchQuestions();
}
