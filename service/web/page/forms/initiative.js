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
  const choices = { grouped: false };
  /** @param {(typeof rows)[0]} row Those who have no score yet, and differ only by their number, are of one group. */
  const groupOf = (row) => {
    /** @param {typeof row} each */
    const kind = ({ face, had, stood }) =>
      [face.name.replace(/( \(?\d+\)?)+$/, ""), face.side, had, stood].join();
    return rows.filter((other) => other === row || (row.stood === undefined && kind(other) === kind(row)));
  };
  /** The first of a group stands for it. */
  const shown = () => rows.filter((row) => !choices.grouped || groupOf(row)[0] === row);
  /** @param {(typeof rows)[0]} row */
  const others = (row) => (choices.grouped ? groupOf(row).slice(1) : []);
  const clear = () => {
    for (const row of rows) row.score = row.stood = undefined;
  };
  openForm(page, {
    title: t("initiative"),
    label: t("roll_initiative"),
    body: () => html`<p class="mb-quiet">${t("initiative_help")}</p>
      ${
        rows.some((row) => groupOf(row).length > 1)
          ? html`<label class="mb-inline">
              <input type="checkbox" @change=${() => (choices.grouped = !choices.grouped)} .checked=${choices.grouped}>${t("by_group")}
            </label>`
          : nothing
      }
      <div class="page-scores">
        <span>${rows.some((row) => row.stood !== undefined) ? button(t("roll_again"), clear, { icon: Eraser }) : nothing}</span>
        <span class="mb-heading">${t("bonus")}</span><span class="mb-heading">${t("total")}</span>
        ${shown().map(
          (
            row,
          ) => html`<span class="mb-inline">${portrait(row.face)}${row.face.name}${others(row).length ? `–${others(row).at(-1)?.face.name.match(/\d+/g)?.at(-1) ?? "…"}` : ""}</span>
            ${input(row, "bonus", { number: SCORES, hint: "+0", label: `${row.face.name}: ${t("bonus")}` })}
            ${input(row, "score", { number: SCORES, step: "any", hint: "d20", label: `${row.face.name}: ${t("total")}` })}`,
        )}
      </div>`,
    save() {
      const totals = new Map(
        shown().flatMap((row) => {
          const total = row.score ?? d20() + (row.bonus ?? 0);
          return [row, ...others(row)].map((each) => [each, total]);
        }),
      );
      /** @param {typeof rows} some */
      const values = (some) => Object.fromEntries(some.map((row) => [row.face.id, totals.get(row)]));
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
