/**
 * The zones proposed for one level of a scene, as the GM changes them. Nothing is stored until they are confirmed.
 *
 * What the GM has done is a draft: landmarks, the shapes made by merging and splitting, and ticks. After each
 * change the service draws all the rooms again from the draft, and undoing is going back to the draft before.
 */
import declared from "#web/declared.json";
import { t } from "../../foundry/words.js";
import { holds, makeRooms, nameRooms, regionOf } from "../../settings/rooms.js";
import { OUTSIDE } from "../../settings/zone-map.js";
import { zonesOf } from "../../settings/zones.js";
import { compact, pick } from "../../table/compact.js";
import { pinsOn, tokensOn } from "../../table/features.js";
import { askApart, groundOf } from "../../writer/surveyor.js";

/**
 * @import { Malformed, Rooms } from "#wire"
 * @import { Landmark, Offer } from "../../settings/rooms.js"
 *
 * @typedef {object} Draft
 * @property {Landmark[]} landmarks
 * @property {Pick<Offer, "shape" | "levels">[]} settled
 * @property {{at: number[], ticked: boolean}[]} ticks Each is for the room that holds its point. The last counts.
 */

export class Proposal {
  /** @type {Offer[]} */
  rooms = [];
  /** Why the last thing asked came to nothing, in words. */
  trouble = "";
  /** Whether that was the service's being away. */
  unanswered = false;
  /** @type {Draft} */
  #draft;
  /** @type {{draft: Draft, rooms: Offer[]}[]} */
  #earlier = [];
  #searched = false;

  /**
   * @param {Scene} scene
   * @param {string} [level] In Foundry 14.
   */
  constructor(scene, level) {
    this.scene = scene;
    this.level = level;
    this.#draft = { landmarks: pinsOn(scene, level).slice(0, declared.max_zones), settled: [], ticks: [] };
  }

  get ticked() {
    return this.rooms.filter((room) => room.ticked);
  }

  /** Those that exist already. */
  get zones() {
    const { scene, level } = this;
    return zonesOf(scene).filter(({ levels }) => !levels || !level || levels.includes(level));
  }

  /** How many more zones the scene can have, besides the ground outside. */
  get spare() {
    return declared.max_zones - 1 - zonesOf(this.scene).filter(({ id }) => id !== OUTSIDE).length;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  async search() {
    const reply = await this.#become({});
    if (reply && !this.ticked.length) this.trouble = t(reply.zoned ? "rooms.all_zoned" : "rooms.none");
  }

  /**
   * Adds a landmark, or puts one in place of another.
   * @param {Landmark} landmark
   * @param {Landmark} [old]
   */
  async mark(landmark, old) {
    const { landmarks, ticks } = this.#draft;
    const here = this.rooms.find((room) => holds(room, landmark.at));
    const reply = await this.#become({
      landmarks: [...landmarks.filter((each) => each !== old), landmark],
      ticks: ticks.filter(({ at }) => !here || !holds(here, at)),
    });
    if (!reply || this.rooms.some(({ marks }) => marks.includes(landmark))) return;
    this.undo();
    this.trouble = t("rooms.no_ground");
  }

  /** @param {Landmark[]} gone */
  unmark(gone) {
    return this.#become({ landmarks: this.#draft.landmarks.filter((each) => !gone.includes(each)) });
  }

  /**
   * A name belongs to a landmark, so a room that has none is given one.
   * @param {Offer} room
   * @param {string} name
   */
  rename(room, name) {
    if (!room.marks.length) {
      room.marks.push({ at: room.middle, name });
      this.#draft = { ...this.#draft, landmarks: [...this.#draft.landmarks, ...room.marks] };
    }
    for (const landmark of room.marks) landmark.name = name;
  }

  /** @param {Offer} room */
  tick(room) {
    room.ticked = !room.ticked;
    this.#draft = { ...this.#draft, ticks: [...this.#draft.ticks, { at: room.middle, ticked: room.ticked }] };
  }

  /**
   * The whole keeps the name of the first, if that has one.
   * @param {Offer} room
   * @param {Offer} other
   */
  async merge(room, other) {
    const whole = await this.#redraw([room, other]);
    const named = room.marks.some(({ name }) => name.trim()) || !other.marks.length;
    if (whole?.length) await this.#settle(whole, (named ? other : room).marks);
  }

  /**
   * @param {Offer} room
   * @param {number[]} cut The two ends of a line.
   */
  async split(room, cut) {
    const parts = await this.#redraw([room], cut);
    if (parts && parts.length < 2) this.trouble = t("rooms.not_split", { name: room.name });
    else if (parts) await this.#settle(parts, []);
  }

  undo() {
    const earlier = this.#earlier.pop();
    if (earlier) [this.#draft, this.rooms] = [earlier.draft, earlier.rooms];
    this.trouble = "";
  }

  confirm() {
    nameRooms(this.scene, this.rooms);
    return makeRooms(this.scene, this.ticked);
  }

  /**
   * @param {Offer[]} rooms
   * @param {number[]} [cut]
   */
  async #redraw(rooms, cut) {
    return (await this.#ask({ redraw: asZones(rooms), ...compact({ cut }), grid: this.scene.grid.size }))
      ?.rooms;
  }

  /**
   * @param {Rooms["rooms"]} drawn
   * @param {Landmark[]} gone
   */
  #settle(drawn, gone) {
    const { landmarks, settled, ticks } = this.#draft;
    return this.#become({
      landmarks: landmarks.filter((each) => !gone.includes(each)),
      settled: [...settled, ...drawn],
      ticks: ticks.filter(({ at }) => !drawn.some((room) => holds(room, at))),
    });
  }

  /**
   * Takes a change to the draft, if the service can draw it.
   * @param {Partial<Draft>} change
   */
  async #become(change) {
    const [{ scene, level }, draft] = [this, { ...this.#draft, ...change }];
    const reply = await this.#ask({
      ...groundOf(scene),
      ...compact({
        level,
        zones: this.zones.map((zone) => pick(zone, "id", "shape", "bottom", "top", "levels")),
        tokens: tokensOn(scene, level),
        landmarks: draft.landmarks.map(({ at, name }) => ({ at, name: name.trim() })),
        settled: asZones(draft.settled),
        suggest: !this.#searched,
      }),
    });
    if (!reply) return null;
    if (this.#searched) this.#earlier.push({ draft: this.#draft, rooms: this.rooms });
    const landmarks = [...draft.landmarks, ...reply.suggested.map((at) => ({ at, name: "" }))];
    [this.#draft, this.#searched] = [{ ...draft, landmarks }, true];
    this.rooms = reply.rooms.map((room) => ({
      ...room,
      marks: room.landmarks.map((index) => landmarks[index]),
      // One that the GM once made a zone, and then removed, is not ticked again.
      ticked:
        draft.ticks.findLast(({ at }) => holds(room, at))?.ticked ?? (room.likely && !regionOf(scene, room)),
    }));
    nameRooms(scene, this.rooms);
    return reply;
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

/** @param {Draft["settled"]} rooms */
const asZones = (rooms) => rooms.map(({ shape, levels }, index) => ({ id: String(index), shape, levels }));
