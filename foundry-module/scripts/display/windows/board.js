/** The board in a window. Questions, refusals and results come as they do anywhere in Foundry. */
import { html } from "lit-html";
import { createBoard } from "#web/board/index.js";
import { namedIn } from "#web/board/picture.js";
import { act } from "../../actions/act.js";
import { advise, preview } from "../../actions/requests.js";
import { useAimed } from "../../actions/use.js";
import { t } from "../../foundry/words.js";
import { creaturesOf, isLair, owns } from "../../table/creatures.js";
import { itemSummary } from "../../table/items.js";
import { viewOf } from "../../table/saved.js";
import { status } from "../../writer/election.js";
import { currentFight, FIGHT_CHANGES } from "../fights.js";
import { notice } from "../parts.js";
import { LitWindow } from "./window.js";
import { ZonesWindow } from "./zones.js";

/**
 * @import { Face, Host } from "#web/board/index.js"
 * @import { View } from "#wire"
 */

const NO_PORTRAIT = /mystery-man\.svg$|\.(webm|mp4|m4v|ogv)$/;

export class BoardWindow extends LitWindow {
  static DEFAULT_OPTIONS = {
    id: "mischia-board",
    window: { title: "MISCHIA.controls.board", icon: "fa-solid fa-chess-board" },
    position: { width: 1040, height: 700, top: 60, left: 60 },
  };

  follows = [...FIGHT_CHANGES, "renderCombatTracker", "createItem", "updateItem", "deleteItem"];

  /** @type {{combat: Combat, board: ReturnType<typeof createBoard>} | null} */
  #shown = null;

  template() {
    const combat = currentFight();
    return combat && viewOf(combat)
      ? html`<div class="mischia-stage"></div>`
      : notice("plain", t("controls.waiting"));
  }

  async _onRender() {
    const combat = currentFight();
    const view = combat && viewOf(combat);
    const stage = /** @type {HTMLElement | null} */ (this.element.querySelector(".mischia-stage"));
    if (!view || !stage || combat !== this.#shown?.combat) this.#takeDown();
    if (!view || !stage) return;
    this.#shown ??= { combat, board: createBoard(stage, hostOf(combat)) };
    this.#shown.board.show({
      role: game.user.isGM ? "gm" : "player",
      language: game.i18n.lang,
      theme: document.body.classList.contains("theme-light") ? "light" : "dark",
      paused: status() !== "ok",
      view,
      creatures: facesOf(combat, view),
    });
  }

  /** @param {boolean} open */
  toggled(open) {
    if (!open) this.#takeDown();
  }

  #takeDown() {
    this.#shown?.board.destroy();
    this.#shown = null;
  }
}

/**
 * Only those whom the view names. Players are not told of a bystander until it is in a melee.
 * @param {Combat} combat
 * @param {View} view
 * @returns {Face[]}
 */
function facesOf(combat, view) {
  const creatures = creaturesOf(combat);
  return namedIn(view)
    .flatMap((id) => creatures.get(id) ?? [])
    .map((creature) => {
      const { id, name, side, camp, hidden, token, actor, combatant } = creature;
      return {
        ...{ id, name, side, camp, hidden },
        image: [token?.texture.src, actor?.img].find((path) => path && !NO_PORTRAIT.test(path)),
        statuses: [...new Set([...(actor?.statuses ?? []), ...(combatant?.isDefeated ? ["dead"] : [])])],
        initiative: combatant?.initiative,
        lair: isLair(creature),
        mine: owns(game.user, creature),
      };
    });
}

/**
 * What an actor can use, by an id of our own. A `cast` activity stands for the copy of its spell.
 * @param {Actor | null | undefined} actor
 */
function gearOf(actor) {
  const items = actor?.items.filter((item) => !item.flags.dnd5e?.cachedFor) ?? [];
  return items.flatMap((item) => {
    const usable = item.system.activities?.filter((activity) => activity.canUse) ?? [];
    return usable.map((activity) => ({
      id: `${item.id}.${activity.id}`,
      name: usable.length > 1 ? `${item.name}: ${activity.name}` : item.name,
      activity,
    }));
  });
}

/**
 * @param {Combat} combat
 * @returns {Host}
 */
function hostOf(combat) {
  /** @param {string} id */
  const actorOf = (id) => creaturesOf(combat).get(id)?.actor;
  return {
    send: (event, terms) => act(combat, event, terms).then(() => null),
    preview: (event, answers) => preview(combat, event, answers),
    advise: (query) => advise(combat, query),
    items: (id) =>
      gearOf(actorOf(id)).map(({ activity, ...gear }) => ({
        ...gear,
        dnd5e: itemSummary(activity, { text: false }),
      })),
    use(id, gear, aim) {
      const activity = gearOf(actorOf(id)).find((each) => each.id === gear.id)?.activity;
      return activity && useAimed(combat, id, activity, aim);
    },
    step(direction) {
      if (direction < 0) return combat.previousTurn();
      return combat.started ? combat.nextTurn() : combat.startCombat();
    },
    async setStatus(id, status, active, { source = "" } = {}) {
      const effect = await actorOf(id)?.toggleStatusEffect(status, { active });
      const origin = actorOf(source)?.uuid;
      if (origin && typeof effect === "object") await effect.update({ origin });
    },
    edit: (kind, id) => (kind === "zone" ? ZonesWindow.open() : actorOf(id)?.sheet?.render({ force: true })),
  };
}
