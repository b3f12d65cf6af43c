// Bundles the page. Usage: node scripts/bundle.js ENGINE_FOLDER OUTPUT_FOLDER
// ENGINE_FOLDER holds what wasm-bindgen made of crates/web, and its libraries' licences.txt.
// The manual must have been built already, in the folder above OUTPUT_FOLDER.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";

import { build } from "esbuild";

const [engine, outdir] = process.argv.slice(2).map((path) => resolve(path));
if (!engine || !outdir) throw new Error("usage: node scripts/bundle.js ENGINE_FOLDER OUTPUT_FOLDER");
const common = { bundle: true, minify: true, target: "es2022", outdir };

rmSync(outdir, { recursive: true, force: true });
cpSync("static", outdir, { recursive: true });
cpSync(join(engine, "linstock_web_bg.wasm"), join(outdir, "engine.wasm"));

// What comes with linstock never changes, so the engine is asked now, and not on every visit.
/** @type {{ initSync: (options: { module: Buffer }) => unknown, answer: (request: string) => string }} */
// eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- wasm-bindgen has only just written it
const { initSync, answer } = await import(
  `data:text/javascript;base64,${readFileSync(join(engine, "linstock_web.js"), "base64")}`
);
initSync({ module: readFileSync(join(outdir, "engine.wasm")) });
const reply = answer('{"ask": "catalogue"}');
if (!reply.startsWith('{"answer"')) throw new Error(reply);

const { metafile } = await build({
  ...common,
  define: { CATALOGUE: reply },
  metafile: true,
  entryPoints: { page: "src/main.tsx", worker: "src/engine/worker.ts" },
  alias: { "linstock-web": join(engine, "linstock_web.js") },
  loader: { ".rhai": "text" },
});

// Minifying drops the notices that the libraries' licences ask us to keep.
const packages = Object.keys(metafile.inputs).flatMap((path) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
const notices = [...new Set(packages)].map((folder) => {
  const licences = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  if (licences.length === 0) throw new Error(`${folder} has no licence file`);
  const texts = licences.map((file) => readFileSync(join(folder, file), "utf8"));
  return [folder.replace("node_modules/", ""), ...texts].join("\n\n");
});
writeFileSync(
  join(outdir, "licences.txt"),
  [...notices, readFileSync(join(engine, "licences.txt"), "utf8")].join("\n\n"),
);

/**
 * Writes the service worker for a folder, which keeps these files of it.
 * @param {string} folder
 * @param {string[]} files
 */
async function keepOffline(folder, files) {
  const hash = files.reduce((hash, file) => hash.update(readFileSync(join(folder, file))), createHash("sha256"));
  const [VERSION, FILES] = [JSON.stringify(hash.digest("hex").slice(0, 16)), JSON.stringify(files)];
  const define = { FILES, VERSION, IS_MANUAL: String(folder !== outdir) };
  await build({ ...common, outdir: folder, entryPoints: ["offline/offline.ts"], define });
}

await keepOffline(outdir, readdirSync(outdir).sort());
const manual = readdirSync(dirname(outdir), { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll(sep, "/"))
  .filter((path) => /\.(html|css|js|svg)$/.test(path) && !/^(play\/|print\.|404\.|offline\.|searchindex)/.test(path));
await keepOffline(dirname(outdir), manual.sort());
