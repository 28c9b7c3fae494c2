import { mkdirSync, mkdtempSync, rmSync, writeFileSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const editors = fileURLToPath(new URL("../..", import.meta.url));
export const repository = dirname(editors);

export const fixture = (name) => readFileSync(join(editors, "tests/fixtures", name), "utf8");

const root = mkdtempSync(join(tmpdir(), "wave-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

/** A folder with these files in it, which goes when the process ends. */
export function scratch(files = {}) {
  const folder = join(mkdtempSync(join(root, "case-")), "game");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** An environment in which an editor sees none of the user's own set-up. */
export function emptyHome() {
  const home = scratch();
  const folders = ["CONFIG", "DATA", "CACHE", "STATE"].map((kind) => [`XDG_${kind}_HOME`, join(home, kind)]);
  return { ...process.env, HOME: home, ...Object.fromEntries(folders) };
}
