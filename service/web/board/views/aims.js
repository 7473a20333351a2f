/**
 * The item in a creature's hand: the best aims of an area, or else who is in range.
 * @import { Aim } from "#wire"
 * @import { Board } from "../board.js"
 * @import { Gear } from "../index.js"
 * @import { Picture } from "../picture.js"
 * @import { Picks, Tool } from "../tools.js"
 */
import { html, nothing } from "lit-html";
import { BrickWall, Crosshair, TriangleAlert } from "lucide";
import { figures } from "../figures.js";
import { icon } from "../icons.js";
import { NO_PICKS } from "../tools.js";
import { bands } from "./act.js";
import { atLevel, levelView } from "./levels.js";
import { portrait, row, tag } from "./parts.js";

/**
 * @param {Picture} picture
 * @param {Aim} aim
 * @param {number} rank
 */
function aimText(picture, { zones, enemies, allies }, rank) {
  const { t } = picture;
  const place = picture.zoneNames(zones);
  const counts = t("counts", { enemies: enemies.length, allies: allies.length });
  return html`<span class="mb-badge" ?data-best=${rank === 1}>${rank}</span>
    <span class="mb-row-text">
      <span>${place ? html`${place} <span class="mb-quiet">· ${counts}</span>` : counts}</span>
      <span class="mb-facts">
        ${enemies.length ? tag(Crosshair, picture.names(enemies)) : nothing}
        ${allies.length ? tag(TriangleAlert, picture.names(allies), "warning") : nothing}
      </span>
    </span>`;
}

/**
 * @param {Board} board
 * @param {Tool} tool
 * @param {Gear} gear
 */
export function aimsView(board, tool, gear) {
  const { picture, adviser } = board;
  const { t } = picture;
  const reach = adviser.reach(gear);
  const area = reach?.area !== "none";
  /**
   * @param {Picks} picks
   * @returns {(pointed: boolean) => unknown}
   */
  const previewing = (picks) => (pointed) =>
    board.tool === tool && (pointed ? board.preview(tool.event(picks)) : board.point(null));
  /**
   * @param {unknown} content
   * @param {Picks} picks
   */
  const aimRow = (content, picks) =>
    row(content, () => board.press(tool.event(picks), () => board.confirm(picks), picks), previewing(picks));
  const aims = adviser.aims?.aims.map((aim, index) =>
    aimRow(aimText(picture, aim, index + 1), { at: aim.at, zones: aim.zones }),
  );
  const targets = reach?.creatures.map((creature) =>
    row(
      html`${portrait(picture.face(creature))}${picture.name(creature)}`,
      () => board.choose({ creature }),
      previewing({ at: [creature], zones: [] }),
    ),
  );
  const links = adviser.aims?.links.map(({ note, across }) =>
    aimRow(html`${icon(BrickWall)}${picture.say(note)}`, {
      ...NO_PICKS,
      ...(across ? { across } : { loose: true }),
    }),
  );
  const rows = area ? aims : targets;
  const why = area ? (adviser.aims?.notes ?? []) : [];
  return html`<div class="mb-card">
      <div><strong>${gear.name}</strong> <span class="mb-quiet">${why.length ? "" : bands(picture, reach)}</span></div>
      ${gear.figures ? html`<p>${figures(t, gear.figures)}</p>` : nothing}
      ${why.length ? html`<p class="mb-why">${why.map((note) => picture.say(note)).join(" · ")}</p>` : nothing}
      ${board.host.use ? nothing : castingView(board, tool, gear)}
    </div>
    ${links?.length ? html`<h3 class="mb-heading">${t("as_a_wall")}</h3><div class="mb-rows">${links}</div>` : nothing}
    <h3 class="mb-heading">${t(area ? "best_aims" : "in_reach")}</h3>
    <div class="mb-rows">${rows?.length === 0 ? html`<p class="mb-quiet">${t("nobody_in_reach")}</p>` : rows}</div>`;
}

/**
 * What a caster may decide about a spell or an area. A host that takes over using items asks this in its own way.
 * @param {Board} board
 * @param {Tool} tool
 * @param {Gear} gear
 */
function castingView(board, { actor = "", includeSelf }, gear) {
  const { t } = board.picture;
  const reach = board.adviser.reach(gear);
  const own = board.adviser.gear.find(({ id }) => id === gear.id) ?? gear;
  const level = levelView(board, [own], gear.item?.spell_level ?? 0, (chosen) =>
    board.recast(atLevel(own, chosen), includeSelf),
  );
  const self = html`<label class="mb-inline">
    <input type="checkbox" .checked=${includeSelf} @change=${() => board.recast(gear, !includeSelf)}>
    ${t("include_self", { name: board.picture.name(actor) })}
  </label>`;
  return html`<div class="mb-facts mb-quiet">
    ${level}
    ${reach?.range === "self" && reach.area !== "none" ? self : nothing}
  </div>`;
}
