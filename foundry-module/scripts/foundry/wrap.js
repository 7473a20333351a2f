/**
 * Wrapping a method of a class, for the few things that no hook can wait for.
 * @import { Part } from "./startup.js"
 * @typedef {(self: any, original: (...args: any[]) => any, ...args: any[]) => unknown} Wrapper
 */
import { causeOf } from "./notices.js";
import { fail } from "./startup.js";

/**
 * Goes through libWrapper if that is active, since a method which it holds cannot be replaced.
 * @param {Part} part The one to name if this fails.
 * @param {string[]} keys Where the class is in `CONFIG`.
 * @param {string} method
 * @param {Wrapper} wrapper
 * @returns {boolean} Whether it was done.
 */
export function wrap(part, keys, method, wrapper) {
  const steps = keys.map((key) => (/^\w+$/.test(key) ? `.${key}` : `["${key}"]`));
  const path = `CONFIG${steps.join("")}.prototype.${method}`;
  try {
    const { prototype } = keys.reduce((at, key) => at[key], /** @type {Loose} */ (CONFIG));
    if (typeof prototype[method] !== "function") throw new Error("there is no such method");
    if (game.modules.get("lib-wrapper")?.active) register(path, wrapper);
    else replace(prototype, method, wrapper);
    return true;
  } catch (error) {
    fail(part, `${path}: ${causeOf(error)}`);
    return false;
  }
}

/**
 * @param {string} path
 * @param {Wrapper} wrapper
 */
function register(path, wrapper) {
  /** @this {unknown} */
  function wrapped(/** @type {() => unknown} */ original, /** @type {unknown[]} */ ...args) {
    return wrapper(this, original, ...args);
  }
  libWrapper.register("mischia", path, wrapped, "MIXED");
  // We do not call on when the rules refuse, which libWrapper would report as a conflict with any other wrapper.
  libWrapper.ignore_conflicts("mischia", [...game.modules.map(({ id }) => id), "dnd5e"], path);
}

/**
 * An inherited method is looked up at each call, because another module may wrap it later.
 * @param {Loose} prototype
 * @param {string} method
 * @param {Wrapper} wrapper
 */
function replace(prototype, method, wrapper) {
  const own = Object.hasOwn(prototype, method) && prototype[method];
  /** @this {unknown} */
  function value(/** @type {unknown[]} */ ...args) {
    return wrapper(this, (own || Object.getPrototypeOf(prototype)[method]).bind(this), ...args);
  }
  if (own) prototype[method] = value;
  else Object.defineProperty(prototype, method, { configurable: true, writable: true, value });
}
