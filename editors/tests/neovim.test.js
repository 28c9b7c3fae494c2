import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PATIENCE_MS } from "./support/eventually.js";
import { editors, emptyHome, fixture, scratch } from "./support/files.js";

const env = { ...emptyHome(), EDITORS: editors, PATIENCE_MS };
const scripts = join(editors, "tests/neovim");

// Each script gets a fresh Neovim, set up as docs/editors.md says.
for (const script of readdirSync(scripts)) {
  test(script, () => {
    const setUp = "lua vim.opt.runtimepath:append(vim.env.EDITORS .. '/neovim')";
    const helpers = "lua T = dofile(vim.env.EDITORS .. '/tests/support/neovim.lua')";
    const args = ["--headless", "--clean", "--cmd", setUp, "--cmd", helpers, "-l", join(scripts, script)];
    const cwd = scratch({ "level.wave": fixture("level.wave") });
    const { status, stderr, error } = spawnSync("nvim", args, { cwd, env, encoding: "utf8", timeout: 3 * PATIENCE_MS });
    assert.equal(status, 0, error ?? stderr);
  });
}
