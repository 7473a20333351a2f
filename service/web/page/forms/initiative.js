/** @import { Page } from "../page.js" */
import { html, nothing } from "lit-html";
import { Eraser } from "lucide";
import { button, portrait } from "../../board/views/parts.js";
import declared from "../../declared.json";
import { faces } from "../scenes.js";
import { input, openForm } from "./dialog.js";

export const d20 = () => 1 + Math.floor(Math.random() * declared.Answers.roll.max);

export const SCORES = { min: -999, max: 999 };

/**
 * Takes the numbers that players call out and rolls the blanks. A score that is left as it was stands.
 * @param {Page} page
 */
export function rollInitiative(page) {
  const { t, session } = page;
  const { creatures } = session.scene;
  /** @type {{face: ReturnType<typeof faces>[0], bonus?: number, score?: number, had?: number, stood?: number}[]} */
  const rows = faces(creatures)
    .map((face, index) => {
      const [bonus, score] = [creatures[index].initiative_bonus, face.initiative ?? undefined];
      return { face, bonus, score, had: bonus, stood: score };
    })
    .filter(({ face }) => session.scene.view.order.includes(face.id) && !face.statuses?.includes("dead"));
  const clear = () => {
    for (const row of rows) row.score = row.stood = undefined;
  };
  openForm(page, {
    title: t("initiative"),
    label: t("roll_initiative"),
    body: () => html`<p class="mb-quiet">${t("initiative_help")}</p>
      <div class="page-scores">
        <span>${rows.some((row) => row.stood !== undefined) ? button(t("roll_again"), clear, { icon: Eraser }) : nothing}</span>
        <span class="mb-heading">${t("bonus")}</span><span class="mb-heading">${t("total")}</span>
        ${rows.map(
          (row) => html`<span class="mb-inline">${portrait(row.face)}${row.face.name}</span>
            ${input(row, "bonus", { number: SCORES, hint: "+0", label: `${row.face.name}: ${t("bonus")}` })}
            ${input(row, "score", { number: SCORES, step: "any", hint: "d20", label: `${row.face.name}: ${t("total")}` })}`,
        )}
      </div>`,
    save() {
      /** @param {typeof rows} some */
      const values = (some) =>
        Object.fromEntries(some.map(({ face, bonus = 0, score }) => [face.id, score ?? d20() + bonus]));
      const rolled = rows.filter(({ score, stood }) => score === undefined || stood === undefined);
      const corrected = rows.filter((row) => !rolled.includes(row) && row.score !== row.stood);
      return session.edit(
        ...rows
          .filter(({ bonus, had }) => bonus !== had)
          .map(({ face, bonus = null }) => ({ do: "edit_creature", id: face.id, initiative_bonus: bonus })),
        ...(corrected.length ? [{ do: "initiative", values: values(corrected), edit: true }] : []),
        ...(rolled.length || !session.scene.view.turn
          ? [{ do: "roll_initiative", values: values(rolled) }]
          : []),
      );
    },
  });
}
