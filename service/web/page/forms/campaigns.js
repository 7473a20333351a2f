/**
 * Going to another campaign, and making, renaming or deleting one.
 * @import { Page } from "../page.js"
 */
import { html, nothing } from "lit-html";
import { Pencil, Trash2 } from "lucide";
import { button } from "../../board/views/parts.js";
import { randomId } from "../fight.js";
import { askName, check, openForm, text } from "./dialog.js";

/** @param {Page} page */
export async function showCampaigns(page) {
  const { t, session } = page;
  /** @type {{campaigns: {id: string, name: string}[]}} */
  const { campaigns } = await session.ask({ type: "campaigns" });
  /** @param {() => unknown} work */
  const leave = (work) => () => form.leave(work);
  /** @param {string} was */
  const rename = (was) => askName(page, was, (name) => session.change({ type: "rename_campaign", name }));
  /** @param {string} name */
  const remove = (name) =>
    openForm(page, {
      title: t("board.remove", { name }),
      label: t("campaign.delete"),
      body: () => html`<p>${t("campaign.delete_help")}</p>`,
      save: () => session.change({ type: "delete_campaign" }),
    });
  /** @param {(typeof campaigns)[0]} campaign */
  const row = ({ id, name }) => {
    const open = id === page.settings.campaign;
    return html`<div class="page-line page-kept">
      <button type="button" class="mb-row" aria-current=${open} @click=${leave(() => page.watch(id))}>
        <strong>${name}</strong>${open ? html`<span class="mb-why">${t("campaign.open")}</span>` : nothing}
      </button>
      ${
        open
          ? [
              button(
                t("rename", { name }),
                leave(() => rename(name)),
                { icon: Pencil, look: "bare" },
              ),
              button(
                t("board.remove", { name }),
                leave(() => remove(name)),
                { icon: Trash2, look: "bare" },
              ),
            ]
          : nothing
      }
    </div>`;
  };
  const form = openForm(page, {
    title: t("campaigns"),
    label: t("campaign.new"),
    dismiss: t("close"),
    body: () => html`<p class="mb-quiet">${t("campaign.help")}</p><fieldset>${campaigns.map(row)}</fieldset>`,
    save: async () => void setTimeout(() => newCampaign(page)),
  });
}

/** @param {Page} page */
function newCampaign(page) {
  const { t } = page;
  const draft = { id: randomId(), name: "", example: false };
  openForm(page, {
    title: t("campaign.new"),
    body: () => html`${text(t("name"), draft, "name", { required: true })}
      ${check(t("campaign.example"), draft, "example")}`,
    async save() {
      await page.session.change({
        type: "new_campaign",
        ...draft,
        name: draft.name?.trim() || t("campaign.new"),
      });
      await page.watch(draft.id);
    },
  });
}
