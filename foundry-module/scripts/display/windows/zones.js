/** The zone editor of the scene in view: names, terrain, links and sight. Every change is saved at once. */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { ChevronUp, DoorOpen, Eye, LandPlot, Plug, RotateCcw, Trash2 } from "lucide";
import declared from "#web/declared.json";
import { notify } from "../../foundry/notices.js";
import { label, t, zoneName } from "../../foundry/words.js";
import { SETTINGS_CHANGED } from "../../settings/changes.js";
import { makeZones, NAME_LENGTH } from "../../settings/drawing.js";
import { connection, settingsAreNewer } from "../../settings/options.js";
import { isOn, switchTo } from "../../settings/switches.js";
import {
  addNamedZone,
  editMap,
  markZone,
  OUTSIDE,
  readMap,
  removeZone,
  startOver,
} from "../../settings/zone-map.js";
import { slows, zonesOf } from "../../settings/zones.js";
import { button, checkbox, notice, select } from "../parts.js";
import { ConnectionWindow } from "./connection.js";
import { findRooms } from "./rooms.js";
import { LitWindow } from "./window.js";
import { links, sightAndObstacles } from "./zone-pairs.js";

/**
 * @import { Zone } from "#wire"
 * @import { Editing } from "./zone-pairs.js"
 */

export const EDITOR_TOGGLED = "mischia.editorToggled";

export class ZonesWindow extends LitWindow {
  static DEFAULT_OPTIONS = {
    id: "mischia-zones",
    window: { title: "MISCHIA.zones.title", icon: "fa-solid fa-map" },
    position: { width: 540, top: 60, left: 120 },
  };

  /** While it is, the canvas shows the zones and their links. */
  static isOpen = false;

  follows = [SETTINGS_CHANGED, "canvasReady"];

  /** The one zone whose sight and obstacles are shown. */
  #unfolded = "";

  /** @param {string} id */
  #unfold = (id) => {
    this.#unfolded = id;
    this.render();
  };

  /** @param {boolean} open */
  toggled(open) {
    ZonesWindow.isOpen = open;
    Hooks.callAll(EDITOR_TOGGLED);
  }

  template() {
    const scene = game.scenes.current;
    if (!scene) return notice("plain", t("zones.no_scene"));
    const map = readMap(scene);
    if (map === "newer" || settingsAreNewer()) return notice("bad", t("zones.newer"));
    if (map === "damaged") {
      return notice(
        "bad",
        t("zones.damaged"),
        button(RotateCcw, t("zones.start_over"), () => startOver(scene)),
      );
    }
    const zones = zonesOf(scene);
    const connect = button(Plug, t("connection.label"), () => ConnectionWindow.open());
    const find = () => this.close().then(() => findRooms(() => ZonesWindow.open()));
    return html`
      ${connection().key ? nothing : notice("bad", t("connection.none"), connect)}
      ${checkbox(t("zones.on", { scene: scene.name }), isOn(scene), (on) => switchTo(scene, on))}
      ${zones.length ? nothing : notice("plain", t("zones.none"))}
      <ul class="mischia-list">${repeat(
        zones,
        ({ id }) => id,
        (zone) => row({ scene, map, zones }, zone, zone.id === this.#unfolded, this.#unfold),
      )}</ul>
      <form class="mischia-row" @submit=${(/** @type {SubmitEvent} */ event) => addNamed(scene, event)}>
        <input type="text" name="zone" required maxlength=${NAME_LENGTH} autocomplete="off"
          aria-label=${t("zones.new")} placeholder=${t("zones.new")}>
        <button type="submit" class="mischia-button">${t("zones.add")}</button>
      </form>
      <div class="mischia-row">
        ${button(LandPlot, t("zones.make"), zonesFromSelection)} ${button(DoorOpen, t("rooms.find"), find)}
      </div>`;
  }
}

/** Makes zones of what is selected on the canvas, and opens the editor on them. */
export async function zonesFromSelection() {
  const regions = canvas.regions?.controlled.map((each) => each.document) ?? [];
  const drawings = canvas.drawings?.controlled.map((each) => each.document) ?? [];
  if (!canvas.scene || typeof readMap(canvas.scene) === "string") return ZonesWindow.open();
  if (!(await makeZones(canvas.scene, { regions, drawings }))) return notify("warn", t("zones.select_first"));
  if (drawings.length) notify("info", t("zones.drawings_hidden"));
  return ZonesWindow.open();
}

/**
 * @param {Scene} scene
 * @param {SubmitEvent} event
 */
function addNamed(scene, event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const name = form.zone.value.trim();
  form.reset();
  if (name) editMap(scene, (map) => addNamedZone(map, name));
}

/**
 * @param {Editing} editing
 * @param {Zone} zone
 * @param {boolean} unfolded
 * @param {(id: string) => void} unfold
 */
function row(editing, zone, unfolded, unfold) {
  const [{ scene }, alone] = [editing, editing.zones.length === 1];
  const region = scene.regions.get(zone.id);
  /** @param {object} change */
  const mark = (change) => editMap(scene, (map) => markZone(map, zone.id, change));
  /** @param {{target: HTMLInputElement}} event */
  const rename = ({ target }) => {
    const name = target.value.trim();
    if (name) return region ? region.update({ name }) : mark({ name });
    target.value = zoneName(zone);
  };
  const covers = declared.Zone.cover.choices.map((cover) => [cover, label(`cover.${cover}`)]);
  const remove = () => editMap(scene, (map) => removeZone(map, zone.id));
  const behaviour = region && slows(region) ? { disabled: true, title: t("zones.by_behaviour") } : {};
  return html`<li data-zone=${zone.id} aria-label=${zoneName(zone)}>
    <div class="mischia-row">
      ${
        zone.id === OUTSIDE
          ? html`<strong title=${t("zones.outside")}>${zoneName(zone)}</strong>`
          : html`<input type="text" aria-label=${t("zones.name")} maxlength=${NAME_LENGTH}
              .value=${zoneName(zone)} @change=${rename}>`
      }
      ${button(unfolded ? ChevronUp : Eye, t("zones.sight"), () => unfold(unfolded ? "" : zone.id), { bare: true, disabled: alone })}
      ${button(Trash2, t("zones.remove"), remove, { bare: true, disabled: zone.id === OUTSIDE })}
    </div>
    <div class="mischia-terrain">
      ${checkbox(label("trait.difficult"), zone.difficult, (difficult) => mark({ difficult }), behaviour)}
      ${checkbox(label("trait.obscuring"), zone.obscuring, (obscuring) => mark({ obscuring }))}
      ${checkbox(label("board.dark"), zone.dark, (dark) => mark({ dark }))}
      ${select(t("board.cover"), covers, zone.cover ?? "none", (cover) => mark({ cover }))}
    </div>
    ${alone ? nothing : links(editing, zone)}
    ${unfolded && !alone ? sightAndObstacles(editing, zone) : nothing}
  </li>`;
}
