/**
 * The strip under the map: a hint, a preview, a question or a refusal.
 * @import { Answers, Choice } from "#wire"
 * @import { Asking, Board, Refusing } from "../board.js"
 * @import { Forecast } from "../forecast.js"
 */
import { html, nothing } from "lit-html";
import { Ban, Check, Crosshair, Dices, Hand, Route, Sparkles, Swords, TriangleAlert, Zap } from "lucide";
import declared from "../../declared.json";
import { isReason } from "../../words.js";
import { icon } from "../icons.js";
import { ACTIONS } from "./act.js";
import { markOf } from "./marks.js";
import { offerButton, openOffers } from "./offers.js";
import { button, portrait, tag } from "./parts.js";

const DIE = declared.Answers.roll;

/** @param {Board} board */
export function promptView(board) {
  const { asking, refusing } = board;
  const state = asking ? "question" : refusing ? "refusal" : board.tool ? "tool" : "hint";
  return html`<div class="mb-prompt" data-state=${state} role="status">
    ${asking ? question(board, asking) : refusing ? refusal(board, refusing) : guidance(board)}
  </div>`;
}

/** @param {Board} board */
function hint({ picture: { scene, everyone, zones, view, gm }, tab, dealing }) {
  if (scene.paused) return "paused";
  if (!everyone.length) return "hint_empty";
  if (dealing) return "hint_dealing";
  if (gm && view.round === 0) return "hint_before";
  if (tab === "arrange") return "hint_arrange";
  return zones.size ? "hint" : "hint_melees";
}

/**
 * A hint; or, where the log is out of sight, what has just happened and all that is still on offer.
 * @param {Board} board
 */
function idle(board) {
  const { picture, stage } = board;
  const about = hint(board);
  const log =
    stage.narrow && ["hint", "hint_dealing"].includes(about)
      ? (picture.scene.log ?? []).filter((entry) => !entry.lapsed)
      : [];
  const offers = [
    ...picture.offers.map(
      (offer) =>
        html`<span class="mb-inline">${picture.names(offer.targets)}: ${offerButton(board, offer)}</span>`,
    ),
    ...(stage.narrow && about === "hint" ? openOffers(board) : []),
  ];
  const news = log.at(-1);
  const said = news?.notes.filter((note) => !isReason(note)).map((note) => picture.say(note, news));
  const told = stage.narrow && picture.retraced.length ? picture.retraced.slice(-1) : said;
  return html`<div class="mb-prompt-text mb-news">
    ${told ? html`<p>${told.join(" ") || news?.title}</p>` : offers.length ? nothing : html`<p class="mb-quiet">${tag(Hand, picture.t(about))}</p>`}
    ${offers.length ? html`<div class="mb-buttons">${offers}</div>` : nothing}
  </div>`;
}

/** @param {Board} board */
function guidance(board) {
  const { tool, forecast, picture } = board;
  const { t } = picture;
  if (!tool && !forecast) return idle(board);
  // The button confirms what is pointed at only for touch: a mouse leaves its target on the way to the button.
  const touch = board.stage.device === "touch";
  const picks = touch ? board.aim : tool?.many || tool?.ready ? tool.picks : null;
  const ready = tool && picks && (tool.next ? picks.at.length > 0 : tool.event(picks));
  const walk = forecast?.event;
  const facts = forecast ? forecastView(board, forecast) : [];
  return html`<div class="mb-prompt-text">
      <strong>${title(board)}</strong>
      <div class="mb-facts">${facts.length ? facts : html`<span class="mb-quiet">${tool ? t(`pick.${tool.kind}`) : ""}</span>`}</div>
    </div>
    ${
      tool
        ? html`<div class="mb-buttons">
            ${tool.many || ready ? button(t(tool.gear ? "use" : "confirm"), () => picks && board.confirm(picks), { icon: Check, look: "main", disabled: !ready }) : nothing}
            ${button(t("cancel"), () => board.cancel(), { look: "quiet" })}
          </div>`
        : touch && walk
          ? button(t("confirm"), () => board.send(walk), { icon: Check, look: "main" })
          : nothing
    }`;
}

/** @param {Board} board */
function title({ adviser, tool, forecast, picture, selected }) {
  const event = forecast?.event;
  const move = adviser.move(event);
  if (move && selected) return `${picture.name(selected)}: ${picture.say(move.note)}`;
  if (event?.type === "drop") {
    const place = event.zone ? picture.zoneName(event.zone) : picture.t("in_no_melee");
    return `${picture.name(event.actor)} → ${event.target ? picture.name(event.target) : place}`;
  }
  if (!tool) return "";
  return tool.gear ? tool.name : [picture.t(`tool.${tool.kind}`), tool.name].filter(Boolean).join(": ");
}

/**
 * @param {Board} board
 * @param {Forecast} forecast
 */
function forecastView(board, { event, provokes, roll, targets, warnings, edges, exposures, refusal, way }) {
  const { picture } = board;
  const { t } = picture;
  /** @param {string} mark */
  const marked = (mark) => (targets ?? []).filter((id) => markOf(board, id) === mark);
  const [chosen, others, allies] = ["target", "caught", "ally"].map(marked);
  const walks = ["engage", "go", "leave", "drop"].includes(event?.type ?? "");
  return [
    refusal && tag(Ban, picture.say(refusal), "danger"),
    way && tag(Route, way.moves.map((move) => picture.say(move.note)).join(" → ")),
    way?.notes[0] && html`<span>${picture.say(way.notes[0])}</span>`,
    provokes?.length && tag(Zap, t("provokes", { names: picture.names(provokes) }), "danger"),
    walks && provokes?.length === 0 && tag(Check, t("provokes_nobody"), "good"),
    roll && tag(Dices, t("needs_roll"), "warning"),
    chosen.length && tag(Crosshair, t("on_targets", { names: picture.names(chosen) })),
    others.length && tag(Crosshair, t("catches", { names: picture.names(others) }), "danger"),
    allies.length && tag(TriangleAlert, t("catches_allies", { names: picture.names(allies) }), "warning"),
    ...(edges ?? []).map((note) => tag(Swords, picture.say(note), "good")),
    ...(warnings ?? []).map((note) => tag(TriangleAlert, picture.say(note), "warning")),
    ...(exposures ?? []).map(({ name, creatures }) =>
      tag(Sparkles, `${name}: ${picture.names(creatures)}`, "magic"),
    ),
  ].filter(Boolean);
}

/**
 * @param {Board} board
 * @param {Refusing} refusing
 */
function refusal(board, { event, terms, refusal: { reason, hints }, forceable }) {
  const { picture } = board;
  return html`<div class="mb-prompt-text">
      <strong>${tag(Ban, picture.say(reason), "danger")}</strong>
      <div class="mb-facts">${hints.map((hint) => html`<span>${picture.say(hint)}</span>`)}</div>
    </div>
    <div class="mb-buttons">
      ${forceable ? button(picture.t("allow"), () => board.send(event, { ...terms, force: true })) : nothing}
      ${button(picture.t("dismiss"), () => board.cancel(), { look: "main", first: true })}
    </div>`;
}

/**
 * @param {Board} board
 * @param {Asking} asking
 */
function question(board, asking) {
  const { picture } = board;
  const { ask } = asking;
  const forms = {
    roll: rollForm,
    option: optionForm,
    attacks: choiceForm,
    aim: choiceForm,
    pick: choiceForm,
    height: heightForm,
    confirm: confirmForm,
  };
  return html`<div class="mb-prompt-text">
      <strong>${picture.say(ask.prompt)}</strong>
      <div class="mb-facts mb-quiet">${ask.why?.map((note) => html`<span>${picture.say(note)}</span>`)}</div>
    </div>
    ${forms[ask.asks](board, asking)}`;
}

/** @param {Board} board */
const cancel = (board) => button(board.picture.t("cancel"), () => board.cancel(), { look: "quiet" });

/** @param {Board} board */
function rollForm(board) {
  const { t } = board.picture;
  const { host } = board;
  /** @param {SubmitEvent} event */
  const typed = (event) => {
    event.preventDefault();
    event.stopPropagation();
    board.answer(Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("roll")));
  };
  return html`<form class="mb-buttons" @submit=${typed}>
    ${host.roll ? button(t("roll"), async () => board.answer(await host.roll?.()), { icon: Dices, look: "main", first: true }) : nothing}
    <label class="mb-inline">${t(host.roll ? "or_type_roll" : "type_roll")}
      <input class="mb-input" name="roll" type="number" min=${DIE.min} max=${DIE.max} required inputmode="numeric" data-first>
    </label>
    <button class="mb-button">${t("confirm")}</button>
    ${cancel(board)}
  </form>`;
}

/** @param {Board} board */
const optionForm = (board) =>
  html`<div class="mb-buttons">
    ${ACTIONS.map((option) => button(board.picture.t(`trait.${option}`), () => board.answer(option), { first: true }))}
    ${cancel(board)}
  </div>`;

/**
 * @param {Board} board
 * @param {Asking} asking
 */
const heightForm = (board, { ask }) =>
  html`<div class="mb-buttons">
    ${ask.choices?.map(({ id, label }) => label && button(board.picture.say(label), () => board.answer(/** @type {Answers["height"]} */ (id)), { first: true }))}
    ${cancel(board)}
  </div>`;

/** @param {Board} board */
const confirmForm = (board) =>
  html`<div class="mb-buttons">
    ${button(board.picture.t("go_ahead"), () => board.answer(true), { icon: Check, look: "main", first: true })}
    ${cancel(board)}
  </div>`;

/**
 * @param {Board} board
 * @param {Asking} asking
 */
function choiceForm(board, asking) {
  const { t } = board.picture;
  const { ask, chosen } = asking;
  const attacks = ask.asks === "attacks";
  const [some, none] = attacks
    ? ["attack_and_go", "no_attack"]
    : ["confirm", ask.asks === "pick" ? "nobody" : "confirm"];
  const label = chosen.length ? some : none;
  return html`<div class="mb-choices">${ask.choices?.map((choice) => choiceView(board, asking, choice))}</div>
    <div class="mb-buttons">
      ${button(t(label), () => board.answer(chosen), { icon: Check, look: "main", disabled: ask.asks === "aim" && !chosen.length })}
      ${cancel(board)}
    </div>`;
}

/**
 * @param {Board} board
 * @param {Asking} asking
 * @param {Choice} choice
 */
function choiceView(board, asking, { id, creatures = [], allies = [], zone, label }) {
  const { picture } = board;
  const on = asking.chosen.includes(id);
  const members = creatures.length || zone || !picture.faces.has(id) ? creatures : [id];
  const placed = zone && (!members.length || asking.ask.choices?.some((other) => other.zone !== zone));
  return html`<button type="button" class="mb-choice" aria-pressed=${on} data-first @click=${() => board.flip(id)}>
    <span class="mb-tick">${on ? icon(Check) : nothing}</span>
    ${label ? picture.say(label) : nothing}
    ${placed ? html`<strong>${picture.zoneName(zone)}</strong>` : nothing}
    ${members.map(
      (member) =>
        html`<span class="mb-inline">${portrait(picture.face(member))}${picture.name(member)}
          ${allies.includes(member) ? tag(TriangleAlert, picture.t("mark.ally"), "warning") : nothing}</span>`,
    )}
  </button>`;
}
