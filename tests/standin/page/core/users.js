import { Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { query, receivers } from "./socket.js";
import { Collection } from "./utils.js";

class UserTargets extends Set {
  get ids() {
    return [...this].map((token) => token.id);
  }
}

export class User extends Document {
  static documentName = "User";
  static defaults = { role: 1, character: null, color: "#ff9829" };
  active = false;
  targets = new UserTargets();

  prepareData() {
    super.prepareData();
    this.character = game.actors.get(this._source.character) ?? null;
  }
  get isGM() {
    return this.role >= CONST.USER_ROLES.ASSISTANT;
  }
  get isSelf() {
    return this === game.user;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  can(permission) {
    return this.isGM || ["QUERY_USER", "TEMPLATE_CREATE", "REGION_CREATE"].includes(permission);
  }
  hasPermission(permission) {
    return this.can(permission);
  }
  query(name, data, options) {
    return query(this, name, data, options);
  }
}

export class Users extends Collection {
  get activeGM() {
    const online = this.filter((user) => user.active && user.isGM);
    return online.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }
}

receivers.presence = ({ userId, active }) => {
  const user = game.users.get(userId);
  user.active = active;
  if (!user.isSelf) Hooks.callAll("userConnected", user, active);
};

receivers.targets = ({ userId, ids }) => {
  const user = game.users.get(userId);
  if (user.isSelf) return;
  for (const token of canvas.tokens.placeables) token._markTarget(user, ids.includes(token.id));
};
