/** @import { Page } from "../page.js" */
import { html, nothing } from "lit-html";
import declared from "../../declared.json";
import { capitalised, term } from "../../words.js";
import { check, checks, openForm, select, text } from "./dialog.js";

/**
 * The zones of the map, without those that spells have made.
 * @param {Page} page
 */
export const mapZones = (page) =>
  page.session.scene.view.zones
    .filter((zone) => !zone.effect)
    .map((zone) => ({ ...zone, name: zone.name || term(zone.id, page.look.language) }));

/**
 * @param {Page} page
 * @param {string} [id] Without it, a new zone.
 */
export function editZone(page, id) {
  const { t, session } = page;
  const zones = mapZones(page);
  const others = zones.filter((zone) => zone.id !== id);
  const shown = zones.find((zone) => zone.id === id);
  // The view includes what spells add and take away, so the table's own zones are read.
  const { zones: kept } = session.scene;
  const own = kept.find((zone) => zone.id === id);
  /** @param {"adjacent" | "obstacles" | "screened"} key A list that works both ways. */
  const paired = (key) => {
    const listers = kept.filter((zone) => id && zone[key]?.includes(id)).map((zone) => zone.id);
    return others
      .map((zone) => zone.id)
      .filter((other) => [...(own?.[key] ?? []), ...listers].includes(other));
  };
  const draft = {
    name: shown?.name ?? "",
    adjacent: paired("adjacent"),
    obstacles: paired("obstacles"),
    screened: paired("screened"),
    difficult: own?.difficult ?? false,
    obscuring: own?.obscuring ?? false,
    dark: own?.dark ?? false,
    cover: own?.cover ?? "none",
  };
  /**
   * @param {string} key
   * @param {typeof others} choices
   * @param {(name: string) => string} label
   */
  const list = (key, choices, label = (name) => t("toward", { name })) =>
    choices.length
      ? checks(
          t(key),
          draft,
          key,
          choices.map((zone) => [zone.id, label(zone.name)]),
        )
      : nothing;
  /** @param {string} other */
  const linked = (other) => draft.adjacent.includes(other);
  const covers = declared.Zone.cover.choices.map((cover) => [cover, capitalised(t(`cover.${cover}`))]);
  openForm(page, {
    title: shown ? t("board.edit", { name: shown.name }) : t("new_zone"),
    body: () => html`
      ${text(t("name"), draft, "name", { required: true, hint: t("zone_hint") })}
      <div class="page-checks">${check(capitalised(t("trait.difficult")), draft, "difficult")}${check(capitalised(t("trait.obscuring")), draft, "obscuring")}${check(capitalised(t("board.dark")), draft, "dark")}</div>
      ${select(t("board.cover"), draft, "cover", covers)}
      ${list("adjacent", others, String)}
      ${list(
        "obstacles",
        others.filter((zone) => linked(zone.id)),
      )}
      ${list("screened", others)}`,
    save: () =>
      session.edit({
        do: id ? "edit_zone" : "add_zone",
        id,
        ...draft,
        obstacles: draft.obstacles.filter(linked),
      }),
    remove: Boolean(own) && (() => session.edit({ do: "remove_zone", id })),
  });
}
