/** What tests may see and steer. Foundry has no such global, so a module must never touch it. */
export const standin = {
  switches: {},
  errors: [],
  warnings: [],
  notifications: [],
  turnEvents: [],
  d20s: [],
  clipboard: null,
  pending: 0,

  /** Count `promise` as work in progress, which the driver's `settle` waits for. */
  async busy(promise) {
    this.pending++;
    try {
      return await promise;
    } finally {
      this.pending--;
    }
  },

  /** A document by uuid, or a token of the viewed scene or an actor by name. */
  find(name) {
    const found = name.includes(".") && fromUuidSync(name);
    return found || (canvas.scene?.tokens.getName(name) ?? game.actors.getName(name) ?? this.missing(name));
  },
  actor(name) {
    const found = this.find(name);
    return found.actor ?? found;
  },
  item(owner, name) {
    return (
      this.actor(owner).items.find((item) => [item.name, item.identifier].includes(name)) ??
      this.missing(name)
    );
  },
  missing(name) {
    throw new Error(`${game.user.name} sees nothing called "${name}"`);
  },
};

export const isV14 = () => standin.switches.foundry >= 14;
export const isDnd6 = () => standin.switches.dnd5e >= 6;
