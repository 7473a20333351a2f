/** The scene controls and the token HUD. */
import { Hooks } from "../core/hooks.js";
import { escapeHTML } from "../core/utils.js";
import { Panel } from "./application.js";

function button(kind, { name, title, icon }, pressed) {
  const label = escapeHTML(game.i18n.localize(title));
  return `<button type="button" class="control ui-control icon ${icon}" data-action="${kind}" data-${kind}="${name}" aria-label="${label}" aria-pressed="${Boolean(pressed)}">${label.slice(0, 2)}</button>`;
}

const shown = (record) =>
  Object.values(record)
    .filter((entry) => entry.visible !== false)
    .sort((a, b) => a.order - b.order);

export class SceneControls extends Panel {
  static DEFAULT_OPTIONS = {
    id: "scene-controls",
    tag: "aside",
    window: { frame: false },
    actions: {
      control: (_, target) => canvas[target.dataset.control].activate(),
      tool(event, target) {
        const tool = this.control.tools[target.dataset.tool];
        if (tool.toggle) tool.active = !tool.active;
        tool.onChange?.(event, tool.toggle ? tool.active : true);
        this.render();
      },
    },
  };

  get control() {
    return this.controls[canvas.activeLayer.name];
  }

  /** Modules are asked for their tools once, and again only on `render({reset: true})`. */
  async _prepareContext({ reset }) {
    if (this.controls && !reset) return {};
    const control = (name, order) => [
      name,
      {
        name,
        order,
        title: name.capitalize(),
        tools: { select: { name: "select", title: "Select", order: 0 } },
      },
    ];
    this.controls = Object.fromEntries(
      ["tokens", "drawings", ...(game.user.isGM ? ["walls", "regions"] : [])].map(control),
    );
    Hooks.callAll("getSceneControlButtons", this.controls);
    return {};
  }

  _renderHTML() {
    const layers = shown(this.controls).map((control) =>
      button("control", control, control === this.control),
    );
    const tools = shown(this.control.tools).map((tool) => button("tool", tool, tool.active));
    return `<menu id="scene-controls-layers">${layers.join("")}</menu><menu id="scene-controls-tools">${tools.join("")}</menu>`;
  }
}

export class TokenHUD extends Panel {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false },
  };

  get document() {
    return this.object?.document;
  }
  get actor() {
    return this.object?.actor;
  }

  bind(token) {
    this.object = token;
    return this.render({ force: true });
  }
  _insertElement(element) {
    canvas.hud.element.append(element);
  }
  _renderHTML() {
    return '<div class="col left"></div><div class="col middle"></div><div class="col right"></div>';
  }

  async _onRender() {
    const { x, y, w, h } = this.object;
    Object.assign(this.element.style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
  }
}
