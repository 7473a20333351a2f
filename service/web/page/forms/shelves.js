/**
 * The list of all that is kept: encounters, the party and earlier fights.
 * @import { Page } from "../page.js"
 * @typedef {{shelf: string, id: string, name: string, about: Record<string, any>}} Listed
 * @typedef {{encounters: Listed[], party: Listed[], earlier: Listed[]}} Prepared See campaign/preparing.py.
 */
import { html, nothing } from "lit-html";
import { BookmarkPlus, Download, Pencil, Trash2, Undo2, UserPlus } from "lucide";
import { button } from "../../board/views/parts.js";
import { save } from "../files.js";
import { askName, openForm } from "./dialog.js";
import { difficultyText } from "./difficulty.js";
import { keepAsEncounter, newEncounter } from "./encounter.js";
import "./prepare.css";

/** @param {Page} page */
export async function showPrepared(page) {
  const { t, session } = page;
  /** @type {Prepared} */
  const { encounters, party, earlier } = await session.ask({ type: "prepared" });
  /** @type {Set<Listed>} These go when the list is closed, so that they can be put back until then. */
  const removed = new Set();
  const heroes = () => party.filter((hero) => !removed.has(hero));
  /** @param {() => unknown} work */
  const leave = (work) => () => form.leave(work);
  /** @param {Listed} entry */
  const open = ({ shelf, id }) => session.change({ type: shelf === "unplayed" ? "replay" : "open", id });
  /** @param {Listed} entry */
  const rename = ({ id, name: was }) =>
    askName(page, was, (name) => session.change({ type: "rename_encounter", id, name }));

  /**
   * @param {Listed} entry
   * @param {string} about
   */
  const row = (entry, about) => {
    const { shelf, name } = entry;
    const gone = removed.has(entry);
    const label = html`<strong>${name}</strong><span class="mb-why">${about}</span>`;
    return html`<div class="page-line page-kept" ?data-removed=${gone}>
      ${shelf === "hero" ? html`<p>${label}</p>` : html`<button type="button" class="mb-row" ?disabled=${gone} @click=${leave(() => open(entry))}>${label}</button>`}
      ${
        shelf === "encounter"
          ? button(
              t("rename", { name }),
              leave(() => rename(entry)),
              { icon: Pencil, look: "bare", disabled: gone },
            )
          : nothing
      }
      ${button(t(gone ? "prepared.put_back" : "board.remove", { name }), () => removed.delete(entry) || removed.add(entry), { icon: gone ? Undo2 : Trash2, look: "bare" })}
    </div>`;
  };

  const when = new Intl.DateTimeFormat(page.look.language, { dateStyle: "medium", timeStyle: "short" });
  const exported = async () => save(await session.ask({ type: "export" }), t("prepared.file"));
  const join = leave(() => session.change({ type: "join_party" }));
  const look = "quiet";
  const form = openForm(page, {
    title: t("prepare"),
    label: t("prepared.new"),
    dismiss: t("close"),
    body: () => html`
      <fieldset><legend class="mb-heading">${t("prepared.encounters")}</legend>
        ${encounters.map((entry) => row(entry, [t("prepared.size", entry.about), difficultyText(t, entry.about.difficulty)].filter(Boolean).join(" · ")))}
        ${button(
          t("prepared.keep"),
          leave(() => keepAsEncounter(page)),
          { icon: BookmarkPlus, look },
        )}
      </fieldset>
      <fieldset><legend class="mb-heading">${t("prepared.party")}</legend>
        ${party.length ? nothing : html`<p class="mb-why">${t("prepared.no_party")}</p>`}
        ${party.map((hero) => row(hero, t("library.figures", { hp: hero.about.hp ?? "–", ac: hero.about.ac ?? "–" })))}
        ${heroes().some((hero) => !hero.about.there) ? button(t("prepared.join"), join, { icon: UserPlus, look }) : nothing}
      </fieldset>
      ${
        earlier.length
          ? html`<fieldset><legend class="mb-heading">${t("prepared.earlier")}</legend>
              ${earlier.map((entry) => row(entry, entry.about.left ? when.format(new Date(entry.about.left * 1000).getTime() || 0) : ""))}
            </fieldset>`
          : nothing
      }
      <div>${button(t("prepared.export"), () => form.attempt(exported), { icon: Download, look, disabled: !party.length && !encounters.length })}</div>
      <p class="mb-why">${t("library.credit")}</p>`,
    save: async () => void setTimeout(() => newEncounter(page, heroes())),
    closed: () => removed.size && page.change({ type: "remove", rows: [...removed] }),
  });
}
