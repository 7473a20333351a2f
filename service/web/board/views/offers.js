/**
 * The buttons for what may follow from an event.
 * @import { GmReport, Note } from "#wire"
 * @import { Board } from "../board.js"
 * @import { Blow } from "../dealing.js"
 * @import { Entry } from "../index.js"
 */
import { html, nothing } from "lit-html";
import { Check, ChevronsRight, Clock, Crown, Dices, Heart, X } from "lucide";
import { signed } from "../../words.js";
import { blowsOf } from "../dealing.js";
import { figures } from "../figures.js";
import { followUp } from "../tools.js";
import { button, tag } from "./parts.js";

/** @typedef {GmReport["follow_ups"][number]} Offer */

/**
 * @param {Board} board
 * @param {Offer} offer
 */
const label = ({ picture }, offer) =>
  offer.type === "seize"
    ? picture.t(`offer.${offer.how}`, { actor: picture.name(offer.actor) })
    : picture.t(`offer.${offer.type}`);

/**
 * With only one creature to choose and nothing else to say, it takes one click.
 * @param {Board} board
 * @param {Offer} offer
 */
export function offerButton(board, offer) {
  const tool = followUp(board.picture, offer);
  const plain = tool.picks.at.length === 1 && !tool.takes.includes("zone");
  return button(label(board, offer), () => (plain ? board.send(offer) : board.take(tool)), {
    icon: ChevronsRight,
  });
}

/** @typedef {{label: string, used?: boolean, button: unknown}} Offered */

/**
 * A blow that deals something opens its form. Any other is rolled at once.
 * @param {Board} board
 * @param {Blow} blow
 * @returns {Offered[]}
 */
function blowOffer(board, blow) {
  const { t } = board.picture;
  const { item, deals, used, user: actor, targets } = blow;
  const label = `${item.name}: ${t(deals ? `deal.${deals}` : "roll_it")}`;
  if (board.dealing?.blow.key === blow.key) return [];
  if (deals) return [{ label, used, button: button(label, () => board.deal(blow), { icon: Heart }) }];
  const roll = () => board.play({ do: "roll_blow", actor, name: item.name ?? "", targets });
  return actor && (item.save || typeof item.to_hit === "number")
    ? [{ label, used, button: button(label, roll, { icon: Dices }) }]
    : [];
}

/**
 * The save that a note asks for: the service rolls it, or the GM says that the status ends.
 * @param {Board} board
 * @param {Note} note
 * @param {string[]} used
 * @returns {Offered[]}
 */
function saveOffer(board, { code, actor, values }, used) {
  const { picture, host } = board;
  const { t } = picture;
  if (!actor || !["concentration_save", "save_to_end"].includes(code)) return [];
  const { status = "concentrating", ability = "con", dc } = values ?? {};
  const { name, statuses, tally } = picture.face(actor);
  if (!statuses?.includes(String(status)) || !host.play) return [];
  const label =
    code === "save_to_end"
      ? t("shake_off", { name, status: picture.status(String(status)) })
      : [t("lose_concentration", { name }), tally?.concentrates_on].filter(Boolean).join(": ");
  const roll = () => board.play({ do: "roll_save", actor, ability, dc, status, asked: code });
  const buttons = html`<span class="mb-inline">
    ${button(label, () => host.setStatus?.(actor, String(status), false), { icon: X })}
    ${button(t("roll_save", { name }), roll, { icon: Dices, look: "bare" })}
  </span>`;
  return used.includes(`${code}:${actor}`) ? [] : [{ label, button: buttons }];
}

/**
 * What an entry of the log offers. Each is a button until it is used or lapses.
 * @param {Board} board
 * @param {Entry} entry
 * @returns {Offered[]}
 */
function offersOf(board, entry) {
  const { picture } = board;
  const { notes, follow_ups = [], used = [] } = entry;
  // The strip has those that the view offers, for just as long as they hold.
  const own = follow_ups.filter(
    (offer) =>
      offer.type !== "put_back" &&
      !offer.targets.every((id) => picture.dead(id)) &&
      !picture.offers.some((other) => JSON.stringify(other) === JSON.stringify(offer)),
  );
  const events = own.map((offer) => ({
    label: label(board, offer),
    used: used.includes(offer.type),
    button: offerButton(board, offer),
  }));
  const blows = blowsOf(entry).flatMap((blow) => blowOffer(board, blow));
  return picture.gm ? [...blows, ...notes.flatMap((note) => saveOffer(board, note, used)), ...events] : [];
}

/**
 * In another's turn, those who have legendary actions left.
 * @param {Board} board
 */
function legendaryReminders(board) {
  const { picture } = board;
  return picture.everyone.flatMap((id) => {
    const count = picture.usesLeft(id, "legendary");
    const label = picture.t("legendary_left", { name: picture.name(id), count });
    const due = count && picture.view.turn && picture.view.turn !== id && !picture.dead(id);
    return due ? [button(label, () => board.select(id), { icon: Crown, look: "quiet" })] : [];
  });
}

/**
 * The buttons for all that is still to do in this turn, the newest first.
 * @param {Board} board
 */
export function openOffers(board) {
  const { log = [], paused } = board.picture.scene;
  if (paused) return [];
  const offers = log.toReversed().flatMap((entry) => (entry.lapsed ? [] : offersOf(board, entry)));
  return [...offers.flatMap(({ used, button }) => (used ? [] : [button])), ...legendaryReminders(board)];
}

/**
 * What an entry had to roll, and what became of its offers.
 * @param {Board} board
 * @param {Entry} entry
 */
export function offersView(board, entry) {
  const { picture } = board;
  const { t } = picture;
  const rolls = (entry.blows ?? []).map(({ item, deals, saves = {} }) => {
    const bonuses = Object.entries(deals ? {} : saves).map(
      ([id, bonus]) => `${picture.names([id], entry)} ${signed(bonus)}`,
    );
    return [figures(t, item), ...bonuses].filter(Boolean).join(" · ");
  });
  const closed = offersOf(board, entry).filter(({ used }) => used || entry.lapsed);
  return html`${rolls.filter(Boolean).map((roll) => html`<p>${roll}</p>`)}
    ${
      closed.length
        ? html`<p class="mb-why mb-facts">
            ${closed.map(({ label, used }) => tag(used ? Check : Clock, t(used ? "offer_used" : "offer_lapsed", { name: label })))}
          </p>`
        : nothing
    }`;
}
