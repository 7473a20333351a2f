/** Builds the Foundry module and the board's page into the Python package: `node build.mjs [module|board]`. */
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const STATIC = here("../service/mischia/static");
const TARGETS = {
  module: {
    entryPoints: { mischia: "scripts/main.js" },
    copies: { "module.json": "module.json", lang: "lang", LICENSE: "../LICENSE" },
  },
  board: {
    entryPoints: { page: "scripts/page/main.js" },
    copies: { "index.html": "scripts/page/index.html" },
  },
};

/** The licences of the libraries in a bundle, which ask to travel with their code. */
async function notices(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  let text = "This bundle includes the following libraries.\n";
  for (const folder of [...folders].sort()) {
    const { name, license } = JSON.parse(await readFile(here(`${folder}/package.json`), "utf8"));
    const file = (await readdir(here(folder))).find((entry) => /^licen[cs]e/i.test(entry));
    text += `\n== ${name} ==\n\n${file ? await readFile(here(`${folder}/${file}`), "utf8") : license}\n`;
  }
  return text;
}

/** Replaces files one by one, so that a running service never finds one missing or half written. */
async function publish(draft, folder) {
  const names = await readdir(draft, { recursive: true });
  for (const name of names) {
    if ((await stat(join(draft, name))).isDirectory()) continue;
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await rename(join(draft, name), join(folder, name));
  }
  for (const name of await readdir(folder, { recursive: true })) {
    if (!names.includes(name)) await rm(join(folder, name), { recursive: true, force: true });
  }
}

await mkdir(STATIC, { recursive: true });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS)) {
  const { entryPoints, copies } = TARGETS[name];
  const outdir = await mkdtemp(join(STATIC, ".draft-"));
  try {
    const { metafile } = await build({
      absWorkingDir: here("."),
      entryPoints,
      outdir,
      bundle: true,
      format: "esm",
      target: "es2022",
      metafile: true,
    });
    await writeFile(join(outdir, "NOTICES.txt"), await notices(Object.keys(metafile.inputs)));
    for (const [to, from] of Object.entries(copies))
      await cp(here(from), join(outdir, to), { recursive: true });
    await publish(outdir, join(STATIC, name));
  } finally {
    await rm(outdir, { recursive: true, force: true });
  }
}
