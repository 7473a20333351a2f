/** "Find zones": the GM adds landmarks to what the service found, merges, splits and unticks, then confirms. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { Check, Combine, MapPinOff, Plug, ScanSearch, Scissors, Undo2, X } from "lucide";
import pLimit from "p-limit";
import { safely } from "../../foundry/notices.js";
import { label, t } from "../../foundry/words.js";
import { NAME_LENGTH } from "../../settings/drawing.js";
import { connection, settingsAreNewer } from "../../settings/options.js";
import { nameRooms } from "../../settings/rooms.js";
import { readMap } from "../../settings/zone-map.js";
import { button, notice } from "../parts.js";
import { colourOf, Overlay } from "../rooms/overlay.js";
import { Proposal } from "../rooms/proposal.js";
import { ConnectionWindow } from "./connection.js";
import { LitWindow } from "./window.js";

/** @import { Landmark, Offer } from "../../settings/rooms.js" */

const WIDTH = 380;

/**
 * Looks for rooms in the scene in view. A proposal that is open already is kept.
 * @param {() => unknown} showZones Shows the zones once they are made, or why the scene can have none.
 */
export function findRooms(showZones) {
  const editable = canvas.scene && typeof readMap(canvas.scene) !== "string" && !settingsAreNewer();
  const overSidebar = { left: window.innerWidth - WIDTH - 10 };
  return editable ? RoomsWindow.open({ showZones, position: overSidebar }) : showZones();
}

class RoomsWindow extends LitWindow {
  static DEFAULT_OPTIONS = {
    id: "mischia-rooms",
    window: { title: "MISCHIA.rooms.title", icon: "fa-solid fa-door-open" },
    position: { width: WIDTH, top: 60 },
  };

  /** @type {Proposal | null} */
  #proposal = null;
  /** @type {Overlay | null} */
  #overlay = null;
  /** @type {Offer | null} The room last pointed at. */
  #chosen = null;
  /** @type {"merge" | "split" | null} What is being done to it. */
  #tool = null;
  /** @type {Landmark | null} The one whose name is being typed. */
  #naming = null;
  #inTurn = pLimit(1);
  #pending = 0;

  /** Another scene or level has other rooms. */
  #leave = () => {
    this.toggled(false);
    this.close();
  };

  /**
   * Escape puts down a tool or a landmark, before Foundry can close the window with all its changes.
   * @param {KeyboardEvent} event
   */
  #escape = (event) => {
    if (event.key !== "Escape" || !(this.#tool || this.#naming)) return;
    event.stopPropagation();
    this.#choose(null);
  };

  /** @param {boolean} open */
  toggled(open) {
    Hooks.off("canvasTearDown", this.#leave);
    window.removeEventListener("keydown", this.#escape, true);
    this.#overlay?.destroy();
    this.#overlay = null;
    if (!open || !canvas.scene) return;
    Hooks.on("canvasTearDown", this.#leave);
    window.addEventListener("keydown", this.#escape, true);
    const proposal = new Proposal(canvas.scene, canvas.level?.id);
    this.#proposal = proposal;
    this.#overlay = new Overlay({
      tool: () => this.#tool,
      line: (cut) => this.#finish((_, room) => proposal.split(room, cut)),
      room: (room) => this.#merge(room),
      ground: (at) => {
        const landmark = { at, name: "" };
        this.#work(() => proposal.mark(landmark));
        return this.#name(landmark);
      },
      landmark: (old, at) => (at ? this.#work(() => proposal.mark({ ...old, at }, old)) : this.#name(old)),
    });
    this.#work(() => proposal.search());
  }

  /**
   * One thing at a time, so that no click on the map is lost while the last is being drawn.
   * @param {() => unknown} work
   */
  async #work(work) {
    this.#pending++;
    this.#choose(null);
    await this.#inTurn(() => safely(work));
    this.#pending--;
    if (!this.#pending && this.#proposal?.trouble) this.#naming = null;
    this.#changed();
  }

  #changed() {
    const proposal = this.#proposal;
    if (!proposal || !this.#overlay) return;
    nameRooms(proposal.scene, proposal.rooms);
    this.#overlay.show(proposal.rooms, proposal.zones);
    return this.render();
  }

  /**
   * @param {Offer | null} room
   * @param {"merge" | "split" | null} [tool]
   */
  #choose(room, tool = null) {
    [this.#chosen, this.#tool, this.#naming] = [room, tool, null];
    this.#overlay?.choose(room);
    return this.render();
  }

  /** @param {(proposal: Proposal, room: Offer) => unknown} change */
  #finish(change) {
    const [proposal, room] = [this.#proposal, this.#chosen];
    if (proposal && room) this.#work(() => change(proposal, room));
  }

  /**
   * The GM can type at once, while the service draws.
   * @param {Landmark} landmark
   */
  async #name(landmark) {
    this.#naming = landmark;
    await this.render();
    const field = this.element.querySelector("[name=landmark]");
    if (!(field instanceof HTMLInputElement)) return;
    field.focus();
    field.select();
  }

  /** @param {Offer} other */
  #merge(other) {
    if (this.#tool !== "merge") this.#choose(other, "merge");
    else if (other === this.#chosen) this.#choose(other);
    else this.#finish((proposal, room) => proposal.merge(room, other));
  }

  /** @param {Proposal} proposal */
  #confirm(proposal) {
    return this.#work(async () => {
      if (!(await proposal.confirm())) return;
      await this.close();
      await this.options.showZones();
    });
  }

  template() {
    const proposal = this.#proposal;
    if (!proposal) return nothing;
    const { rooms, ticked, spare } = proposal;
    const count = ticked.length;
    const tooMany = count > spare;
    const search = () => this.#work(() => proposal.search());
    const again = button(ScanSearch, t("rooms.again"), search, { bare: rooms.length > 0 });
    const undo = () => this.#work(() => proposal.undo());
    return html`<div class="mischia-guidance">${this.#guidance(proposal)}</div>
    <fieldset class="mischia-rooms" ?disabled=${this.#pending > 0}>
      <ul class="mischia-list">${repeat(
        rooms,
        ({ shape }) => shape,
        (room) => this.#row(proposal, room),
      )}</ul>
      ${tooMany ? notice("bad", t("rooms.too_many", { count: count - spare })) : nothing}
      ${
        rooms.length
          ? html`<div class="mischia-row">
              ${button(Check, t("rooms.confirm", { count }), () => this.#confirm(proposal), { disabled: !count || tooMany })}
              ${button(Undo2, t("rooms.undo"), undo, { bare: true, disabled: !proposal.canUndo })}${again}
            </div>`
          : again
      }
    </fieldset>`;
  }

  /** @param {Proposal} proposal */
  #guidance(proposal) {
    const { trouble, unanswered } = proposal;
    if (this.#naming) return this.#nameForm(proposal, this.#naming);
    if (this.#pending) return notice("plain", t("rooms.working"));
    if (this.#tool) {
      const cancel = button(X, t("rooms.cancel"), () => this.#choose(this.#chosen), { bare: true });
      return notice("good", t(`rooms.how_to_${this.#tool}`, { name: this.#chosen?.name ?? "" }), cancel);
    }
    if (!unanswered) return notice(trouble ? "bad" : "plain", trouble || t("rooms.how"));
    const connect = button(Plug, t("connection.label"), () => ConnectionWindow.open());
    return notice("bad", connection().key ? trouble : t("connection.none"), connect);
  }

  /**
   * @param {Proposal} proposal
   * @param {Landmark} landmark
   */
  #nameForm(proposal, landmark) {
    /** @param {{target: HTMLInputElement}} event */
    const type = ({ target }) => {
      landmark.name = target.value;
      this.#changed();
    };
    /** @param {SubmitEvent} event */
    const finish = (event) => {
      event.preventDefault();
      this.#choose(null);
    };
    const remove = () => this.#work(() => proposal.unmark([landmark]));
    return html`<form class="mischia-notice" data-mood="good" @submit=${finish}>
      <label>${t("rooms.what")}
        <input type="text" name="landmark" maxlength=${NAME_LENGTH} autocomplete="off"
          .value=${live(landmark.name)} @input=${type}></label>
      ${button(MapPinOff, t("rooms.unmark"), remove, { bare: true })}
    </form>`;
  }

  /**
   * @param {Proposal} proposal
   * @param {Offer} room
   */
  #row(proposal, room) {
    const { name, ticked, likely, large, marks } = room;
    const tick = () => {
      proposal.tick(room);
      this.#changed();
    };
    /** @param {{target: HTMLInputElement}} event */
    const rename = ({ target }) => {
      if (target.value.trim()) proposal.rename(room, target.value);
      this.#changed();
      target.value = room.name;
    };
    const unmark = () => this.#work(() => proposal.unmark(marks));
    /** @param {Offer | null} shown */
    const hover = (shown) => this.#tool || this.#overlay?.choose(shown);
    const doubt = ticked ? large && "large" : !likely && "unlikely";
    return html`<li class="mischia-row" aria-label=${name} aria-current=${room === this.#chosen || marks.some((each) => each === this.#naming)}
      style="--mischia-room: ${colourOf(room)}"
      @pointerenter=${() => hover(room)} @pointerleave=${() => hover(this.#chosen)}>
      <input type="checkbox" aria-label=${t("rooms.ticked")} .checked=${live(ticked)}
        @change=${tick}>
      <input type="text" aria-label=${t("zones.name")} maxlength=${NAME_LENGTH} .value=${name}
        @focus=${() => this.#naming && this.#choose(null)} @change=${rename}>
      ${doubt ? html`<small data-doubt=${doubt} title=${t(`rooms.${doubt}_hint`)}>${label(`rooms.${doubt}`)}</small>` : nothing}
      ${marks.length ? button(MapPinOff, t("rooms.unmark"), unmark, { bare: true }) : nothing}
      ${button(Combine, t("rooms.merge"), () => this.#merge(room), { bare: true })}
      ${button(Scissors, t("rooms.split"), () => this.#choose(room, "split"), { bare: true })}
    </li>`;
  }
}
