/**
 * The self-check: tries what the module relies on in a live world, and writes a report for a bug. It is a bundle
 * of its own, so reach it only by `import()`.
 */

import { conflicts, neighbours } from "../foundry/neighbours.js";
import { causeOf } from "../foundry/notices.js";
import { connection } from "../settings/options.js";
import { zonesOf } from "../settings/zones.js";
import { status } from "../writer/election.js";
import { DND5E } from "./dnd5e.js";
import { DOCUMENTS } from "./documents.js";
import { INTERFACE } from "./interface.js";
import { NEIGHBOURS } from "./neighbours.js";
import { expect } from "./probing.js";
import { makeScratch, scratchDocuments } from "./scratch.js";

/** @typedef {{verdict: "ok" | "FAILED" | "not tried", name: string, detail?: string}} Result */

const PATIENCE_MS = 20_000;

/**
 * @param {string} name
 * @param {() => Promise<string | undefined>} probe
 * @returns {Promise<Result>}
 */
async function attempt(name, probe) {
  /** @type {Promise<never>} */
  const late = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("it never finished")));
  try {
    const excuse = await Promise.race([probe(), late]);
    return { verdict: excuse ? "not tried" : "ok", name, detail: excuse };
  } catch (error) {
    return { verdict: "FAILED", name, detail: causeOf(error) };
  }
}

/**
 * Puts back the view and the encounter, and removes the scratch documents, each whatever became of the others.
 * @param {Scene | null} viewed
 * @param {Combat[]} active
 */
async function tidy(viewed, active) {
  const steps = [
    () => viewed !== canvas.scene && viewed?.view(),
    ...scratchDocuments().map((document) => () => document.delete()),
    ...active.map((combat) => () => combat.active || combat.activate()),
  ];
  for (const step of steps) await Promise.resolve().then(step).catch(console.error);
  expect(
    "left behind",
    scratchDocuments().map(({ uuid }) => uuid),
    [],
  );
  return undefined;
}

export async function selfCheck() {
  const viewed = canvas.scene;
  const active = game.combats.filter((combat) => combat.active && !combat.flags.mischia?.scratch);
  /** @type {import("./scratch.js").Scratch | undefined} */
  let scratch;
  const results = [
    await attempt("scratch documents are made", async () => {
      scratch = await makeScratch();
    }),
  ];
  const sets = [DOCUMENTS, DND5E, INTERFACE, ...neighbours.map(({ id }) => NEIGHBOURS[id] ?? {})];
  for (const [name, probe] of sets.flatMap(Object.entries)) {
    results.push(await attempt(name, async () => (scratch ? probe(scratch) : "there is no scratch scene")));
  }
  results.push(await attempt("scratch documents are removed", () => tidy(viewed, active)));

  const count = (/** @type {string} */ wanted) => results.filter(({ verdict }) => verdict === wanted).length;
  return { passed: count("ok"), failed: count("FAILED"), text: report(results) };
}

/**
 * In English, for whoever mends the module. An error's text is not ours, so the key is struck out of it.
 * @param {Result[]} results
 */
function report(results) {
  const { key } = connection();
  const modules = /** @type {Loose[]} */ (game.modules.contents)
    .filter(({ active }) => active)
    .map(({ id, version }) => `${id} ${version ?? ""}`.trim());
  const text = [
    `Mischia self-check: Foundry ${game.version}, dnd5e ${game.system.version} (${dnd5e.settings.rulesVersion})`,
    `Modules: ${modules.join(", ")}`,
    `Page: ${location.protocol} ${navigator.userAgent}`,
    `Rules service: ${status()}`,
    `Conflicts: ${conflicts().join(", ") || "none"}`,
    `Zones with a ceiling: ${game.scenes.contents.flatMap((scene) => zonesOf(scene)).filter((zone) => "top" in zone).length}`,
    "",
    ...results.map(
      ({ verdict, name, detail }) => `${verdict.padEnd(10)}${name}${detail ? ` (${detail})` : ""}`,
    ),
  ].join("\n");
  return key ? text.replaceAll(key, "[key]") : text;
}
