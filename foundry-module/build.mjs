/** Builds the Foundry module and the board's page into the Python package: `node build.mjs [module|board]`. */
import { cp, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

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

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS)) {
  const { entryPoints, copies } = TARGETS[name];
  const outdir = here(`../service/mischia/static/${name}`);
  await rm(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: here("."),
    entryPoints,
    outdir,
    bundle: true,
    format: "esm",
    target: "es2022",
  });
  for (const [to, from] of Object.entries(copies))
    await cp(here(from), `${outdir}/${to}`, { recursive: true });
}
