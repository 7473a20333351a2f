/**
 * Wraps a method of a class, for the few things that no hook can wait for.
 * @template T
 * @param {{prototype: T}} documentClass
 * @param {keyof T} method
 * @param {(self: T, original: (...args: any[]) => any, ...args: any[]) => unknown} wrapper
 */
export function wrap({ prototype }, method, wrapper) {
  const original = prototype[method];
  if (typeof original !== "function") return;
  Object.defineProperty(prototype, method, {
    configurable: true,
    writable: true,
    value(/** @type {unknown[]} */ ...args) {
      return wrapper(this, original.bind(this), ...args);
    },
  });
}
