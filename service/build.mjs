/** Builds the Foundry module and the board's page into the Python package: `node service/build.mjs [module|board]`. */
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const STATIC = inProject("service/mischia/static");
const LOOKED_UP_BY_FOUNDRY = /^controls\.board$|\.title$|^connection\.(name|label|hint|rebuild)$/;
const TARGETS = {
  module: {
    languages: ["en", "it"],
    unread: ["page", "example", "account", "convert", "cause"],
    entryPoints: { mischia: "foundry-module/scripts/main.js" },
    copies: { "module.json": "foundry-module/module.json", LICENSE: "LICENSE" },
  },
  board: {
    entryPoints: { page: "service/web/page/main.js" },
    copies: { "index.html": "service/web/page/index.html" },
  },
};

/** The licences of the libraries in a bundle, which ask to travel with their code. */
async function notices(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  let text = "This bundle includes the following libraries.\n";
  for (const folder of [...folders].sort()) {
    const { name, license } = JSON.parse(await readFile(inProject(`${folder}/package.json`), "utf8"));
    const file = (await readdir(inProject(folder))).find((entry) => /^licen[cs]e/i.test(entry));
    text += `\n== ${name} ==\n\n${file ? await readFile(inProject(`${folder}/${file}`), "utf8") : license}\n`;
  }
  return text;
}

/** Foundry looks up the names of settings, windows and tools itself, in a language file of nested keys. */
async function writeLanguage(language, folder) {
  const catalogue = JSON.parse(await readFile(inProject(`service/mischia/words/${language}.json`), "utf8"));
  const options = Object.entries(catalogue.option).map(([code, text]) => [`option.${code}`, text]);
  const MISCHIA = {};
  const named = Object.entries(catalogue.module).filter(([code]) => LOOKED_UP_BY_FOUNDRY.test(code));
  for (const [key, text] of [...named, ...options]) {
    const path = key.split(".");
    let group = MISCHIA;
    for (const name of path.slice(0, -1)) group = group[name] ??= {};
    group[path.at(-1)] = text;
  }
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `${language}.json`), JSON.stringify({ MISCHIA }));
}

/** Leaves out the groups of the catalogue that a bundle never reads. */
const without = (unread) => ({
  name: "words",
  setup: (bundler) =>
    bundler.onLoad({ filter: /words[\\/]\w+\.json$/ }, async ({ path }) => {
      const groups = Object.entries(JSON.parse(await readFile(path, "utf8")));
      const kept = Object.fromEntries(groups.filter(([group]) => !unread.includes(group)));
      return { contents: JSON.stringify(kept), loader: "json" };
    }),
});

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
  const { entryPoints, copies, languages = [], unread = [] } = TARGETS[name];
  const outdir = await mkdtemp(join(STATIC, ".draft-"));
  try {
    const { metafile } = await build({
      absWorkingDir: inProject("."),
      entryPoints,
      outdir,
      bundle: true,
      format: "esm",
      splitting: true, // What `import()` names is a file of its own, which shares the rest with its entry point.
      target: "es2022",
      minify: true,
      keepNames: true, // Foundry names its hooks after an application's class.
      sourcemap: true,
      metafile: true,
      plugins: [without(unread)],
    });
    await writeFile(join(outdir, "NOTICES.txt"), await notices(Object.keys(metafile.inputs)));
    for (const [to, from] of Object.entries(copies)) await cp(inProject(from), join(outdir, to));
    for (const language of languages) await writeLanguage(language, join(outdir, "lang"));
    await publish(outdir, join(STATIC, name));
  } finally {
    await rm(outdir, { recursive: true, force: true });
  }
}
