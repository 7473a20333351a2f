/**
 * Handing the service a file, or what an earlier release kept in this browser.
 * @import { Page } from "./page.js"
 */
import { LinkError } from "../client/index.js";
import { keptEarlier } from "./storage.js";

/** As campaign/opening.py has it. */
const MOST_BYTES = 2 ** 25;

/** @param {Blob} content */
async function zipped(content) {
  if (content.size > MOST_BYTES) throw new LinkError("too_large");
  const stream = content.stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Opens scenarios and what was prepared, adds creatures exported from Foundry, and reports on every file.
 * @param {Page} page
 * @param {File[]} files
 * @param {string} [zone]
 */
export async function openFiles(page, files, zone) {
  /** @type {string[][]} */
  const [done, failures] = [[], []];
  page.tell(null);
  for (const file of page.session.shown ? files : []) {
    try {
      const data = await zipped(file);
      const reply = await page.session.change({ type: "open_file", name: file.name, data, zone });
      done.push(...(reply.told ?? []));
      failures.push(...(reply.problems ?? []));
    } catch (error) {
      const unread = error instanceof DOMException || error instanceof TypeError;
      const why = unread ? page.t("unreadable", { cause: "" }) : page.why(error);
      failures.push(why.includes(file.name) ? why : `${file.name}: ${why}`);
    }
  }
  page.tell([...new Set(done), ...failures].join(" "), failures.length > 0);
}

/**
 * It happens once for each file of campaigns, and the browser's copy stays.
 * @param {Page} page
 */
export async function takeOver(page) {
  const kept = keptEarlier();
  if (!kept.length) return;
  const { store } = await page.session.ask({ type: "campaigns" });
  if (store === page.settings.taken) return;
  const data = await zipped(new Blob([JSON.stringify(Object.fromEntries(kept))]));
  const { campaign, problems } = await page.session.ask({ type: "take_over", data });
  page.set({ taken: store, ...(campaign && { campaign }) });
  page.tell([...(campaign ? [page.t("storage.taken")] : []), ...problems].join(" "), problems.length > 0);
}
