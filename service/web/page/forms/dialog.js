/**
 * A form in a modal dialog, and the fields that go in one. A field writes straight into its draft.
 * @import { Page } from "../page.js"
 */
import { html, nothing, render } from "lit-html";
import { ifDefined } from "lit-html/directives/if-defined.js";
import { live } from "lit-html/directives/live.js";
import { Trash2, TriangleAlert } from "lucide";
import { toggled } from "../../board/tools.js";
import { button, tag } from "../../board/views/parts.js";
import { Unreadable } from "../fight.js";
import { part } from "../look.js";

/** @type {WeakMap<HTMLFormElement, Promise<unknown>>} What a form is still fetching. Saving waits for it. */
export const fetching = new WeakMap();

/**
 * Why a form was not taken. The field at fault, if it has one, is named and gets the focus.
 * @param {HTMLElement} dialog
 * @param {Unreadable} error
 */
function blame(dialog, { path, reason }) {
  const [, list, index, key] = path.match(/(?:(\w+)\[(\d+)\]\.)?(\w+)(?:\[\d+\])?$/) ?? [];
  /** @type {HTMLInputElement[]} */
  const fields = [
    .../** @type {NodeListOf<HTMLInputElement>} */ (dialog.querySelectorAll(`[name="${key}"]`)),
  ];
  const field = list ? fields.filter((one) => one.closest(".page-line"))[Number(index)] : fields[0];
  if (!field) return reason;
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  const label =
    field.ariaLabel ??
    [...(field.labels?.[0]?.childNodes ?? [])].find((node) => node instanceof Text)?.textContent;
  return label ? `${label}: ${reason}` : reason;
}

/**
 * The dialog stays open, with all that was typed, until its work succeeds.
 * @param {Page} page
 * @param {object} form
 * @param {string} form.title
 * @param {() => unknown} form.body
 * @param {() => Promise<unknown>} form.save
 * @param {string} [form.label] Of the button that saves.
 * @param {string} [form.dismiss] The label of the button that only closes it.
 * @param {false | (() => Promise<unknown>)} [form.remove]
 * @param {boolean} [form.follows] Whether it is drawn again for every new scene.
 * @param {() => unknown} [form.closed]
 * @returns `attempt` does other work and leaves it open, and `leave` closes it first.
 */
export function openForm(page, { title, body, save, label, dismiss, remove, follows, closed }) {
  const { t } = page;
  const dialog = part("dialogs").appendChild(document.createElement("dialog"));
  let [failure, busy] = ["", false];
  /** @param {() => Promise<unknown>} work */
  const attempt = async (work) => {
    if (busy) return;
    [failure, busy] = ["", true];
    try {
      await work();
    } catch (error) {
      failure = error instanceof Unreadable ? blame(dialog, error) : page.why(error);
    } finally {
      busy = false;
      draw();
    }
  };
  const close = () => {
    if (!dialog.isConnected) return;
    dialog.close();
    dialog.remove();
    page.removeEventListener("scene", draw);
    closed?.();
  };
  /** @param {() => Promise<unknown>} work */
  const finish = (work) => attempt(() => work().then(close));
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const fetched = fetching.get(/** @type {HTMLFormElement} */ (event.target));
    finish(fetched ? () => fetched.then(save) : save);
  };
  /** @param {Event} event */
  const unfold = (event) =>
    /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", "");
  const draw = () =>
    render(
      html`<form @submit=${submit} @change=${draw} @invalid=${{ handleEvent: unfold, capture: true }}
          @click=${(/** @type {Event} */ event) => event.target instanceof Element && event.target.closest("button") && draw()}>
        <h2>${title}</h2>
        <div class="page-fields">${body()}</div>
        <div role="alert">${failure ? tag(TriangleAlert, failure, "danger") : nothing}</div>
        <div class="mb-buttons">
          ${remove ? button(t("delete"), () => finish(remove), { icon: Trash2, look: "danger" }) : nothing}
          <span class="page-spacer"></span>
          ${button(dismiss ?? t("board.cancel"), close, { look: "quiet" })}
          <button class="mb-button" data-look="main">${label ?? t("save")}</button>
        </div>
      </form>`,
      dialog,
    );
  dialog.ariaLabel = title;
  dialog.addEventListener("close", close);
  if (follows) page.addEventListener("scene", draw);
  draw();
  dialog.showModal();
  /** @param {() => unknown} work */
  const leave = (work) => {
    close();
    page.attempt(Promise.resolve(work()));
  };
  return { attempt, leave };
}

/**
 * @param {Page} page
 * @param {string} was
 * @param {(name: string) => Promise<unknown>} rename
 */
export function askName(page, was, rename) {
  const draft = { name: was };
  openForm(page, {
    title: page.t("rename", { name: was }),
    body: () => text(page.t("name"), draft, "name", { required: true }),
    save: () => rename(draft.name?.trim() || was),
  });
}

/**
 * @param {Record<string, any>} draft
 * @param {string} key
 * @param {{required?: boolean, number?: {min: number, max: number}, step?: string, hint?: string, list?: string, label?: string}} [more]
 */
export function input(draft, key, { required, number, step, hint, list, label } = {}) {
  /** @param {{target: HTMLInputElement}} event */
  const write = ({ target: { value } }) => {
    draft[key] = value.trim() === "" ? undefined : number ? Number(value) : value;
  };
  return html`<input class="mb-input" name=${key} type=${number ? "number" : "text"} maxlength="200"
    min=${ifDefined(number?.min)} max=${ifDefined(number?.max)} step=${ifDefined(step)} ?required=${required}
    placeholder=${ifDefined(hint)} list=${ifDefined(list)} aria-label=${ifDefined(label)} autocomplete="off"
    .value=${live(String(draft[key] ?? ""))} @input=${write}>`;
}

/**
 * @param {string} label
 * @param {Parameters<typeof input>} field
 */
export const text = (label, ...field) => html`<label class="mb-label">${label}${input(...field)}</label>`;

/**
 * @param {string} label
 * @param {Record<string, any>} draft
 * @param {string} key
 * @param {string[][]} options Values and their labels. The empty value leaves the key unset.
 */
export function select(label, draft, key, options) {
  /** @param {{target: HTMLSelectElement}} event */
  const write = ({ target: { value } }) => {
    draft[key] = value || undefined;
  };
  return html`<label class="mb-label">${label}<select class="mb-input" name=${key} @change=${write}>
    ${options.map(([value, name]) => html`<option value=${value} .selected=${live(value === (draft[key] ?? ""))}>${name}</option>`)}
  </select></label>`;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {() => unknown} flip
 */
const box = (label, checked, flip) =>
  html`<label class="page-check"><input type="checkbox" .checked=${live(checked)} @change=${flip}>${label}</label>`;

/**
 * @param {string} label
 * @param {Record<string, any>} draft
 * @param {string} key
 */
export const check = (label, draft, key) =>
  box(label, Boolean(draft[key]), () => Object.assign(draft, { [key]: !draft[key] }));

/**
 * @param {string} legend
 * @param {Record<string, any>} draft
 * @param {string} key That of a list.
 * @param {string[][]} options Values and their labels.
 */
export const checks = (legend, draft, key, options) =>
  html`<fieldset><legend class="mb-heading">${legend}</legend><div class="page-checks">
    ${options.map(([value, label]) =>
      box(label, Boolean(draft[key]?.includes(value)), () =>
        Object.assign(draft, { [key]: toggled(draft[key] ?? [], value) }),
      ),
    )}
  </div></fieldset>`;
