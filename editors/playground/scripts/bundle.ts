// Writes the site. Usage: bundle.ts MODULE.wasm
// It has only classic scripts and fetches nothing, so it also works when index.html is opened from disk.
import { copyFileSync, createReadStream, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

import { type BuildOptions, buildSync } from "esbuild";
import lzma from "lzma-native";

import { gatherLibrary } from "./library";
import { DIST } from "./site";

const ROOT = join(import.meta.dirname, "..");
const packages = new Set<string>();

function bundled(entry: string, options: BuildOptions = {}): string {
  const { outputFiles, metafile } = buildSync({
    ...options,
    absWorkingDir: ROOT,
    entryPoints: [`src/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    packages.add(/^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? "../..");
  }
  return outputFiles.map((it) => it.text).join("");
}

/** Of Wavesmith, and of each npm package that is in the bundle. */
function licences(): string {
  const sections = [...packages].sort().map((folder) => {
    const read = (name: string): string => readFileSync(join(ROOT, folder, name), "utf8");
    const texts = readdirSync(join(ROOT, folder))
      .filter((it) => /^licen[cs]e/i.test(it))
      .map(read);
    const terms = texts.length > 0 ? texts : [(JSON.parse(read("package.json")) as { license: string }).license];
    return [folder.split("node_modules/")[1] ?? "Wavesmith", ...terms].join("\n\n");
  });
  return sections.join(`\n${"-".repeat(80)}\n`);
}

const module = await buffer(createReadStream(process.argv[2] ?? "").pipe(lzma.createCompressor()));
const define = { WORKER_SOURCE: JSON.stringify(bundled("engine/worker.ts")), LIBRARY: JSON.stringify(gatherLibrary()) };
const policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const files = {
  "app.js": bundled("main.ts", { define }),
  "app.css": bundled("styles/app.css"),
  "engine.js": `var wavesmithModule = "${module.toString("base64")}";\n`,
  "report.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><script>${bundled("panels/report-frame.ts")}</script>\n`,
  "licences.txt": licences(),
};

rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
copyFileSync(join(ROOT, "src/index.html"), join(DIST, "index.html"));
for (const [name, text] of Object.entries(files)) {
  writeFileSync(join(DIST, name), text);
}
console.log(`Built ${DIST}.`);
