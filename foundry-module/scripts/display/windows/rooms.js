/** "Find rooms": the GM unticks, merges, splits and renames what the service found, then confirms it. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { Check, Combine, Plug, ScanSearch, Scissors, Undo2, X } from "lucide";
import { safely } from "../../foundry/notices.js";
import { label, t } from "../../foundry/words.js";
import { NAME_LENGTH } from "../../settings/drawing.js";
import { connection, settingsAreNewer } from "../../settings/options.js";
import { readMap } from "../../settings/zone-map.js";
import { button, notice } from "../parts.js";
import { colourOf, Overlay } from "../rooms/overlay.js";
import { Proposal } from "../rooms/proposal.js";
import { ConnectionWindow } from "./connection.js";
import { LitWindow } from "./window.js";

/** @import { Offer } from "../../settings/rooms.js" */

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
  #busy = false;

  /** Another scene or level has other rooms. */
  #leave = () => {
    this.toggled(false);
    this.close();
  };

  /**
   * Escape puts down a tool, before Foundry can close the window with all its changes.
   * @param {KeyboardEvent} event
   */
  #escape = (event) => {
    if (event.key !== "Escape" || !this.#tool) return;
    event.stopPropagation();
    this.#choose(this.#chosen);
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
    const proposal = new Proposal(canvas.scene);
    this.#proposal = proposal;
    this.#overlay = new Overlay({
      wantsLine: () => this.#tool === "split",
      line: (cut) => this.#finish((_, room) => proposal.split(room, cut)),
      room: (room) => this.#pointAt(room),
    });
    this.#work(() => proposal.search());
  }

  /**
   * One thing at a time.
   * @param {() => unknown} work
   */
  async #work(work) {
    if (this.#busy) return;
    this.#busy = true;
    this.#choose(null);
    await safely(work);
    this.#busy = false;
    this.#changed();
  }

  #changed() {
    if (this.#proposal) this.#overlay?.show(this.#proposal.rooms, this.#proposal.zones);
    return this.render();
  }

  /**
   * @param {Offer | null} room
   * @param {"merge" | "split" | null} [tool]
   */
  #choose(room, tool = null) {
    [this.#chosen, this.#tool] = [room, tool];
    this.#overlay?.choose(room);
    return this.render();
  }

  /** @param {(proposal: Proposal, room: Offer) => unknown} change */
  #finish(change) {
    const [proposal, room] = [this.#proposal, this.#chosen];
    if (proposal && room) this.#work(() => change(proposal, room));
  }

  /** @param {Offer} room */
  async #pointAt(room) {
    if (this.#tool === "merge") return this.#merge(room);
    await this.#choose(room);
    const name = this.element.querySelector("[aria-current=true] [type=text]");
    if (!(name instanceof HTMLInputElement)) return;
    name.focus();
    name.select();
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
    return html`<fieldset class="mischia-rooms" ?disabled=${this.#busy}>
      ${this.#guidance(proposal)}
      <ul class="mischia-list">${repeat(
        rooms,
        ({ shape }) => shape,
        (room) => this.#row(room),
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
  #guidance({ trouble, unanswered }) {
    if (this.#busy) return notice("plain", t("rooms.working"));
    if (this.#tool) {
      const cancel = button(X, t("rooms.cancel"), () => this.#choose(this.#chosen), { bare: true });
      return notice("good", t(`rooms.how_to_${this.#tool}`, { name: this.#chosen?.name ?? "" }), cancel);
    }
    if (!unanswered) return notice(trouble ? "bad" : "plain", trouble || t("rooms.how"));
    const connect = button(Plug, t("connection.label"), () => ConnectionWindow.open());
    return notice("bad", connection().key ? trouble : t("connection.none"), connect);
  }

  /** @param {Offer} room */
  #row(room) {
    const { name, ticked, likely, large } = room;
    const tick = () => {
      room.ticked = !room.ticked;
      this.#changed();
    };
    /** @param {{target: HTMLInputElement}} event */
    const rename = ({ target }) => {
      room.name = target.value.trim() || name;
    };
    /** @param {Offer | null} shown */
    const hover = (shown) => this.#tool || this.#overlay?.choose(shown);
    const doubt = ticked ? large && "large" : !likely && "unlikely";
    return html`<li class="mischia-row" aria-label=${name} aria-current=${room === this.#chosen}
      style="--mischia-room: ${colourOf(room)}"
      @pointerenter=${() => hover(room)} @pointerleave=${() => hover(this.#chosen)}>
      <input type="checkbox" aria-label=${t("rooms.ticked")} .checked=${live(ticked)}
        @change=${tick}>
      <input type="text" aria-label=${t("zones.name")} maxlength=${NAME_LENGTH} .value=${live(name)}
        @input=${rename} @change=${() => this.#changed()}>
      ${doubt ? html`<small data-doubt=${doubt} title=${t(`rooms.${doubt}_hint`)}>${label(`rooms.${doubt}`)}</small>` : nothing}
      ${button(Combine, t("rooms.merge"), () => this.#merge(room), { bare: true })}
      ${button(Scissors, t("rooms.split"), () => this.#choose(room, "split"), { bare: true })}
    </li>`;
  }
}
