/** @import { Page } from "../page.js" */
import { html } from "lit-html";
import declared from "../../declared.json";
import { openForm, select, text } from "./dialog.js";

/** @param {Page} page */
export function editOptions(page) {
  const { t, session } = page;
  const defaults = Object.fromEntries(
    Object.entries(declared.Options).map(([key, { choices }]) => [key, choices[0]]),
  );
  const before = { ...defaults, ...session.scene.options };
  const options = { ...before };
  const heading = { title: session.scene.title };
  openForm(page, {
    title: t("options"),
    body: () => html`
      ${text(t("title"), heading, "title")}
      ${Object.entries(declared.Options).map(([key, { choices }]) =>
        select(
          t(`option.${key}.name`),
          options,
          key,
          choices.map((value) => [value, t(`option.${key}.${value}`)]),
        ),
      )}`,
    save() {
      const steps = JSON.stringify(options) === JSON.stringify(before) ? [] : [{ do: "options", ...options }];
      return session.change({ type: "play", fight: session.scene.fight, steps, title: heading.title ?? "" });
    },
  });
}
