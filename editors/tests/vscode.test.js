import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { eventually } from "./support/eventually.js";
import { fixture } from "./support/files.js";
import { step } from "./support/step.js";
import { VsCode } from "./support/vscode.js";

const code = new VsCode();
const task = { label: "build the level", type: "shell", command: "wave build level.wave -o level.json", problemMatcher: [] };
const files = {
  "level.wave": fixture("level.wave"),
  "empty.wave": "",
  ".vscode/tasks.json": JSON.stringify({ version: "2.0.0", tasks: [{ ...task, group: { kind: "build", isDefault: true } }] }),
};
const fileHas = (name, pattern) => eventually(() => assert.match(readFileSync(join(code.folder, name), "utf8"), pattern));

before(() => code.start(files, { "wavesmith.path": "tools/wave" }));
afterEach((t) => code.screenshot(t.name));
after(() => code.stop());

step("says when wave is missing", async () => {
  await code.open("level.wave");
  const message = 'The setting wavesmith.path is "tools/wave", but there is no program there.';
  await code.page.locator(".notification-toast", { hasText: message }).waitFor();
});

step("colours a level without the server", async () => {
  const colourOf = (text) =>
    code.editor.locator(".view-line span span").getByText(text, { exact: true }).first().getAttribute("class");
  await eventually(async () => {
    const colours = await Promise.all(["phase", "opening", "rate", "30/min"].map(colourOf));
    assert.equal(new Set(colours).size, 4);
  });
});

step("expands a snippet", async () => {
  await code.open("empty.wave");
  await code.command("Snippets: Insert Snippet");
  await code.page.locator(".quick-input-box input").fill("cycle");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "cycle" }).first().click();
  await eventually(async () => assert.equal(await code.text(), "cycle { length: 1s, every: 10s }"));
});

step("says when the setting names another program", async () => {
  code.configure({ "wavesmith.path": "false" });
  await code.page.locator(".notification-toast", { hasText: "Is it Wavesmith's wave command?" }).waitFor();
});

step("uses its own wave once the setting is cleared", async () => {
  await code.command("Notifications: Clear All Notifications");
  code.configure({ "wavesmith.path": "" });
  await code.open("level.wave");
  await code.shows(/entry grunt.*60%/);
});

step("shows a diagnostic", async () => {
  await code.goTo(9, 15);
  await code.page.keyboard.press("Backspace");
  await code.editor.locator(".squiggly-error").waitFor();
  await code.command("Show or Focus Hover");
  await code.hover.getByText("hord").first().waitFor();
});

step("applies a quick fix", async () => {
  await code.page.keyboard.press("Escape");
  await code.page.keyboard.press("Control+.");
  await code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "horde" }).waitFor();
  await code.page.keyboard.press("Enter");
  await code.shows(/table: horde\n +rate: 30/);
  await code.editor.locator(".squiggly-error").waitFor({ state: "detached" });
});

for (const theme of ["dark", "light"]) {
  step(`draws a ramp in a ${theme} hover`, async () => {
    await code.theme(theme);
    await code.goTo(10, 17);
    await code.command("Show or Focus Hover");
    await code.hover.getByText("75/min").first().waitFor();
    const chart = code.hover.locator("img[src^='data:image/svg']");
    await eventually(async () => assert.ok(await chart.evaluate((image) => image.naturalWidth > 0)));
  });
}

step("completes a field", async () => {
  await code.goTo(17, 12);
  await code.page.keyboard.press("Enter");
  await code.complete("jit", "jitter");
  await code.page.keyboard.type("5%");
  await code.shows(/^ {2}jitter: 5%$/m);
});

step("offers a declaration once", async () => {
  await code.page.keyboard.press("Control+End");
  await code.page.keyboard.insertText("segm");
  await code.command("Trigger Suggest");
  const rows = code.page.locator(".suggest-widget .monaco-list-row", { hasText: /^\s*segment/ });
  await rows.first().waitFor();
  assert.equal(await rows.count(), 1);
  await code.page.keyboard.press("Escape");
  await code.page.keyboard.press("Control+Backspace");
});

step("renames a table", async () => {
  await code.goTo(2, 8);
  await code.page.keyboard.press("F2");
  await code.page.locator(".rename-box input").fill("swarm");
  await code.page.keyboard.press("Enter");
  await code.shows(/table swarm[^]*table: swarm[^]*table: swarm/);
});

step("formats", async () => {
  await code.goTo(9, 9);
  await code.page.keyboard.insertText("   ");
  await code.shows(/table: {4}swarm/);
  await code.command("Format Document");
  await code.shows(/table: swarm[^]*table: swarm/);
});

step("a terminal has the extension's wave", async () => {
  await code.command("Terminal: Create New Terminal");
  await code.page.locator(".terminal.xterm.focus").waitFor();
  await code.page.keyboard.type("command -v wave >found.txt && wave --version >>found.txt\n");
  await fileHas("found.txt", /extensions\/wavesmith\.wavesmith-[^/]+\/bin\/wave\nwave \d/);
});

step("so has a task", async () => {
  await code.command("Tasks: Run Build Task");
  await fileHas("level.json", /grunt/);
});
