/**
 * What the service finds of an activity, with a button for each likely answer: in the party's check, and on
 * the card that asks at its first use.
 * @import { Check as Checked, Finding, Fix, Malformed } from "#wire"
 * @import { Question } from "../chat/cards.js"
 */
import { html, nothing, render } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { Check, SlidersHorizontal, Wrench } from "lucide";
import { PROTOCOL } from "#web/client/index.js";
import { callService } from "../actions/requests.js";
import { on, safely } from "../foundry/notices.js";
import { label, t } from "../foundry/words.js";
import { SETTINGS_CHANGED } from "../settings/changes.js";
import { overrideIsNewer, overrideOf, saveOverride } from "../settings/override.js";
import { delegate, itemSummary } from "../table/items.js";
import { wording } from "../table/names.js";
import { STATUS_CHANGED } from "../writer/election.js";
import { button } from "./parts.js";
import { openOverride } from "./windows/override.js";

/** The actors on the scene in view and in the tracker. */
export function actorsInPlay() {
  const present = [...(canvas.scene?.tokens ?? []), ...(game.combat?.combatants ?? [])];
  return new Set(present.flatMap(({ actor }) => actor ?? []));
}

/**
 * @param {Activity[]} activities
 * @returns {Promise<Checked | Malformed | null>} Null if the service is away.
 */
export const check = (activities) =>
  callService("check", {
    protocol: PROTOCOL,
    id: "check",
    items: activities.map((each) => itemSummary(each)),
  });

/**
 * The item on each token in play that has the same activity, unchanged.
 * @param {Activity} activity
 */
function copiesOf(activity) {
  const { item } = activity;
  const summary = JSON.stringify(itemSummary(activity));
  const alike = [...actorsInPlay()].filter(({ id }) => id === item.actor?.id);
  const copies = alike.flatMap(
    (actor) => actor.items.get(item.id)?.system.activities?.get(activity.id) ?? [],
  );
  return [item, ...copies.filter((copy) => JSON.stringify(itemSummary(copy)) === summary).map((c) => c.item)];
}

/**
 * Saves on the actor in the sidebar, which later tokens inherit from, and on each token that has its own copy.
 * @param {Activity} activity
 * @param {Fix} fix
 */
async function answer(activity, { settings }) {
  const [{ id, actor }, copies, change] = [activity.item, copiesOf(activity), { ...settings, checked: true }];
  const base = actor && game.actors.get(actor.id)?.items.get(id);
  const inherits = base?.system.activities?.has(activity.id) && !overrideIsNewer(base);
  if (base && inherits) await saveOverride(base, activity.id, change);
  for (const holder of new Set(copies.map((copy) => copy.actor))) {
    const item = holder?.items.get(id);
    const same =
      base && inherits && item && JSON.stringify(overrideOf(item)) === JSON.stringify(overrideOf(base));
    if (item && !same) await saveOverride(item, activity.id, change);
  }
}

/**
 * @param {Activity} activity
 * @param {Finding} finding
 */
export function findingView(activity, { why, range, area, traits, fixes }) {
  const { note } = wording({ creatures: [], zones: [] });
  const bands = t("override.reading", { range: label(`terms.${range}`), area: label(`terms.${area}`) });
  const named = traits.map((trait) => label(`trait.${trait}`)).join(", ");
  const fixButton = (/** @type {Fix} */ fix) =>
    button(fix === fixes.at(-1) ? Check : Wrench, fix.labels.map(note).join(" + "), () =>
      safely(() => answer(activity, fix)),
    );
  return html`${why.map((reason) => html`<p>${note(reason)}.</p>`)}
    <p class="hint">${bands} ${named && `${named}.`}</p>
    <div class="mischia-fixes">${fixes.map(fixButton)}
      ${button(SlidersHorizontal, t("override.open"), () => openOverride(activity.item), { bare: true })}</div>`;
}

/** @type {WeakMap<Element, Question>} */
const questions = new WeakMap();

/**
 * Each time it is drawn it asks the service, so that a question answered elsewhere is closed here too.
 * @param {Element} element
 */
async function drawQuestion(element) {
  const question = questions.get(element);
  const item = question && fromUuidSync(question.item, { strict: false });
  const used = item && !overrideIsNewer(item) && item.system?.activities?.get(question.activity);
  const activity = used && delegate(used);
  const reply = activity && (await check([activity]));
  const [finding] = reply?.kind === "check" ? reply.findings : [];
  const closed = reply?.kind === "check" ? html`<p class="hint">${t("party.settled")}</p>` : nothing;
  render(finding ? findingView(activity, finding) : closed, /** @type {HTMLElement} */ (element));
}

/** @param {Question} question */
export function questionView(question) {
  const draw = (/** @type {Element | undefined} */ element) => {
    if (!element) return;
    questions.set(element, question);
    safely(() => drawQuestion(element));
  };
  return html`<div class="mischia-question" ${ref(draw)}></div>`;
}

export function watchQuestions() {
  const redraw = () => Promise.all([...document.querySelectorAll(".mischia-question")].map(drawQuestion));
  for (const hook of [SETTINGS_CHANGED, STATUS_CHANGED]) on(hook, redraw);
}
