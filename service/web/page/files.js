/** Files coming in and going out. */

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @param {string} title What the file is named after.
 */
export function save(text, title) {
  const name = title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "mischia";
  download(`${name.toLowerCase().slice(0, 60)}.json`, text);
}

/** @param {(files: File[]) => void} then */
export function pick(then) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => then([...(input.files ?? [])]));
  input.click();
}

/** @param {(files: File[], zone: string | undefined) => void} then With the zone they were dropped on. */
export function acceptDrops(then) {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.dataset.dropping = "";
  });
  addEventListener("dragleave", () => delete document.body.dataset.dropping);
  addEventListener("drop", (event) => {
    delete document.body.dataset.dropping;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const zone = event.target instanceof Element ? event.target.closest(".mb-plan > [data-zone]") : null;
    then([...event.dataTransfer.files], zone?.getAttribute("data-zone") ?? undefined);
  });
}
