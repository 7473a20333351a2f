/** The part of `foundry.utils` that is modelled. */

const isPlain = (value) => value?.constructor === Object;

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepClone(inner)]));
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));
export const getProperty = (object, path) => path.split(".").reduce((at, key) => at?.[key], object);
export const hasProperty = (object, path) => getProperty(object, path) !== undefined;
export const isEmpty = (value) => !(value?.size ?? Object.keys(value ?? {}).length);
export const objectsEqual = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
export const isNewerVersion = (a, b) => String(a).localeCompare(String(b), "en", { numeric: true }) > 0;
export const getRoute = (path) => `/${path.replace(/^\//, "")}`;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let at = object;
  for (const key of keys) {
    at[key] ??= {};
    at = at[key];
  }
  at[last] = value;
}

/** Dotted keys become nested objects at every depth: a uuid used as a key in a flag falls apart. */
export function expandObject(object) {
  if (!isPlain(object)) return object;
  const expanded = {};
  for (const [key, value] of Object.entries(object)) setProperty(expanded, key, expandObject(value));
  return expanded;
}

export function mergeObject(original, other = {}, { inplace = true, performDeletions = false } = {}) {
  const merged = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (performDeletions && key.startsWith("-=")) delete merged[key.slice(2)];
    else if (performDeletions && key.startsWith("==")) merged[key.slice(2)] = value;
    else if (isPlain(value))
      merged[key] = mergeObject(isPlain(merged[key]) ? merged[key] : {}, value, { performDeletions });
    else merged[key] = value;
  }
  return merged;
}

export function diffObject(original, other) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (!objectsEqual(value, original[key])) diff[key] = value;
  }
  return diff;
}

export function randomID(length = 16) {
  const signs = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  return Array.from({ length }, () => signs[Math.floor(Math.random() * signs.length)]).join("");
}

export function debounce(callback, delay) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(callback, delay, ...args);
  };
}

/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  getName(name) {
    return this.find((entry) => entry.name === name);
  }
  toJSON() {
    return this.contents;
  }
}
for (const method of ["find", "filter", "map", "reduce", "some", "every", "forEach"]) {
  Collection.prototype[method] = function (...args) {
    return this.contents[method](...args);
  };
}
