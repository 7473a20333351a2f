/** Keeps the drawing on the canvas in step with the fight and the tokens. */

import { on, safely } from "../../foundry/notices.js";
import { zonesOf } from "../../settings/zones.js";
import { viewOf } from "../../table/saved.js";
import { FIGHT_CHANGES, fightOn, gmViewOf } from "../fights.js";
import { meleesOf } from "../melees.js";
import { EDITOR_TOGGLED, ZonesWindow } from "../windows/zones.js";
import { drawAuras, drawBand, drawLetters } from "./figures.js";
import { drawLinks, drawMark, drawZone } from "./ground.js";
import { drawLines } from "./lines.js";
import { isOnThisLevel, Sheet } from "./sheet.js";

/**
 * @import { EffectView, Line } from "#wire"
 * @import { Melee } from "../melees.js"
 */

/** @type {Record<"ground" | "under" | "over", Sheet> | null} The last two lie under and over the tokens. */
let sheets = null;
/** @type {{melees: Melee[], auras: EffectView[], lines: Line[]}} Those of the last view. */
let figures = { melees: [], auras: [], lines: [] };
let queued = false;

function show() {
  if (!sheets) return;
  const { ground } = sheets;
  const combat = fightOn(canvas.scene);
  const view = combat && viewOf(combat);
  const effects = (combat && gmViewOf(combat)?.effects) ?? [];
  const editing = ZonesWindow.isOpen;
  const zones = editing || view?.zones.length ? zonesOf(canvas.scene).filter(isOnThisLevel) : [];
  ground.redraw(() => {
    for (const zone of zones) drawZone(ground, zone);
    if (editing) drawLinks(ground, zones);
    for (const mark of view?.marks ?? []) {
      const names = effects
        .filter(({ circle }) => circle?.join() === mark.circle.join())
        .map(({ name }) => name);
      drawMark(ground, mark, names.join(", "));
    }
  });

  const auras = effects.filter(({ traits }) => traits.includes("aura"));
  const lines = view?.lines?.filter(isOnThisLevel) ?? []; // A view that an earlier release saved has none.
  figures = { melees: combat ? meleesOf(combat) : [], auras, lines };
  follow();
}

/** Many tokens may be refreshed in one frame, and they share one drawing. */
function follow() {
  if (queued) return;
  queued = true;
  queueMicrotask(() => safely(drawFigures));
}

function drawFigures() {
  queued = false;
  if (!sheets) return;
  const [{ under, over }, { melees, auras, lines }] = [sheets, figures];
  under.redraw(() => {
    drawAuras(under, auras);
    for (const melee of melees) drawBand(under, melee);
  });
  over.redraw(() => {
    drawLines(over, lines);
    for (const melee of melees) drawLetters(over, melee);
  });
}

function tearDown() {
  for (const sheet of Object.values(sheets ?? {})) sheet.destroy();
  sheets = null;
}

export function registerCanvas() {
  on("canvasReady", () => {
    tearDown();
    const tokens = canvas.tokens?.zIndex ?? 0;
    sheets = {
      ground: new Sheet("mischia.ground", tokens - 2),
      under: new Sheet("mischia.under", tokens - 1),
      over: new Sheet("mischia.over", tokens + 1),
    };
    show();
  });
  on("canvasTearDown", tearDown);
  for (const hook of [...FIGHT_CHANGES, "renderCombatTracker", EDITOR_TOGGLED]) on(hook, show);
  for (const hook of ["refreshToken", "deleteToken", "sightRefresh"]) on(hook, follow);
}
