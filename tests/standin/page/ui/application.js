import { Hooks } from "../core/hooks.js";
import { standin } from "../core/probe.js";
import { deepClone, escapeHTML, mergeObject } from "../core/utils.js";

export const instances = new Map();
let lastId = 0;

export function html(text) {
  return Object.assign(document.createElement("template"), { innerHTML: text.trim() }).content
    .firstElementChild;
}

/** A form's values by field name, with dotted names left flat. */
export class FormDataExtended {
  object = {};

  constructor(form) {
    for (const field of form.querySelectorAll(
      "input[name]:enabled, select[name]:enabled, textarea[name]:enabled",
    )) {
      if (field.type === "radio" && !field.checked) continue;
      const number = field.value === "" ? null : Number(field.value);
      const value = field.type === "number" || field.dataset.dtype === "Number" ? number : field.value;
      this.object[field.name] = field.type === "checkbox" ? field.checked : value;
    }
  }
}

function lineage(app) {
  const classes = [];
  for (let at = app.constructor; at.name !== "EventTarget"; at = Object.getPrototypeOf(at)) classes.push(at);
  return classes;
}

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    tag: "div",
    classes: [],
    actions: {},
    form: {},
    position: {},
    window: { frame: true, title: "", controls: [], contentClasses: [] },
  };
  #queue = Promise.resolve();
  #element = null;

  constructor(options = {}) {
    super();
    const layers = [
      ...lineage(this)
        .reverse()
        .map((type) => type.DEFAULT_OPTIONS),
      options,
    ];
    this.options = layers.reduce((merged, layer) => mergeObject(merged, deepClone(layer)), {});
    this.options.classes = [...new Set(layers.flatMap((layer) => layer.classes ?? []))];
    this.options.id = this.options.id.replace("{id}", ++lastId);
    this.position = { ...this.options.position };
  }

  get id() {
    return this.options.id;
  }
  get element() {
    return this.#element;
  }
  get rendered() {
    return Boolean(this.#element);
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get form() {
    return this.element?.closest("form");
  }
  get window() {
    return {
      content: this.element?.querySelector(".window-content") ?? this.element,
      header: this.element?.querySelector(".window-header"),
    };
  }

  #inTurn(work) {
    const done = standin.busy(this.#queue.then(work).then(() => this));
    this.#queue = done.catch(() => {});
    return done;
  }
  #hook(prefix, ...args) {
    for (const type of lineage(this)) Hooks.callAll(prefix + type.name, this, ...args);
  }

  /** Nothing happens to a closed window unless the render is forced. */
  render(given = {}) {
    const options = typeof given === "boolean" ? { force: given } : { ...given };
    return this.#inTurn(async () => {
      options.isFirstRender = !this.rendered;
      if (options.isFirstRender && !options.force) return;
      const context = await this._prepareContext(options);
      const result = await this._renderHTML(context, options);
      if (options.isFirstRender) this.#open();
      this._replaceHTML(result, this.window.content, options);
      this.setPosition(options.position);
      if (options.isFirstRender) await this._onFirstRender(context, options);
      await this._onRender(context, options);
      this.#hook("render", this.element, context, options);
      this.dispatchEvent(new Event("render"));
    });
  }

  #open() {
    const { tag, classes, window } = this.options;
    const element = Object.assign(document.createElement(tag), { id: this.id, className: classes.join(" ") });
    this.#element = element;
    if (window.frame) this.#frame();
    element.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      const action = this.options.actions[target?.dataset.action];
      if (target?.dataset.action === "close") this.close();
      else (action?.handler ?? action)?.call(this, event, target);
    });
    element.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    element.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
    instances.set(this.id, this);
    this._insertElement(element);
  }

  #frame() {
    const { element } = this;
    element.classList.add("application");
    element.innerHTML = `<header class="window-header"><h1 class="window-title">${escapeHTML(this.title)}</h1>
      <button type="button" class="header-control" data-action="close" aria-label="Close Window">×</button></header>
      <section class="window-content ${this.options.window.contentClasses.join(" ")}"></section>`;
    const controls = [...this.options.window.controls];
    this.#hook("getHeaderControls", controls);
    for (const { action, label, onClick, visible = true } of controls) {
      if (!(visible.call?.(this) ?? visible)) continue;
      const button = html(
        `<button type="button" class="header-control" data-action="${action}">${escapeHTML(game.i18n.localize(label))}</button>`,
      );
      if (onClick) button.addEventListener("click", onClick);
      element.querySelector(".window-title").after(button);
    }
  }

  close(options = {}) {
    return this.#inTurn(() => {
      if (!this.rendered) return;
      this.#element.remove();
      this.#element = null;
      instances.delete(this.id);
      this._onClose(options);
      this.#hook("close");
      this.dispatchEvent(new Event("close"));
    });
  }

  setPosition(position = {}) {
    Object.assign(this.position, position);
    if (!this.options.window.frame) return;
    const { style } = this.element;
    for (const side of ["width", "height"])
      style[side] = Number.isFinite(this.position[side]) ? `${this.position[side]}px` : "";
    style.left = `${this.position.left ?? Math.max(0, innerWidth - this.element.offsetWidth) / 2}px`;
    style.top = `${this.position.top ?? Math.max(0, innerHeight - this.element.offsetHeight) / 2}px`;
  }
  bringToFront() {
    this.element.style.zIndex = 100 + ++lastId;
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    await handler?.call(this, event, event.target, new FormDataExtended(event.target));
    if (closeOnSubmit) await this.close({ submitted: true });
  }
  _onChangeForm({ submitOnChange }) {
    if (submitOnChange) this.form.requestSubmit();
  }

  _insertElement(element) {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else document.body.append(element);
  }
  async _prepareContext() {
    return {};
  }
  _renderHTML() {
    throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML`);
  }
  _replaceHTML() {
    ApplicationV2.prototype._renderHTML.call(this);
  }
  async _onFirstRender() {}
  async _onRender() {}
  _onClose() {}
}

/** The stand-in's own windows, each of which gives its content as a string. */
export class Panel extends ApplicationV2 {
  _replaceHTML(result, content) {
    content.innerHTML = result;
  }
}
