import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { eventually } from "./support/eventually.js";
import { fixture } from "./support/files.js";
import { VsCode } from "./support/vscode.js";

const code = new VsCode();
const files = { "level.wave": fixture("level.wave"), "empty.wave": "" };

before(() => code.start(files, { "wavesmith.path": "tools/wave" }));
afterEach((t) => code.screenshot(t.name.replaceAll(/\W+/g, "-")));
after(() => code.stop());

test("says when wave is missing", async () => {
  await code.open("level.wave");
  const message = 'The setting wavesmith.path is "tools/wave", but there is no program there.';
  await code.page.locator(".notification-toast", { hasText: message }).waitFor();
});

test("colours a level without the server", async () => {
  const colourOf = (text) =>
    code.editor.locator(".view-line span span").getByText(text, { exact: true }).first().getAttribute("class");
  await eventually(async () => {
    const colours = await Promise.all(["phase", "opening", "rate", "30/min"].map(colourOf));
    assert.equal(new Set(colours).size, 4);
  });
});

test("expands a snippet", async () => {
  await code.open("empty.wave");
  await code.page.keyboard.type("cycl");
  await code.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "cycle" }).waitFor();
  await code.page.keyboard.press("Tab");
  await eventually(async () => assert.equal(await code.text(), "cycle { length: 1s, every: 10s }"));
});
