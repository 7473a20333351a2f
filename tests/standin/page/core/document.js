/** The base of all documents: stored source, prepared fields, and requests to the server. */
import { operate } from "./operations.js";
import { isV14, standin } from "./probe.js";
import { Collection, deepClone, expandObject, getProperty, mergeObject } from "./utils.js";

export const getDocumentClass = (name) => CONFIG[name].documentClass;

export function collectionOf(type, parent) {
  if (!parent) return game.collections.get(type);
  const field = parent.constructor.embedded[type];
  if (!field) throw new Error(`${type} is not a valid embedded Document within ${parent.documentName}`);
  return parent[field];
}

export const compendium = new Map();

function locate(uuid, relative) {
  if (!uuid) return null;
  const parts = uuid.split(".");
  if (!parts[0]) return descend(relative, parts.slice(1));
  const root =
    parts[0] === "Compendium"
      ? compendium.get(parts.splice(0, 5).join("."))
      : collectionOf(parts.shift())?.get(parts.shift());
  return descend(root, parts);
}

function descend(root, parts) {
  let at = root;
  while (at && parts.length) {
    const [type, id] = parts.splice(0, 2);
    if (type === "Activity") at = at.system.activities.get(id);
    else at = type === "Actor" ? at.actor : collectionOf(type, at).get(id);
  }
  return at ?? null;
}

export const fromUuid = async (uuid, { relative } = {}) => locate(uuid, relative);

/** Of a compendium document this gives only the index entry. */
export function fromUuidSync(uuid, { relative } = {}) {
  const found = locate(uuid, relative);
  return found?.pack ? { _id: found.id, name: found.name, type: found.type, uuid } : found;
}

function checkScope(scope) {
  if (["core", "world", "dnd5e"].includes(scope) || game.modules.get(scope)?.active) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document {
  static embedded = {};
  static defaults = {};

  constructor(data = {}, { parent = null, pack = null, prepare = true } = {}) {
    Object.defineProperties(this, { parent: { value: parent }, pack: { value: pack } });
    this._source = mergeObject(
      { _id: null, flags: {}, ...deepClone(this.constructor.defaults) },
      deepClone(data),
    );
    for (const [type, field] of Object.entries(this.constructor.embedded)) {
      const children = (this._source[field] ?? []).map(
        (child) => new (getDocumentClass(type))(child, { parent: this, prepare: false }),
      );
      this[field] = new Collection(children.map((child) => [child.id, child]));
      delete this._source[field];
    }
    if (prepare) this.prepareData();
  }

  // biome-ignore-start lint/complexity/noThisInStatic: `this` is the subclass that was called
  static get implementation() {
    return getDocumentClass(this.documentName);
  }
  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }
  static createDocuments(data, options) {
    return operate("create", this.documentName, data, options);
  }
  static updateDocuments(changes, options) {
    return operate("update", this.documentName, changes, options);
  }
  static deleteDocuments(ids, options) {
    return operate("delete", this.documentName, ids, options);
  }
  // biome-ignore-end lint/complexity/noThisInStatic: see above

  get id() {
    return this._source._id;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get isEmbedded() {
    return Boolean(this.parent);
  }
  get uuid() {
    const owner = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [owner, this.documentName, this.id].filter(Boolean).join(".");
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  /** The document whose `ownership` decides who may change this one. */
  get _authority() {
    return this.parent?._authority ?? this;
  }

  testUserPermission(user, level) {
    const ownership = this._authority?.ownership ?? {};
    return (
      user.isGM ||
      (ownership[user.id] ?? ownership.default ?? 0) >= (CONST.DOCUMENT_OWNERSHIP_LEVELS[level] ?? level)
    );
  }

  prepareData() {
    Object.assign(this, deepClone(this._source));
    for (const field of Object.values(this.constructor.embedded)) {
      for (const child of this[field]) child.prepareData();
    }
  }

  /** Prepare again whatever depends on this document. */
  _refresh() {
    this.prepareData();
  }

  toObject() {
    const data = deepClone(this._source);
    for (const field of Object.values(this.constructor.embedded))
      data[field] = this[field].map((child) => child.toObject());
    return data;
  }
  toJSON() {
    return this.toObject();
  }

  clone(changes = {}, { keepId = false } = {}) {
    const data = mergeObject(this.toObject(), changes);
    return new this.constructor({ ...data, _id: keepId ? this.id : null }, { parent: this.parent });
  }

  updateSource(changes) {
    mergeObject(this._source, deepClone(changes), { performDeletions: true });
    this.prepareData();
  }

  async update(changes, options) {
    const context = { ...options, parent: this.parent };
    return (
      await operate("update", this.documentName, [{ ...expandObject(changes), _id: this.id }], context)
    )[0];
  }
  async delete(options) {
    return (await operate("delete", this.documentName, [this.id], { ...options, parent: this.parent }))[0];
  }

  getEmbeddedCollection(type) {
    return collectionOf(type, this);
  }
  getEmbeddedDocument(type, id) {
    return collectionOf(type, this).get(id);
  }
  createEmbeddedDocuments(type, data, options) {
    return operate("create", type, data, { ...options, parent: this });
  }
  updateEmbeddedDocuments(type, changes, options) {
    return operate("update", type, changes, { ...options, parent: this });
  }
  deleteEmbeddedDocuments(type, ids, options) {
    return operate("delete", type, ids, { ...options, parent: this });
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags, `${scope}.${key}`);
  }
  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key}`]: value });
  }
  async unsetFlag(scope, key) {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key}`.replace(/[^.]+$/, "-=$&")]: null }, { _unset: true });
  }

  /** Called on the acting client for each update; `false` drops it. */
  _preUpdate(changes, options) {
    if (isV14() && !options._unset && /"(-=|==)[^"]*":/.test(JSON.stringify(changes))) {
      standin.warnings.push("The -= and == key prefixes are deprecated in Foundry 14");
    }
  }
}
