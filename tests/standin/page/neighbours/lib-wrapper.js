/** libWrapper's double. A wrapped method becomes an accessor that cannot be redefined. */
import { standin } from "../core/probe.js";
import { getProperty } from "../core/utils.js";

const chains = new WeakMap();

const ignored = new Set();

/** A wrapper that does not call on conflicts with those below it. */
function warnOfConflicts(module, below, target) {
  for (const other of below.filter((each) => !ignored.has([module, each.module, target].join())))
    ui.notifications.warn(`libWrapper: potential conflict between ${module} and ${other.module}`);
}

function ignore_conflicts(module, others, target) {
  for (const other of [others].flat()) ignored.add([module, other, target].join());
}

function take(object, method) {
  const chain = { own: Object.getOwnPropertyDescriptor(object, method)?.value, wrappers: [] };
  const from = (index, self) => {
    const { wrapper, module, target } = chain.wrappers[index] ?? {};
    if (!wrapper) return (chain.own ?? Object.getPrototypeOf(object)[method]).bind(self);
    return (...args) => {
      let calledOn = false;
      const next = (...passed) => {
        calledOn = true;
        return from(index + 1, self)(...passed);
      };
      const result = wrapper.call(self, next, ...args);
      const check = () => calledOn || warnOfConflicts(module, chain.wrappers.slice(index + 1), target);
      Promise.resolve(result).then(check, () => {});
      return result;
    };
  };
  function get() {
    return function (...args) {
      return from(0, this)(...args);
    };
  }
  function set(value) {
    if (this === object) chain.own = value;
    else Object.defineProperty(this, method, { value, configurable: true, writable: true });
  }
  Object.defineProperty(object, method, { get, set, configurable: false });
  chains.set(get, chain);
  return chain;
}

function register(module, target, wrapper) {
  const keys = [...target.matchAll(/\["(.+?)"\]|[^.[]+/g)].map(([plain, quoted]) => quoted ?? plain);
  const method = keys.pop();
  const object = keys.reduce((at, key) => at[key], globalThis);
  if (!object[method]) throw new Error(`Can't wrap '${target}', target does not exist`);
  const chain = chains.get(Object.getOwnPropertyDescriptor(object, method)?.get) ?? take(object, method);
  if (chain.wrappers.some((each) => each.module === module))
    throw new Error(`A wrapper for '${target}' has already been registered by ${module}`);
  chain.wrappers.unshift({ module, wrapper, target });
}

/** `held` are methods under CONFIG that the module `third` wraps in `init`. `standin.held` lists its calls. */
export function install({ held = [] }) {
  globalThis.libWrapper = { register, ignore_conflicts };
  standin.held = [];
  Hooks.once("init", () => {
    for (const path of held.filter((each) => getProperty(CONFIG, each))) {
      register("third", `CONFIG.${path}`, (wrapped, ...args) => {
        standin.held.push(path.split(".").at(-1));
        return wrapped(...args);
      });
    }
  });
}
