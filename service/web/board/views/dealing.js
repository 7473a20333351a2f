/**
 * The form that rolls an item's dice, and changes hit points.
 * @import { Board } from "../board.js"
 * @import { Check, Dealing, Kind, Row } from "../dealing.js"
 */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { Crown, Dices, Heart, Shield, TriangleAlert } from "lucide";
import { DAMAGE_TYPES, signed } from "../../words.js";
import { figures } from "../figures.js";
import { toggled } from "../tools.js";
import { healthText } from "./health.js";
import { button, option, portrait, tag, valueIn } from "./parts.js";
import { DEFENCES } from "./stats.js";

/**
 * @param {Board} board
 * @param {Dealing} dealing
 */
export function dealingView(board, dealing) {
  const { picture } = board;
  const { t } = picture;
  const { blow, rows, fault, apart } = dealing;
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    board.dealt(
      dealing,
      dealing.deal(/** @type {Kind} */ (/** @type {HTMLButtonElement} */ (event.submitter).value)),
    );
  };
  return keyed(
    dealing,
    html`<form class="mb-panel mb-dealing" aria-label=${t("change_hp")} @submit=${submit}>
      <div><h2>${blow.item.name}</h2><p class="mb-quiet">${figures(t, blow.item)}</p></div>
      ${apart ? nothing : html`<div class="mb-amounts">${dealing.types.map((_, at) => partView(board, dealing, at))}</div>`}
      <div role="alert" ?hidden=${!fault}>${fault ? tag(TriangleAlert, picture.say(fault), "danger") : nothing}</div>
      ${buttonsView(board, dealing)}
      <div class="mb-rows">
        ${apart ? rows.map((row, at) => dartView(board, dealing, row, at)) : blow.targets.map((id) => targetView(board, dealing, id))}
      </div>
      ${moreView(board, dealing)}
    </form>`,
  );
}

/**
 * A number or dice.
 * @param {Dealing} dealing
 * @param {Row} row
 * @param {number} at Which of its amounts.
 * @param {string} label
 */
function amountInput(dealing, row, at, label) {
  /** @param {Event} event */
  const write = (event) => {
    row.amounts[at] = valueIn(event);
    /** @type {HTMLInputElement} */ (event.target).form
      ?.querySelector("[name=amount]")
      ?.toggleAttribute("required", !dealing.filled.length);
  };
  const first = row === dealing.rows[0] && !at;
  return html`<input class="mb-input" name="amount" inputmode="numeric" maxlength="200" autocomplete="off"
    aria-label=${label} placeholder=${dealing.blow.formulas?.[at]?.text ?? "0"} ?required=${live(first && !dealing.filled.length)}
    .value=${live(row.amounts[at])} @input=${write}>`;
}

/**
 * @param {Board} board
 * @param {Dealing} dealing
 * @param {number} at
 */
function partView(board, dealing, at) {
  const { t } = board.picture;
  const { types, rows, kinds } = dealing;
  /** @param {Event} event */
  const choose = (event) => {
    types[at] = valueIn(event);
    board.draw();
  };
  return html`${amountInput(dealing, rows[0], at, at ? t("further_amount") : t("amount"))}
    ${
      kinds.includes("damage")
        ? html`<select class="mb-input" aria-label=${t("damage_type")} @change=${choose}>
            ${["", ...DAMAGE_TYPES].map((type) => option(type, t(type ? `page.damage.${type}` : "no_type"), type === types[at]))}
          </select>`
        : html`<span></span>`
    }`;
}

/**
 * @param {Board} board
 * @param {Kind} kind
 * @param {{main?: boolean, disabled?: boolean}} [more]
 */
const kindButton = ({ picture }, kind, { main, disabled } = {}) =>
  html`<button class="mb-button" data-look=${main ? "main" : "plain"} value=${kind}
    ?disabled=${disabled || picture.scene.paused}>${picture.t(`deal.${kind}`)}</button>`;

/**
 * @param {Board} board
 * @param {Dealing} dealing
 */
function buttonsView(board, dealing) {
  const { t, scene } = board.picture;
  const nobody = dealing.rows.every(({ targets }) => !targets.length);
  const missed = () => board.dealt(dealing, dealing.deal("damage", []));
  return html`<div class="mb-buttons">
    ${dealing.kinds.map((kind, at) => kindButton(board, kind, { main: !at, disabled: nobody }))}
    ${dealing.rollable ? button(t("roll_it"), () => board.play(dealing.roll(), dealing), { icon: Dices, disabled: scene.paused }) : nothing}
    ${
      dealing.blow.deals === "damage" && (dealing.attacks || nobody)
        ? button(t("missed"), missed, { look: "quiet", first: true })
        : button(t("cancel"), () => board.cancel(), { look: "quiet" })
    }
  </div>`;
}

/**
 * @param {Board} board
 * @param {string} label
 * @param {boolean} checked
 * @param {() => unknown} flip
 * @param {boolean} [disabled]
 */
const box = (board, label, checked, flip, disabled) =>
  html`<input type="checkbox" aria-label=${label} .checked=${live(checked)} ?disabled=${disabled}
    @change=${() => {
      flip();
      board.draw();
    }}>`;

/**
 * What the roll is made against, and what came of it.
 * @param {Board} board
 * @param {Dealing} dealing
 * @param {string} id
 * @param {Check | undefined} check
 */
function factsView({ picture }, dealing, id, check) {
  const { t } = picture;
  const { health, tally } = picture.face(id);
  const { item, saves = {} } = dealing.blow;
  const { bonus = 0, advantage, disadvantage } = dealing.against(id) ?? {};
  const save = Object.hasOwn(saves, id) && `${t(`ability.${item.save}`)} ${signed(saves[id])}`;
  const armour = !item.save && health?.ac !== undefined && t("ac", { ac: health.ac + bonus });
  const defences = dealing.kinds.includes("damage")
    ? DEFENCES.filter((list) => dealing.types.some((type) => tally?.[list]?.includes(type)))
    : [];
  const tone = ["miss", "saved"].includes(check?.result ?? "") ? "good" : "danger";
  return html`<span class="mb-facts mb-quiet">
    ${healthText(picture, health) ? tag(Heart, healthText(picture, health)) : nothing}
    ${save || armour ? tag(Shield, String(save || armour)) : nothing}
    ${dealing.attacks && advantage !== disadvantage ? html`<span>${t(advantage ? "edge.advantage" : "edge.disadvantage")}</span>` : nothing}
    ${defences.map((list) => tag(TriangleAlert, t(`defence.${list}`), "warning"))}
    ${check ? tag(Dices, t(`result.${check.result}`, { total: check.total ?? 0 }), tone) : nothing}
  </span>`;
}

/**
 * One of those who share a roll.
 * @param {Board} board
 * @param {Dealing} dealing
 * @param {string} id
 */
function targetView(board, dealing, id) {
  const { picture } = board;
  const { blow, rows } = dealing;
  const [row] = rows;
  const face = picture.face(id);
  const struck = row.targets.includes(id);
  const strike = () => (row.targets = toggled(row.targets, id).slice(blow.one ? -1 : 0));
  const halve = () => (row.halved = toggled(row.halved, id));
  const check = row.checks.find(({ target }) => target === id);
  return html`<div class="mb-struck" ?data-spared=${!struck}>
      <label class="mb-inline">${blow.targets.length > 1 || !struck ? box(board, face.name, struck, strike) : nothing}${portrait(face)}
        <span class="mb-row-text"><span>${face.name}</span>${factsView(board, dealing, id, check)}</span>
      </label>
      ${
        dealing.kinds.includes("damage")
          ? html`<label class="mb-inline">
              ${box(board, `${face.name}: ${picture.t("half")}`, row.halved.includes(id), halve, !struck)}${picture.t("half")}
            </label>`
          : nothing
      }
    </div>
    ${blow.item.save && struck && !row.halved.includes(id) ? resistButton(board, dealing, id) : nothing}`;
}

/**
 * One that is about to fail its save may have a legendary resistance left.
 * @param {Board} board
 * @param {Dealing} dealing
 * @param {string} id
 */
function resistButton(board, { blow, rows: [row] }, id) {
  const count = board.picture.usesLeft(id, "resistance");
  const resist = () => {
    if (blow.halves) row.halved = toggled(row.halved, id);
    else row.targets = toggled(row.targets, id);
    board.play({ do: "spend", actor: id, counter: "resistance" });
  };
  return count
    ? button(board.picture.t("resist", { name: board.picture.name(id), count }), resist, { icon: Crown })
    : nothing;
}

/**
 * A dart or an attack, with its own target and amounts. One that is left blank has missed.
 * @param {Board} board
 * @param {Dealing} dealing
 * @param {Row} row
 * @param {number} index
 */
function dartView(board, dealing, row, index) {
  const { picture } = board;
  const { t } = picture;
  const [target] = row.targets;
  const number = index + 1;
  /** @param {Event} event */
  const aim = (event) => {
    Object.assign(row, { targets: [valueIn(event)], checks: [] });
    board.draw();
  };
  return html`<div class="mb-dart">
    ${row.amounts.map((_, at) => amountInput(dealing, row, at, t("dart_amount", { number })))}
    <select class="mb-input" aria-label=${t("dart_target", { number })} @change=${aim}>
      ${target ? nothing : option("", t("choose"), true)}
      ${dealing.blow.targets.map((id) => option(id, picture.name(id), id === target))}
    </select>
    ${target ? factsView(board, dealing, target, row.checks[0]) : nothing}
  </div>`;
}

/**
 * What is seldom needed.
 * @param {Board} board
 * @param {Dealing} dealing
 */
function moreView(board, dealing) {
  const { t } = board.picture;
  const { blow, rows, attacks, apart } = dealing;
  if (blow.deals && !attacks) return nothing;
  const [row] = rows;
  /** @param {Event} event */
  const favour = (event) => (dealing.edge = valueIn(event));
  /** @type {(label: string, checked: boolean, flip: () => unknown) => unknown} */
  const choice = (label, checked, flip) =>
    html`<label class="mb-inline">${box(board, label, checked, flip)}${label}</label>`;
  return html`<details class="mb-more">
    <summary>${t(blow.deals ? "more_attack" : "more_hp")}</summary>
    ${
      typeof blow.item.to_hit === "number"
        ? html`<select class="mb-input" aria-label=${t("edge")} @change=${favour}>
            ${["", "advantage", "disadvantage", "neither"].map((edge) => option(edge, t(`edge.${edge || "ruled"}`), edge === dealing.edge))}
          </select>`
        : nothing
    }
    ${apart ? nothing : choice(t("critical_hit"), row.critical, () => (row.critical = !row.critical))}
    ${choice(t("knock_out"), dealing.knockOut, () => (dealing.knockOut = !dealing.knockOut))}
    ${blow.deals ? nothing : html`<div class="mb-buttons">${kindButton(board, "raise")}${kindButton(board, "lower")}</div>`}
  </details>`;
}
