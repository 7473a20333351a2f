/**
 * Picks a creature's spells and weapons from the library, with the rolls that depend on its owner.
 * @import { Page } from "../page.js"
 * @import { Draft } from "./gear.js"
 */
import { html, nothing } from "lit-html";
import { text } from "./dialog.js";
import { finder, redraw, take } from "./finder.js";
import { typed } from "./lengths.js";

const ROLLS = ["to_hit", "dc", "damage", "healing", "temp_hp", "darts", "most", "upcast"];
const MODIFIER = { min: -20, max: 20 };

/**
 * @param {Page} page
 * @param {Draft} draft The creature's.
 * @returns Its view, a listener for a change of level, and a wait for the rolls that are being worked out.
 */
export function armoury(page, draft) {
  const { t } = page;
  /** @type {{weapon?: number, spell?: number}} */
  const owner = {};
  /** @type {{key: string, sort: "weapon" | "spell", items: Draft[]}[]} */
  const picks = [];
  /** @type {Promise<unknown>} */
  let ready = Promise.resolve();

  /** @param {Pick<(typeof picks)[0], "key" | "sort">} pick */
  async function itemsOf({ key, sort }) {
    const { items } = await take(page, key, { level: draft.level ?? undefined, modifier: owner[sort] });
    /** @param {string} roll That of the creature's other spells. */
    const usual = (roll) =>
      draft.items.findLast(
        (/** @type {Draft} */ item) => item.spell_level >= 0 && item[roll] !== undefined,
      )?.[roll];
    for (const item of sort === "spell" ? items : []) {
      if (item.save) item.dc ??= usual("dc");
      if (item.attack) item.to_hit ??= usual("to_hit");
    }
    return items.map((item) => typed(t, item));
  }

  const search = finder(page, "items", async (key) => {
    const pick = /** @type {const} */ ({ key, sort: key.includes("/spell/") ? "spell" : "weapon" });
    const items = await itemsOf(pick);
    for (const item of items) {
      const same = draft.items.findIndex((/** @type {Draft} */ other) => other.name === item.name);
      draft.items.splice(same < 0 ? draft.items.length : same, 1, item);
    }
    picks.push({ ...pick, items });
    return undefined;
  });

  /** @param {{target: HTMLInputElement}} event */
  const rework = ({ target }) => {
    if (!target.validity.valid) return;
    const work = async () => {
      for (const pick of picks)
        for (const item of await itemsOf(pick)) {
          const rolls = Object.fromEntries(ROLLS.map((key) => [key, item[key]]));
          Object.assign(pick.items.find(({ name }) => name === item.name) ?? {}, rolls);
        }
      if (target.form) redraw(target.form);
    };
    ready = ready.then(() => page.attempt(work()));
  };

  const view = () =>
    html`${search()}${
      picks.length
        ? html`<p class="mb-why">${t("library.owner")}</p>
          <div class="page-columns" @input=${rework}>
            ${[...new Set(picks.map(({ sort }) => sort))].map((sort) =>
              text(t(`library.owner.${sort}`), owner, sort, { number: MODIFIER }),
            )}
          </div>`
        : nothing
    }`;
  return { view, rework, ready: () => ready };
}
