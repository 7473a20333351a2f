/**
 * @import { Step } from "../fight.js"
 * @import { Page } from "../page.js"
 * @import { Draft } from "./gear.js"
 */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { EMBLEMS } from "../../board/icons.js";
import { portrait } from "../../board/views/parts.js";
import declared from "../../declared.json";
import { FOES, faces, OTHERS, PARTY } from "../scenes.js";
import { armoury } from "./armoury.js";
import { check, checks, openForm, select, text } from "./dialog.js";
import { COUNT, finder, take } from "./finder.js";
import { changesView, itemsView } from "./gear.js";
import { SCORES } from "./initiative.js";
import { length, typed } from "./lengths.js";
import { BLANK_STATS, counterName, statsView } from "./stats.js";
import { mapZones } from "./zone.js";

const SIZES = declared.Creature.size.choices;
const SENSES = declared.Creature.senses.choices;

/** The form's fields, each with the value at which a file leaves it out. */
const BLANK = {
  name: "",
  side: FOES,
  portrait: "",
  hidden: false,
  neutral: false,
  aloft: false,
  summoner: null,
  hp: null,
  ac: null,
  initiative_bonus: null,
  cr: null,
  speed: undefined,
  top_speed: 0,
  size: null,
  senses: {},
  ...BLANK_STATS,
  traits: [],
  changes: [],
  items: [],
  auras: [],
  statuses: [],
};

/**
 * @param {Page} page
 * @param {string} [id] Without it, new creatures.
 */
export function editCreature(page, id) {
  const { t, session } = page;
  const { creatures } = session.scene;
  const old = creatures.find((creature) => creature.id === id);
  const zones = mapZones(page).map((zone) => [zone.id, zone.name]);
  /** @param {Draft} creature */
  const drafted = (creature) => ({
    ...structuredClone({ ...BLANK, top_speed: undefined }),
    ...typed(t, creature),
  });
  /** @type {Draft} */
  const draft = { zone: zones[0]?.[0], count: 1, ...drafted(old ?? {}) };
  draft.name ||= id;
  draft.kept = !old || session.scene.heroes.includes(old.hero ?? "");
  const opened = structuredClone(draft);
  const monsters = finder(page, "monsters", async (key, form) => {
    const { side, portrait, hidden } = draft;
    Object.assign(draft, drafted((await take(page, key)).creature), { side, portrait, hidden, kept: false });
    return () => /** @type {HTMLInputElement} */ (form.querySelector("[name=count]")).select();
  });
  const library = armoury(page, draft);
  const summoners = creatures
    .filter((other) => other.id !== id)
    .map((other) => [other.id, other.name || other.id]);
  const usual = [PARTY, FOES, OTHERS];
  const sides = [...new Set([...usual, ...creatures.map(({ side }) => side)])];
  openForm(page, {
    title: old ? t("board.edit", { name: draft.name }) : t("new_creature"),
    body: () => html`
      ${old ? nothing : monsters()}
      ${text(t("name"), draft, "name", { required: true })}
      <div class="page-columns">
        ${select(
          t("side"),
          draft,
          "side",
          sides.map((side) => [side, usual.includes(side) ? t(`side.${side}`) : side]),
        )}
        ${old ? nothing : [select(t("zone"), draft, "zone", zones), text(t("count"), draft, "count", COUNT)]}
        ${text(t("hp"), draft, "hp", { number: { min: 1, max: 1e6 } })}
        ${text(t("ac"), draft, "ac", { number: { min: 0, max: 99 } })}
        ${text(t("initiative_bonus"), draft, "initiative_bonus", { number: SCORES, hint: "+0" })}
        ${text(t("initiative"), draft, "initiative", { number: SCORES, step: "any" })}
        ${length(t, t("field.own_speed"), draft, "speed", { required: old?.speed !== undefined, hint: t("speed_hint") })}
        ${text(t("cr"), draft, "cr")}
        <div @input=${library.rework}>${text(t("level"), draft, "level", { number: { min: 1, max: 30 } })}</div>
        ${select(t("creature_size"), draft, "size", [["", ""], ...SIZES.map((size) => [size, t(`size.${size}`)])])}
      </div>
      <div class="page-checks">
        ${check(t("board.hidden"), draft, "hidden")}
        ${draft.side === PARTY && !draft.summoner ? check(t("prepared.keep_hero"), draft, "kept") : nothing}
      </div>
      ${itemsView(
        page,
        draft.items,
        library.view(),
        draft.counters.map((/** @type {Draft} */ each) => [each.id, counterName(page, each)]),
      )}
      ${statsView(page, draft)}
      ${emblemsView(page, draft)}
      ${changesView(page, draft.changes)}
      <details class="page-item"><summary>${t("special")}</summary>
        <div class="page-columns">
          ${length(t, t("top_speed"), draft, "top_speed")}
          ${SENSES.map((sense) => length(t, t(`creature_trait.${sense}`), draft.senses, sense))}
          ${select(t("summoner"), draft, "summoner", [["", t("no_summoner")], ...summoners])}
        </div>
        <div class="page-checks">${check(t("aloft"), draft, "aloft")}${check(t("neutral"), draft, "neutral")}</div>
        ${checks(
          t("field.traits"),
          draft,
          "traits",
          declared.Creature.traits.choices.map((trait) => [trait, t(`creature_trait.${trait}`)]),
        )}
      </details>`,
    async save() {
      await library.ready();
      const { count, zone, initiative } = draft;
      const added = { do: "add_creature", ...fieldsOf(draft), zone, initiative };
      await session.edit(...(id ? changes(id, opened, draft) : Array(count).fill(added)));
    },
    remove: Boolean(old) && (() => session.edit({ do: "remove_creature", id })),
  });
}

/**
 * @param {Page} page
 * @param {Draft} draft
 */
function emblemsView({ t, session }, draft) {
  const own = draft.portrait.startsWith("data:") ? [draft.portrait] : [];
  /** @param {string} choice */
  const face = (choice) =>
    faces([
      ...session.scene.creatures,
      { id: "?", side: draft.side, name: draft.name, portrait: choice },
    ]).pop();
  return html`<fieldset><legend class="mb-heading">${t("emblem")}</legend><div class="page-emblems">
    ${["", ...own, ...Object.keys(EMBLEMS)].map(
      (choice) => html`<label>
        <input type="radio" name="portrait" .checked=${live(draft.portrait === choice)}
          aria-label=${t(Object.hasOwn(EMBLEMS, choice) ? `emblem.${choice}` : choice ? "emblem.own" : "emblem.initials")}
          @change=${() => Object.assign(draft, { portrait: choice })}>
        ${portrait(/** @type {NonNullable<ReturnType<typeof face>>} */ (face(choice)))}
      </label>`,
    )}
  </div></fieldset>`;
}

/**
 * The form as a scenario's creature. Lengths stay as typed: the service reads them as it reads a file's.
 * @param {Draft} draft
 */
function fieldsOf(draft) {
  const fields = Object.entries(BLANK).map(([key, blank]) => [key, draft[key] ?? blank]);
  const changes = draft.changes.map((/** @type {Draft} */ change) => ({ source: change.name, ...change }));
  const kept = draft.kept && (Boolean(draft.hero) || (draft.side === PARTY && !draft.summoner));
  return { ...Object.fromEntries(fields), changes, kept };
}

/**
 * Only what the GM has changed in the form.
 * @param {string} id
 * @param {Draft} opened
 * @param {Draft} draft
 * @returns {Step[]}
 */
function changes(id, opened, draft) {
  /** @type {Draft} */
  const before = fieldsOf(opened);
  const changed = Object.entries(fieldsOf(draft)).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]),
  );
  const [was, score] = [opened.initiative ?? null, draft.initiative ?? null];
  return [
    ...(changed.length ? [{ do: "edit_creature", id, ...Object.fromEntries(changed) }] : []),
    ...(score === was ? [] : [{ do: "initiative", values: { [id]: score }, edit: true }]),
  ];
}
