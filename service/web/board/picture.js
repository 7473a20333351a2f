/**
 * A scene, indexed and worded for drawing.
 * @import { Allowance, EffectView, Note, ZoneView } from "#wire"
 * @import { Entry, Face, Scene } from "./index.js"
 */
import { STATUSES, say, term, translator } from "../words.js";

/**
 * Whether an effect that is no zone is drawn where this creature is.
 * @param {EffectView} effect
 * @param {string} id
 */
export const standsIn = (effect, id) =>
  effect.patch ? effect.creatures.includes(id) : effect.owner === id && !isWall(effect);

/** @param {EffectView} effect */
export const isWall = (effect) => effect.traits.includes("wall");

/** @param {Scene["view"]} view */
export const namedIn = ({ order, melees, zones }) => [
  ...new Set([order, ...melees, ...zones.map((zone) => zone.creatures)].flat()),
];

export class Picture {
  /** @param {Scene} scene */
  constructor(scene) {
    const { view } = scene;
    this.scene = scene;
    this.view = view;
    this.gm = scene.role === "gm";
    this.t = translator(scene.language, "board");
    this.faces = new Map(scene.creatures.map((face) => [face.id, face]));
    this.zones = new Map(view.zones.map((zone) => [zone.id, zone]));
    /** @type {EffectView[]} */
    this.effects = "effects" in view ? view.effects : [];
    /** @type {Map<string, Allowance>} */
    this.allowances = new Map("allowances" in view ? view.allowances.map((one) => [one.creature, one]) : []);
    this.adjustments = new Map(view.adjustments.map((one) => [one.creature, one]));
    /** @type {Map<string, ZoneView>} */
    this.zoneOf = new Map(view.zones.flatMap((zone) => zone.creatures.map((id) => [id, zone])));
    /** @type {Map<string, string[]>} */
    this.meleeOf = new Map(view.melees.flatMap((melee) => melee.map((id) => [id, melee])));
    // A view that an earlier release saved has none of these.
    this.aloft = new Set(view.aloft);
    this.away = new Set(view.away);
    this.carried = new Map(view.carried?.map((one) => [one.creature, one]));
    this.guards = view.guards ?? [];
    this.offers = "offers" in view && !scene.paused ? view.offers : [];
    /** Those whom the service names: no other is drawn, whatever faces the host gave. */
    this.everyone = namedIn(view);
  }

  /**
   * @param {string} id
   * @returns {Face}
   */
  face(id) {
    return this.faces.get(id) ?? { id, name: this.t("someone"), side: "", camp: "other" };
  }

  /**
   * @param {string} id
   * @param {string} counter
   */
  usesLeft(id, counter) {
    const { counters = [], spent = {} } = this.face(id).tally ?? {};
    const most = counters.find((each) => each.id === counter)?.most ?? 0;
    return Math.max(0, most - (Object.hasOwn(spent, counter) ? spent[counter] : 0));
  }

  /** @param {string} id */
  name(id) {
    return this.face(id).name;
  }

  /**
   * @param {string[]} ids
   * @param {Pick<Entry, "creatures">} [former] The names of those who may have gone.
   */
  names(ids, { creatures = {} } = {}) {
    return ids
      .map((id) => (!this.faces.has(id) && Object.hasOwn(creatures, id) ? creatures[id] : this.name(id)))
      .join(", ");
  }

  /** @param {string} id */
  zoneName(id) {
    return this.zones.get(id)?.name || this.term(id);
  }

  /** @param {string[]} ids */
  zoneNames(ids) {
    return ids.map((id) => this.zoneName(id)).join(", ");
  }

  /**
   * The walls that spells have laid across a zone's links. A view that an earlier release saved has none.
   * @param {string} zone
   */
  wallsAt(zone) {
    return this.effects.filter((effect) => effect.across?.includes(zone));
  }

  /**
   * Those who guard the link between two zones, from either side.
   * @param {[string, string]} link
   */
  guardsOf(link) {
    const at = (/** @type {string} */ id) => this.groundOf(this.zoneOf.get(id)?.id ?? "");
    return this.guards.filter(
      ({ creature, zone }) => link.includes(zone ?? "") && link.includes(at(creature)),
    );
  }

  /**
   * The zone of the map under a zone, which a spell may have made.
   * @param {string} zone
   */
  groundOf(zone) {
    return this.effects.find((effect) => effect.id === zone)?.base ?? zone;
  }

  /**
   * @param {ZoneView} from
   * @param {string} zone
   */
  screened({ id, screened, sees }, zone) {
    return zone !== id && Boolean(sees ? !sees.includes(zone) : screened?.includes(zone));
  }

  /** @param {string} word */
  term(word) {
    return term(word, this.scene.language);
  }

  /** @param {string} status */
  status(status) {
    return STATUSES.includes(status) ? this.t(`status.${status}`) : status;
  }

  /**
   * @param {Note} note
   * @param {Pick<Entry, "creatures" | "zones">} [former] The names of those who may have gone.
   */
  say(note, { creatures = {}, zones = {} } = {}) {
    const { status } = note.values ?? {};
    const values = typeof status === "string" ? { ...note.values, status: this.status(status) } : note.values;
    return say({ ...note, values }, this.scene.language, {
      creature: (id) => this.names([id], { creatures }),
      zone: (id) => (!this.zones.has(id) && Object.hasOwn(zones, id) ? zones[id] : this.zoneName(id)),
    });
  }

  /**
   * The step that Undo or Redo would take, if there is one.
   * @param {"undo" | "redo"} way
   * @returns {import("./index.js").Undoable | null | undefined}
   */
  nextTo(way) {
    return (this.scene.history ?? /** @type {import("#wire").GmView} */ (this.view))[way];
  }

  /** What Undo and Redo have taken since the last action, oldest first. */
  get retraced() {
    return (this.scene.retraced ?? []).map(({ way, step }) =>
      this.t(way === "undo" ? "undone" : "redone", { step: this.say(step.label, step) }),
    );
  }

  /**
   * How a creature stands, beyond its place: "on Horse", "aloft".
   * @param {string} id
   */
  stance(id) {
    const carried = this.carried.get(id);
    return [
      ...(carried ? [this.t(`carried.${carried.how}`, { name: this.name(carried.by) })] : []),
      ...(this.aloft.has(id) ? [this.t("aloft")] : []),
    ];
  }

  /**
   * "guards the way to Hall", for each way that it guards.
   * @param {string} id
   */
  guarding(id) {
    return this.guards
      .filter(({ creature }) => creature === id)
      .map(({ zone }) => (zone ? this.t("guards_to", { name: this.zoneName(zone) }) : this.t("guards")));
  }

  /** @param {string} id */
  mayAct(id) {
    return !this.scene.paused && (this.gm || Boolean(this.face(id).mine));
  }

  /** @param {string} id */
  dead(id) {
    return Boolean(this.face(id).statuses?.includes("dead"));
  }

  /**
   * These creatures by melee, and those who stand alone. A melee across a link has only its members among them.
   * @param {string[]} ids
   */
  groups(ids) {
    const melees = new Set(ids.map((id) => this.meleeOf.get(id)).filter((melee) => melee !== undefined));
    const parts = [...melees].map((melee) => melee.filter((id) => ids.includes(id)));
    return { melees: parts, alone: ids.filter((id) => !this.meleeOf.has(id)) };
  }
}
