/**
 * Making an encounter, from the library or from the fight on the board.
 * @import { Page } from "../page.js"
 * @import { Draft } from "./gear.js"
 */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { until } from "lit-html/directives/until.js";
import { check, checks, input, openForm, select, text } from "./dialog.js";
import { difficultyText } from "./difficulty.js";
import { COUNT, finder, take } from "./finder.js";
import { remover } from "./gear.js";

/**
 * Zones in a row, the party at one end and the monsters at the other. It is kept, and begins.
 * @param {Page} page
 * @param {{id: string, name: string}[]} party
 */
export function newEncounter(page, party) {
  const { t } = page;
  /** @type {Draft} */
  const draft = { heroes: party.map(({ id }) => id) };
  /** @type {{creature: Draft, count: number, zone?: string, hidden?: boolean}[]} `zone` is a place in the row. */
  const groups = [];
  const zoneNames = () =>
    String(draft.zones ?? "")
      .match(/[^,;\s][^,;]*/g)
      ?.map((name) => name.trim()) ?? [];
  /** @param {(typeof groups)[0]} group */
  const placeOf = ({ zone }) => Math.min(Number(zone ?? Infinity), zoneNames().length - 1);
  const monsters = finder(page, "monsters", async (key) => {
    const { creature } = await take(page, key);
    const known = groups.find(
      (group) => !group.zone && !group.hidden && JSON.stringify(group.creature) === JSON.stringify(creature),
    );
    if (known) known.count = (known.count || 0) + 1;
    else groups.push({ creature, count: 1 });
    return undefined;
  });
  /** @param {(typeof groups)[0]} group */
  const groupView = (group) => {
    const { name, hp, ac } = group.creature;
    const zones = zoneNames().map((zone, index) => [String(index), zone]);
    const place = {
      get zone() {
        return String(placeOf(group));
      },
      set zone(index) {
        group.zone = index;
      },
    };
    return html`<div class="page-group">
      ${input(group, "count", { ...COUNT, label: `${name}: ${t("count")}` })}
      <span><strong>${name}</strong> <span class="mb-why">${t("library.figures", { hp, ac })}</span></span>
      ${zones.length > 1 ? select(t("zone"), place, "zone", zones) : nothing}
      ${check(t("prepared.hidden"), group, "hidden")}
      ${remover(page, groups, group, name)}
    </div>`;
  };
  /** The service judges it. A count that is being mistyped shows none. */
  const weighed = async () => {
    const ratings = groups.flatMap(({ creature, count }) =>
      Array(Math.min(count || 0, COUNT.number.max)).fill(creature.cr ?? null),
    );
    return difficultyText(t, await page.session.ask({ type: "weigh", ratings, heroes: draft.heroes }));
  };
  openForm(page, {
    title: t("prepared.new"),
    label: t("prepared.begin"),
    body: () => html`
      ${text(t("name"), draft, "name", { hint: groups[0]?.creature.name ?? t("untitled") })}
      ${text(t("prepared.zones"), draft, "zones", { hint: t("zone_hint") })}
      <fieldset><legend class="mb-heading">${t("side.foes")}</legend>
        ${repeat(groups, (group) => group, groupView)}
        ${monsters()}
        <p class="mb-quiet" role="status">${until(weighed().catch(() => ""))}</p>
      </fieldset>
      ${
        party.length
          ? checks(
              t("prepared.party"),
              draft,
              "heroes",
              party.map(({ id, name }) => [id, name]),
            )
          : html`<p class="mb-why">${t("prepared.no_party")}</p>`
      }`,
    save: () =>
      page.session.change({
        type: "new_encounter",
        name: draft.name ?? groups[0]?.creature.name ?? t("untitled"),
        zones: zoneNames(),
        creatures: groups.flatMap((group) =>
          Array(group.count).fill({ ...group.creature, zone: placeOf(group), hidden: group.hidden }),
        ),
        heroes: draft.heroes,
      }),
  });
}

/**
 * Keeps the fight on the board as an encounter.
 * @param {Page} page
 */
export function keepAsEncounter(page) {
  const { t, session } = page;
  const draft = { name: session.scene.title };
  openForm(page, {
    title: t("prepared.keep"),
    body: () => html`<p class="mb-quiet">${t("prepared.keep_help")}</p>
      ${text(t("name"), draft, "name", { required: true })}
      <p class="mb-why">${t("prepared.replaces")}</p>`,
    save: () => session.change({ type: "keep_encounter", name: draft.name?.trim() || t("untitled") }),
  });
}
