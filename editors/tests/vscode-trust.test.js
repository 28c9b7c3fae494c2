import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { fixture } from "./support/files.js";
import { step } from "./support/step.js";
import { VsCode } from "./support/vscode.js";

const code = new VsCode({ bundled: false });
const files = { "level.wave": fixture("level.wave"), "tools/wave": '#!/bin/sh\ntouch "$0.ran"\n' };

before(async () => {
  await code.start(files, { "security.workspace.trust.enabled": true, "wavesmith.path": "tools/wave" });
  chmodSync(join(code.folder, "tools/wave"), 0o755);
});
afterEach((t) => code.screenshot(t.name));
after(() => code.stop());

step("the user's relative path runs nothing from a folder that is not trusted", async () => {
  await code.open("level.wave");
  await code.page.locator(".notification-toast", { hasText: "a folder that is not trusted" }).waitFor();
  assert.ok(!existsSync(join(code.folder, "tools/wave.ran")));
});

step("wave on PATH still serves that folder", async () => {
  code.configure({ "wavesmith.path": "" });
  await code.shows(/entry grunt.*60%/);
});
