/**
 * The players' link, and who has come by it.
 * @import { Command } from "../fight.js"
 * @import { Page } from "../page.js"
 */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { RefreshCw, UserX } from "lucide";
import { button } from "../../board/views/parts.js";
import { openForm, select } from "./dialog.js";

/** @param {Page} page */
export async function showPlayers(page) {
  const { t, session } = page;
  const address = new URL(".", location.href).href;
  /** @type {() => Promise<{invite: string, codes: {link: string, code: string}[]}>} */
  const invitation = () => session.ask({ type: "invitation", address });
  let { invite, codes } = await invitation();
  const draft = { at: "0" };
  /** @param {Command} command */
  const change = (command) =>
    form.attempt(async () => {
      await session.change(command);
      ({ invite, codes } = await invitation());
    });
  const linkView = () => {
    const { link, code } = codes[Number(draft.at)];
    const hosts = codes.map((each, at) => [String(at), new URL(each.link).host]);
    return html`<p class="mb-quiet">${t("players.help")}</p>
      <img class="page-code" src=${code} alt=${t("players.code")}>
      <input class="mb-input" readonly aria-label=${t("players.link")} .value=${link}
        @focus=${(/** @type {{target: HTMLInputElement}} */ event) => event.target.select()}>
      ${codes.length > 1 ? select(t("players.address"), draft, "at", hosts) : nothing}`;
  };
  const form = openForm(page, {
    title: t("players"),
    label: t("players_view"),
    dismiss: t("close"),
    follows: true,
    body: () => html`
      ${codes.length ? linkView() : html`<p>${t("players.loopback")}</p>`}
      <label class="page-check">
        <input type="checkbox" .checked=${live(session.scene.view_only)}
          @change=${() => change({ type: "view_only", on: !session.scene.view_only })}>${t("players.view_only")}
      </label>
      ${Object.entries(session.scene.seats).map(
        ([seat, { name }]) => html`<div class="page-line page-kept"><p><strong>${name}</strong></p>
          ${button(t("players.remove", { name }), () => change({ type: "remove_player", seat }), { icon: UserX, look: "bare" })}
        </div>`,
      )}
      <div>
        ${button(t("players.renew"), () => change({ type: "renew_link" }), { icon: RefreshCw, look: "quiet" })}
        <p class="mb-why">${t("players.renew_help")}</p>
      </div>`,
    save: async () => open(`?players#join=${invite}`, "mischia-players", "popup,width=1280,height=720"),
  });
}
