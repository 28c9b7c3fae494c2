// A game's folder on Wine's drive C, with files as a Windows editor saves them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PATIENCE_MS } from "../../../editors/tests/support/eventually.js";

export { eventually } from "../../../editors/tests/support/eventually.js";

export const BEASTS = "kind wolf { hp: 80 }\n\ntable beasts {\n  entry wolf\n}\n";
export const CAVE = 'import "../shared/beasts.wave"\n\nphase dusk for 10s {\n  table: beasts\n  rate: 1/s\n}\n';

export const crlf = (text) => text.replaceAll("\n", "\r\n");

const root = mkdtempSync(join(process.env.WINEPREFIX, "drive_c", "Case-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
let games = 0;

export class Game {
  constructor(files = {}) {
    const name = `Zoë Game ${++games}`;
    this.folder = join(root, name);
    /** The folder as Windows names it. */
    this.path = `C:\\${basename(root)}\\${name}`;
    for (const file of Object.entries({ "levels/Deep Cave.wave": CAVE, "shared/beasts.wave": BEASTS, ...files })) this.write(...file);
  }

  write(name, content) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), typeof content === "string" ? crlf(content) : content);
  }

  read(name, encoding = "utf8") {
    return readFileSync(join(this.folder, name), encoding);
  }

  /** Runs `wave`, which must end with `status`, and gives all that it printed. */
  wave(words, { status = 0, input = "", from = "." } = {}) {
    const options = { cwd: join(this.folder, from), input, encoding: "utf8", timeout: PATIENCE_MS };
    const result = spawnSync("wine", [process.env.WAVE_EXE, ...words], options);
    assert.equal(result.status, status, `wave ${words.join(" ")}\n${result.stdout}${result.stderr}`);
    return result.stdout + result.stderr;
  }

  /** Starts `wave`, for no longer than the test `t`. */
  start(t, words) {
    const child = spawn("wine", [process.env.WAVE_EXE, ...words], { cwd: this.folder });
    t.after(() => child.kill("SIGKILL"));
    return child;
  }
}
