const MODIFIERS = { Control: "ctrlKey", Shift: "shiftKey", Alt: "altKey" };

export const keybindings = {
  actions: new Map(),
  register(namespace, action, config) {
    if (game.ready) throw new Error("You cannot register a Keybinding after the init hook");
    this.actions.set(`${namespace}.${action}`, config);
  },
};

function matches({ key, modifiers = [] }, event) {
  return (
    key === event.code &&
    Object.entries(MODIFIERS).every(([name, held]) => modifiers.includes(name) === event[held])
  );
}

for (const [type, handler] of [
  ["keydown", "onDown"],
  ["keyup", "onUp"],
]) {
  window.addEventListener(type, (event) => {
    if (event.target.closest?.("input, textarea, select")) return;
    for (const action of keybindings.actions.values()) {
      if (action.restricted && !game.user.isGM) continue;
      if (
        action.editable?.some((binding) => matches(binding, event)) &&
        action[handler]?.({ event, key: event.code }) === true
      )
        return;
    }
  });
}
