import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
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
