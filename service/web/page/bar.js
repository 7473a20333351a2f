/**
 * The bar above the board, and the notices under it.
 * @import { Page } from "./page.js"
 */
import { html, nothing } from "lit-html";
import {
  BookOpen,
  Coffee,
  Dices,
  Download,
  FilePlus,
  Flag,
  FolderOpen,
  Hourglass,
  House,
  KeyRound,
  Languages,
  Library,
  Menu,
  QrCode,
  Save,
  Settings,
  SquarePlus,
  SunMoon,
  Swords,
  Tent,
  TriangleAlert,
  Unplug,
  Upload,
  UserPlus,
  X,
} from "lucide";
import { icon } from "../board/icons.js";
import { button, tag } from "../board/views/parts.js";
import { keyInLink } from "../client/index.js";
import { explain } from "../words.js";
import { download, pick, save } from "./files.js";
import { showCampaigns } from "./forms/campaigns.js";
import { editCreature } from "./forms/creature.js";
import { rollInitiative } from "./forms/initiative.js";
import { editOptions } from "./forms/options.js";
import { showPlayers } from "./forms/players.js";
import { showPrepared } from "./forms/shelves.js";
import { editZone } from "./forms/zone.js";
import { openFiles } from "./opening.js";
import { leftHere } from "./storage.js";

const LEFT_HERE = leftHere().length > 0;

/** @param {Page} page */
export function barView(page) {
  const { t, session, notice } = page;
  const { language, theme } = page.look;
  const { shown } = session;
  const disabled = !shown || !page.link.connected;
  const saved = async () => save(await session.ask({ type: "save" }), session.scene.title);
  const dark = theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  const look = "quiet";
  return html`<div class="page-bar">
      <h1>${icon(Swords)}<span class="page-brand">Mischia</span><span class="page-title">${shown?.title}</span></h1>
      <nav class="page-tools">
        ${button(t("prepare"), () => page.attempt(showPrepared(page)), { icon: BookOpen, look, disabled })}
        ${button(t("add_creature"), () => editCreature(page), { icon: UserPlus, look, disabled })}
        ${button(t("add_zone"), () => editZone(page), { icon: SquarePlus, look, disabled })}
        ${button(t("initiative"), () => rollInitiative(page), { icon: Dices, look, disabled: disabled || !shown?.creatures.length })}
        ${button(t("players"), () => page.attempt(showPlayers(page)), { icon: QrCode, look, disabled })}
      </nav>
      <button class="mb-button" data-look="bare" popovertarget="menu" aria-label=${t("menu")} title=${t("menu")}>${icon(Menu)}</button>
      <div id="menu" class="page-menu" popover @click=${closeMenu}>
        ${button(t("campaigns"), () => page.attempt(showCampaigns(page)), { icon: Library, look, disabled: !page.link.connected })}
        ${button(t("save_file"), () => page.attempt(saved()), { icon: Save, look, disabled })}
        ${button(t("open_file"), () => pick((files) => openFiles(page, files)), { icon: FolderOpen, look, disabled })}
        ${button(t("import"), () => pick((files) => openFiles(page, files)), { icon: Upload, look, disabled })}
        ${LEFT_HERE ? button(t("download_aside"), downloadLeft, { icon: Download, look }) : nothing}
        <hr>
        ${button(t("options"), () => editOptions(page), { icon: Settings, look, disabled })}
        ${button(t("end_combat"), () => page.play({ do: "end_combat" }), { icon: Flag, look, disabled })}
        ${button(t("short_rest"), () => page.play({ do: "rest", length: "short" }), { icon: Coffee, look, disabled })}
        ${button(t("long_rest"), () => page.play({ do: "rest", length: "long" }), { icon: Tent, look, disabled })}
        ${button(t("new_fight"), () => page.change({ type: "begin", what: "empty" }), { icon: FilePlus, look, disabled })}
        ${button(t("example_fight"), () => page.change({ type: "begin", what: "example" }), { icon: House, look, disabled })}
        <hr>
        ${button(t("other_language"), () => page.speak(language === "it" ? "en" : "it"), { icon: Languages, look })}
        ${button(t(dark ? "light_theme" : "dark_theme"), () => page.set({ theme: dark ? "light" : "dark" }), { icon: SunMoon, look })}
      </div>
    </div>
    <div role="alert">
      ${linkView(page)}
      ${page.trouble ? html`<p class="page-notice" data-bad>${tag(TriangleAlert, page.trouble)}</p>` : nothing}
      ${shown?.asked.map((asked) => askedView(page, asked))}
      ${
        notice
          ? html`<div class="page-notice" ?data-bad=${notice.bad}>
              <span>${notice.bad ? tag(TriangleAlert, notice.text) : notice.text}</span>
              ${button(t("close"), () => page.tell(null), { icon: X, look: "bare" })}
            </div>`
          : nothing
      }
    </div>`;
}

/** @param {Event} event */
const closeMenu = (event) => /** @type {HTMLElement} */ (event.currentTarget).hidePopover();

function downloadLeft() {
  for (const [name, text] of leftHere()) download(`${name}.json`, text);
}

/**
 * @param {Page} page
 * @param {import("./fight.js").GmScene["asked"][0]} asked
 */
function askedView(page, asked) {
  const { t, session } = page;
  const creature = session.scene.creatures.find(({ id }) => id === asked.creature);
  return html`<div class="page-notice">
    ${tag(Hourglass, t("asked", { name: creature?.name || asked.creature }))}
    <span class="mb-buttons">
      ${button(t("asked.answer"), () => page.hear(asked), { look: "quiet" })}
      ${button(t("asked.refuse"), () => page.change({ type: "answer", seat: asked.seat }), { look: "quiet" })}
    </span>
  </div>`;
}

/** @param {Page} page */
function linkView(page) {
  const { t } = page;
  const { status } = page.link;
  if (status === "ok") return nothing;
  if (status === "wrong_key") return keyForm(page);
  if (status === "connecting") return html`<p class="page-notice">${explain(status, page.look.language)}</p>`;
  return html`<p class="page-notice" data-bad>${tag(Unplug, t(status === "versions_apart" ? "reload" : "away"))}</p>`;
}

/** @param {Page} page */
function keyForm(page) {
  const { t } = page;
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const typed = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("key"));
    page.useKey(keyInLink(typed) || typed);
  };
  return html`<form class="page-key mb-card" @submit=${submit}>
    <h2>${tag(KeyRound, t(page.keyGiven ? "key_wrong" : "key_missing"))}</h2>
    <p>${t("key_help")}</p>
    <label class="mb-label">${t("key")}<input class="mb-input" name="key" type="password" required autocomplete="off"></label>
    <button class="mb-button" data-look="main">${t("connect")}</button>
  </form>`;
}
