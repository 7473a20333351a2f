import { Document } from "../core/document.js";
import { isDnd6, isV14 } from "../core/probe.js";
import { getProperty, setProperty } from "../core/utils.js";

const TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const INCAPACITATING = ["paralyzed", "petrified", "stunned", "unconscious", "sleeping"];
const CONDITIONS =
  "blinded charmed concentrating coverHalf coverThreeQuarters coverTotal dead deafened dodging encumbered exceedingCarryingCapacity exhaustion falling flying frightened grappled heavilyEncumbered hiding incapacitated invisible paralyzed poisoned prone restrained surprised".split(
    " ",
  );

export const statusEffects = [...CONDITIONS, ...INCAPACITATING].map((id) => ({
  id,
  name: id[0].toUpperCase() + id.slice(1),
  statuses: INCAPACITATING.includes(id) ? ["incapacitated"] : [],
}));

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static defaults = {
    name: "",
    type: "base",
    changes: [],
    statuses: [],
    disabled: false,
    transfer: true,
    origin: null,
    duration: {},
    system: {},
  };

  prepareData() {
    super.prepareData();
    this.statuses = new Set(this.statuses);
    if (isDnd6()) {
      for (const change of this.changes)
        change.key = change.key.replace(/movement\.(walk|burrow|climb|fly|swim)$/, "movement.speeds.$1");
    }
    if (!isV14()) return;
    this.changes = this.changes.map(({ mode, ...change }) => ({ type: TYPES[mode], ...change }));
    this.system.changes = this.changes;
  }

  _refresh() {
    this.parent._refresh();
  }
  get target() {
    return this.parent.documentName === "Item" && this.transfer ? this.parent.actor : this.parent;
  }
  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  get isSuppressed() {
    return Boolean(this.parent.areEffectsSuppressed || (isV14() && this.duration.expired));
  }

  /** Effects applied from a concentration spell go when the concentration does. */
  _afterOperation(action) {
    if (action !== "delete" || !game.user.isActiveGM) return;
    const unlinked = game.scenes.contents.flatMap((scene) => scene.tokens.map((token) => token.actor));
    for (const actor of new Set([...game.actors, ...unlinked])) {
      for (const effect of actor?.effects.filter((other) => other.flags.dnd5e?.dependentOn === this.uuid) ??
        [])
        effect.delete();
    }
  }
}

const COMBINE = {
  multiply: (current, value) => `(${current}) * (${value})`,
  add: (current, value) => `${current} + (${value})`,
  downgrade: (current, value) => `min(${current}, ${value})`,
  upgrade: (current, value) => `max(${current}, ${value})`,
  override: (_, value) => value,
};

/** DAE's custom change. A value that starts with an operator changes each speed, and any other sets them all. */
function changeAllSpeeds(actor, value) {
  const { movement } = actor.system.attributes;
  const speeds = movement.speeds ?? movement;
  for (const kind of ["walk", "burrow", "climb", "fly", "swim"].filter((each) => speeds[each]))
    speeds[kind] = /^[-+*/]/.test(value) ? `(${speeds[kind]}) ${value}` : value;
}

/** Apply the changes to speeds, senses and condition immunities. They edit formulas, which are evaluated later. */
export function applyChanges(actor) {
  const typeOf = (change) => change.type ?? TYPES[change.mode];
  const priority = (change) => change.priority ?? TYPES.indexOf(typeOf(change)) * 10;
  const changes = actor.appliedEffects
    .flatMap((effect) => effect.changes)
    .sort((a, b) => priority(a) - priority(b));
  for (const change of changes) {
    const key = change.key.replace(/senses\.(\w+(?:vision|sight|sense))$/, "senses.ranges.$1");
    if (!/^system\.(attributes\.(movement|senses\.ranges)|traits\.ci\.value)/.test(key)) continue;
    const current = getProperty(actor, key);
    if (key.endsWith("movement.all")) changeAllSpeeds(actor, change.value);
    else if (current instanceof Set) current.add(change.value);
    else if (key.endsWith("hover")) setProperty(actor, key, ["true", "1"].includes(change.value));
    else if (typeOf(change) in COMBINE)
      setProperty(actor, key, COMBINE[typeOf(change)](current || 0, change.value || 0));
  }
}
