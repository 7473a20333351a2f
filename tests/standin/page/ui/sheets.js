/** The item sheet, the scene's configuration and the settings window. */
import { observers } from "../core/operations.js";
import { escapeHTML } from "../core/utils.js";
import { instances, Panel } from "./application.js";

const SAVE = '<footer class="form-footer"><button type="submit">Save Changes</button></footer>';
const text = (key = "") => escapeHTML(game.i18n.localize(key));
const group = (label, field, hint) =>
  `<div class="form-group"><label>${text(label)}</label><div class="form-fields">${field}</div><p class="hint">${text(hint)}</p></div>`;
const nameField = ({ name }) => group("Name", `<input name="name" type="text" value="${escapeHTML(name)}">`);

class DocumentSheetV2 extends Panel {
  static DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["sheet"],
    position: { width: 520 },
    window: { contentClasses: ["standard-form"] },
    form: {
      handler(_event, _form, data) {
        return this.document.update(data.object);
      },
    },
  };
  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
  get isEditable() {
    return this.document.isOwner;
  }
  async _prepareContext() {
    return { document: this.document, editable: this.isEditable };
  }
}

export class ItemSheet5e extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["dnd5e2", "item"], form: { submitOnChange: true } };
  get item() {
    return this.document;
  }
  _renderHTML() {
    return `<section class="tab details active" data-tab="details"><fieldset><legend>Details</legend>${nameField(this.item)}</fieldset></section>`;
  }
}

export class SceneConfig extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["scene-config"], form: { closeOnSubmit: true } };
  _renderHTML() {
    return `<div class="tab active" data-tab="basics">${nameField(this.document)}</div>${SAVE}`;
  }
}

observers.push((action, _type, docs) => {
  for (const app of instances.values()) {
    if (app instanceof DocumentSheetV2 && docs.includes(app.document))
      app[action === "delete" ? "close" : "render"]();
  }
});

function settingField({ id, namespace, key, type, choices }) {
  const value = game.settings.get(namespace, key);
  if (type === Boolean) return `<input type="checkbox" name="${id}" ${value ? "checked" : ""}>`;
  if (!choices)
    return `<input type="${type === Number ? "number" : "text"}" name="${id}" value="${escapeHTML(value)}">`;
  const options = Object.entries(choices).map(
    ([choice, label]) =>
      `<option value="${choice}" ${choice === String(value) ? "selected" : ""}>${text(label)}</option>`,
  );
  return `<select name="${id}">${options.join("")}</select>`;
}

export class SettingsConfig extends Panel {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    position: { width: 640 },
    window: { title: "Game Settings", contentClasses: ["standard-form"] },
    actions: {
      openSubmenu: (_, target) =>
        new (game.settings.menus.get(target.dataset.key).type)().render({ force: true }),
    },
    form: {
      closeOnSubmit: true,
      async handler(_event, _form, data) {
        for (const [id, value] of Object.entries(data.object)) {
          const { namespace, key } = game.settings.settings.get(id);
          if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
        }
      },
    },
  };

  _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus.values()].filter((menu) => isGM || !menu.restricted);
    const settings = [...game.settings.settings.values()].filter(
      (setting) => setting.config && (isGM || setting.scope !== "world"),
    );
    return [
      ...menus.map(({ name, key, label, hint }) =>
        group(
          name,
          `<button type="button" data-action="openSubmenu" data-key="${key}">${text(label)}</button>`,
          hint,
        ),
      ),
      ...settings.map((setting) => group(setting.name, settingField(setting), setting.hint)),
      SAVE,
    ].join("");
  }
}
