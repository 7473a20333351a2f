/**
 * An offer of opportunity attacks, as its owners and the GMs see it. Taking one also starts the attack.
 * @import { Offer } from "../writer/opportunity.js"
 * @import { Creature } from "../table/creatures.js"
 */
import { html, nothing } from "lit-html";
import { hearGM } from "../foundry/channel.js";
import { neighbours } from "../foundry/neighbours.js";
import { on, safely } from "../foundry/notices.js";
import { Prompt } from "../foundry/prompt.js";
import { t } from "../foundry/words.js";
import { creaturesOf, owns, playsHere } from "../table/creatures.js";
import { namesIn, wording } from "../table/names.js";
import { WRITER_CHANGED } from "../writer/election.js";
import { call } from "../writer/rpc.js";
import { choose, face } from "./choice-prompt.js";
import { ownAim, setTargets } from "./targets.js";
import { useAimed } from "./use.js";

export const OFFERS_CHANGED = "mischia.offersChanged";

const MOST_WEAPONS = 3;

/** Escape shuts all of Foundry's windows at once, and must not decline an attack unseen. */
class OfferPrompt extends Prompt {
  /** @param {{closeKey?: boolean}} [options] */
  async close(options) {
    return options?.closeKey ? this : super.close(options);
  }
}

/** @type {Map<string, {offer: Offer, prompt: Prompt}>} */
const shown = new Map();

/** @type {((item: Item) => unknown)[]} What makes a weapon the likelier one, most telling first. */
const PREFERENCES = [
  (item) => item.system.equipped,
  (item) => item.system.identifier !== "unarmed-strike",
  (item) => !item.system.properties?.has("thr"),
];

/**
 * The melee attacks that a creature would most likely make.
 * @param {Creature | undefined} creature
 */
function likelyAttacks(creature) {
  const isMelee = (/** @type {Activity} */ each) =>
    each.type === "attack" && each.canUse && each.attack?.type?.value !== "ranged";
  let attacks = (creature?.actor?.items.filter((item) => item.type === "weapon") ?? [])
    .filter((item) => item.system.attackType !== "ranged")
    .flatMap((item) => item.system.activities?.find(isMelee) ?? []);
  for (const prefers of PREFERENCES) {
    const preferred = attacks.filter(({ item }) => prefers(item));
    if (preferred.length) attacks = preferred;
  }
  return attacks.slice(0, MOST_WEAPONS);
}

/**
 * The attackers that this user may answer for.
 * @param {Offer} offer
 */
function attackersIn({ combat, open, seen }) {
  const fight = game.combats.get(combat);
  const creatures = fight && creaturesOf(fight);
  return open
    .flatMap((id) => creatures?.get(id) ?? [])
    .filter((creature) => game.user.isGM || (seen.includes(creature.id) && owns(game.user, creature)));
}

/**
 * @param {Offer} offer
 * @param {Creature} attacker
 */
const decline = ({ id }, attacker) => call("attack", { id, attacker: attacker.id, takes: false });

/**
 * @param {Combat} combat
 * @param {Offer} offer
 * @param {Creature} attacker
 * @param {Activity} [attack]
 */
async function take(combat, offer, attacker, attack) {
  const at = await victimOf(combat, offer.against[attacker.id]);
  if (!at || !(await call("attack", { id: offer.id, attacker: attacker.id, takes: true }))) return;
  setTargets(combat, at);
  if (attack) await useAimed(combat, attacker.id, attack, { at });
  // Only now, or the other module would take this attack for a second reaction.
  for (const each of neighbours) if (attacker.actor) await each.markReaction?.(attacker.actor);
}

/**
 * Of several movers, the one that the user is targeting or then chooses.
 * @param {Combat} combat
 * @param {string[]} movers
 */
function victimOf(combat, movers) {
  const pointed = ownAim().filter((id) => movers.includes(id));
  if (movers.length < 2 || pointed.length === 1) return pointed.length ? pointed : movers;
  const choices = movers.map((id) => ({ id, creatures: [id] }));
  const prompt = { code: "ask_target", values: { most: 1 } };
  return choose(combat, { asks: "aim", prompt, choices }, t("play.opportunity"));
}

/**
 * One answer for all the attackers that this user plays, each with its likeliest weapon.
 * @param {Combat} combat
 * @param {Offer} offer
 */
function forAll(combat, offer) {
  const attackers = attackersIn(offer).filter(playsHere);
  if (attackers.length < 2) return nothing;
  const takeAll = async () => {
    for (const attacker of attackers) await take(combat, offer, attacker, likelyAttacks(attacker)[0]);
  };
  return html`<div class="mischia-answers">
    <button type="button" data-answer="take-all" @click=${() => safely(takeAll)}>${t("play.attack_all")}</button>
    <button type="button" data-answer="decline-all" @click=${() => attackers.map((each) => decline(offer, each))}>${t("play.decline_all")}</button>
  </div>`;
}

/**
 * @param {Combat} combat
 * @param {Offer} offer
 */
function content(combat, offer) {
  const row = (/** @type {Creature} */ attacker) => {
    const button = (/** @type {Activity | undefined} */ attack) => html`
      <button type="button" data-answer="take" @click=${() => safely(() => take(combat, offer, attacker, attack))}>
        ${attack ? t("play.attack_with", { weapon: attack.item.name }) : t("play.attack")}
      </button>`;
    const attacks = likelyAttacks(attacker);
    return html`${face(attacker)}
      <div class="mischia-answers" data-attacker=${attacker.id}>
        ${attacks.length ? attacks.map(button) : button(undefined)}
        <button type="button" data-answer="decline" @click=${() => decline(offer, attacker)}>${t("play.decline")}</button>
      </div>`;
  };
  return html`<p>${wording(namesIn(combat)).note(offer.prompt)}</p>${forAll(combat, offer)}${attackersIn(offer).map(row)}`;
}

/** @param {string} id */
function hide(id) {
  const prompt = shown.get(id)?.prompt;
  shown.delete(id);
  prompt?.close();
  Hooks.callAll(OFFERS_CHANGED);
}

/** @param {Offer} offer */
function show(offer) {
  const [combat, open] = [game.combats.get(offer.combat), shown.get(offer.id)];
  if (!combat || !attackersIn(offer).length) return hide(offer.id);
  if (open) return Object.assign(open, { offer }).prompt.render();
  // Closing the window declines, but a GM leaves the players who are here to answer for themselves.
  const closed = () => {
    if (!shown.delete(offer.id)) return;
    Hooks.callAll(OFFERS_CHANGED);
    for (const attacker of attackersIn(entry.offer).filter(playsHere)) decline(offer, attacker);
  };
  /** @type {{offer: Offer, prompt: Prompt}} */
  const entry = {
    offer,
    prompt: new OfferPrompt(t("play.opportunity"), () => content(combat, entry.offer), closed),
  };
  shown.set(offer.id, entry);
  Hooks.callAll(OFFERS_CHANGED);
}

/**
 * Whether this user is being shown attacks that a move waits for.
 * @param {Combat} combat
 */
export const showsOffer = (combat) => [...shown.values()].some(({ offer }) => offer.combat === combat.id);

export async function showOffers() {
  hearGM("offer", (offer) => safely(() => show(offer)));
  on(WRITER_CHANGED, () => [...shown.keys()].forEach(hide));
  if (!game.user.isActiveGM) ((await call("offers", {})) ?? []).forEach(show);
}
