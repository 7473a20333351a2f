import { escapeHTML } from "../core/utils.js";
import { FormDataExtended, Panel } from "./application.js";

export class DialogV2 extends Panel {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    tag: "dialog",
    classes: ["dialog"],
    content: "",
    form: { closeOnSubmit: true },
  };

  constructor(options) {
    super(options);
    if (!this.options.buttons?.length)
      throw new Error("You must define at least one entry in config.buttons");
  }

  /** Content given as an element is turned into text, so its listeners are lost. */
  _renderHTML() {
    const { content, buttons } = this.options;
    const footer = buttons.map(
      ({ action, label, type = "submit", class: names = "", disabled, default: first }) =>
        `<button type="${type}" class="${names}" data-action="${escapeHTML(action)}" ${disabled ? "disabled" : ""} ${first ? "autofocus" : ""}><span>${escapeHTML(game.i18n.localize(label))}</span></button>`,
    );
    return `<form class="dialog-form standard-form"><div class="dialog-content standard-form">${content.innerHTML ?? content}</div>
      <footer class="form-footer">${footer.join("")}</footer></form>`;
  }

  async _onFirstRender() {
    this.element[this.options.modal ? "showModal" : "show"]();
    this.setPosition();
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  async _onSubmitForm({ closeOnSubmit }, event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === event.submitter.dataset.action);
    const result = (await button?.callback?.(event, event.submitter, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  /** Resolves with the button's result, or null when dismissed. */
  static wait({ rejectClose = false, close, render, submit, ...options }) {
    return new Promise((resolve, reject) => {
      const answered = async (result, dialog) => {
        await submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...options, submit: answered });
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.render({ force: true });
    });
  }

  static confirm({ yes, no, buttons = [], ...options }) {
    const both = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no },
    ];
    return DialogV2.wait({ position: { width: 400 }, ...options, buttons: [...both, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...options }) {
    return DialogV2.wait({
      position: { width: 400 },
      ...options,
      buttons: [{ action: "ok", label: "Confirm", default: true, ...ok }, ...buttons],
    });
  }

  static input({ ok, ...options }) {
    return DialogV2.prompt({
      ...options,
      ok: { callback: (_, button) => new FormDataExtended(button.form).object, ...ok },
    });
  }
}
