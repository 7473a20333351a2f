/** The rooms found on the level in view, as the GM changes them. Nothing is stored until they are confirmed. */
import declared from "#web/declared.json";
import { t } from "../../foundry/words.js";
import { makeRooms, offer } from "../../settings/rooms.js";
import { OUTSIDE } from "../../settings/zone-map.js";
import { zonesOf } from "../../settings/zones.js";
import { compact, pick } from "../../table/compact.js";
import { askApart, groundOf } from "../../writer/surveyor.js";
import { isOnThisLevel } from "../canvas/sheet.js";

/**
 * @import { Malformed, Rooms } from "#wire"
 * @import { Offer } from "../../settings/rooms.js"
 */

export class Proposal {
  /** @type {Offer[]} */
  rooms = [];
  /** Why the last thing asked came to nothing, in words. */
  trouble = "";
  /** Whether that was the service's being away. */
  unanswered = false;
  /** @type {Offer[][]} The rooms as they were before each merge, split or search. */
  #earlier = [];

  /** @param {Scene} scene The one in view. */
  constructor(scene) {
    this.scene = scene;
  }

  get ticked() {
    return this.rooms.filter((room) => room.ticked);
  }

  get zones() {
    return zonesOf(this.scene).filter(isOnThisLevel);
  }

  /** How many more zones the scene can have, besides the ground outside. */
  get spare() {
    return declared.max_zones - 1 - zonesOf(this.scene).filter(({ id }) => id !== OUTSIDE).length;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  async search() {
    const [{ scene }, level] = [this, canvas.level?.id];
    if (!scene.walls.size) {
      [this.trouble, this.unanswered] = [t("rooms.no_walls"), false];
      return;
    }
    const zones = this.zones.map((zone) => pick(zone, "id", "shape", "bottom", "top", "levels"));
    const reply = await this.#ask({ ...groundOf(scene), ...compact({ zones, level }) });
    if (!reply) return;
    this.#become(offer(scene, reply.rooms));
    if (!this.ticked.length) this.trouble = t(reply.zoned ? "rooms.all_zoned" : "rooms.none");
  }

  /**
   * The whole keeps the name of the first.
   * @param {Offer} room
   * @param {Offer} other
   */
  async merge(room, other) {
    const whole = await this.#redraw([room, other]);
    if (whole?.length) this.#replace([room, other], whole);
  }

  /**
   * @param {Offer} room
   * @param {number[]} cut The two ends of a line.
   */
  async split(room, cut) {
    const parts = await this.#redraw([room], cut);
    if (parts && parts.length < 2) this.trouble = t("rooms.not_split", { name: room.name });
    else if (parts) this.#replace([room], parts);
  }

  undo() {
    this.rooms = this.#earlier.pop() ?? this.rooms;
    this.trouble = "";
  }

  confirm() {
    return makeRooms(this.scene, this.ticked);
  }

  /**
   * @param {Offer[]} rooms
   * @param {number[]} [cut]
   */
  async #redraw(rooms, cut) {
    const redraw = rooms.map(({ shape, levels }, index) => ({ id: String(index), shape, levels }));
    return (await this.#ask({ redraw, ...compact({ cut }), grid: this.scene.grid.size }))?.rooms;
  }

  /**
   * @param {Offer[]} old
   * @param {Rooms["rooms"]} drawn
   */
  #replace(old, [first, ...others]) {
    const fresh = [{ ...first, name: old[0].name }, ...offer(this.scene, others, this.rooms)];
    const ticked = fresh.map((room) => ({ ...room, ticked: true }));
    this.#become(this.rooms.flatMap((room) => (room === old[0] ? ticked : old.includes(room) ? [] : room)));
  }

  /** @param {Offer[]} rooms */
  #become(rooms) {
    if (this.rooms.length) this.#earlier.push(this.rooms);
    this.rooms = rooms;
  }

  /** @param {object} fields */
  async #ask(fields) {
    /** @type {Rooms | Pick<Malformed, "kind" | "message"> | null} */
    const reply = await askApart("rooms", fields);
    this.trouble = "";
    this.unanswered = !reply;
    if (reply?.kind === "rooms") return reply;
    this.trouble = reply ? t("rooms.refused", { cause: reply.message }) : t("rooms.away");
    return null;
  }
}
