import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually } from "./support/eventually.js";
import { editors, emptyHome, fixture, scratch } from "./support/files.js";

const env = { ...emptyHome(), COLORTERM: "truecolor", LANG: "C.UTF-8" };
const cwd = scratch({ "level.wave": fixture("level.wave") });
const run = (command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8" });
const tmux = (...args) => run("tmux", "-S", join(env.HOME, "tmux"), ...args);
const install = () => run(join(editors, "helix/install.sh"));
const shows = (pattern) => eventually(() => assert.match(tmux("capture-pane", "-p"), pattern));

before(async () => {
  install();
  writeFileSync(join(env.XDG_CONFIG_HOME, "helix/config.toml"), "editor.lsp.display-inlay-hints = true\n");
  tmux("new-session", "-d", "-x", "120", "-y", "45", "hx", "level.wave");
  await shows(/phase opening/);
});
after(() => tmux("kill-session"));

test("installing again changes nothing", () => {
  const languages = () => readFileSync(join(env.XDG_CONFIG_HOME, "helix/languages.toml"), "utf8");
  const first = languages();
  install();
  assert.equal(languages(), first);
});

test("colours a level", () => {
  const screen = tmux("capture-pane", "-p", "-e");
  const colourOf = (text) => new RegExp(`38;2;([\\d;]+)m${text}`).exec(screen)?.[1] ?? assert.fail(screen);
  assert.equal(new Set(["phase", "30/min", "horde"].map(colourOf)).size, 3);
});

test("indents inside a block", async () => {
  tmux("send-keys", "15gg", "o", "jitter: 5%", "Escape");
  await shows(/16 {4}jitter: 5%/);
});

test("previews a ramp", async () => {
  await shows(/60%/);
  tmux("send-keys", "10gg", "f>", "Space", "k");
  await shows(/▅[^]*75\/min|75\/min[^]*▅/);
  tmux("send-keys", "Escape");
});

test("shows a diagnostic and applies its fix", async () => {
  tmux("send-keys", "9gg", "gl", "d", "h");
  await shows(/`hord`/);
  tmux("send-keys", "Space", "a");
  await shows(/`horde`/);
  tmux("send-keys", "Enter");
  await shows(/ 9 +table: horde/);
});
