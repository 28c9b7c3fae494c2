import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { eventually } from "./support/eventually.js";
import { fixture } from "./support/files.js";
import { step } from "./support/step.js";
import { VsCode } from "./support/vscode.js";

const code = new VsCode();
const files = {
  "level.wave": fixture("level.wave"),
  "cave.wave": fixture("cave.wave"),
  "beasts.wave": "\ntable beasts {\n  entry wolf\n}\n",
  "checked.wave": fixture("checked.wave"),
  "pond.wave": fixture("pond.wave"),
  "tuned.wave": fixture("tuned.wave"),
};

// A webview is a frame in a frame, and the inner one is replaced with each report.
const report = () => code.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
const reportShows = (text) => report().getByText(text).locator("visible=true").first().waitFor();
const lens = (text) => code.editor.locator(".codelens-decoration a", { hasText: text });

before(() => code.start(files));
afterEach((t) => code.screenshot(t.name));
after(() => code.stop());

step("shows the report beside the file", async () => {
  await code.open("level.wave");
  await code.page.getByRole("button", { name: "Open Preview to the Side" }).click();
  await reportShows("phase siege");
  await reportShows("50 seeds");
  assert.ok(await code.editor.isVisible());
});

step("a click on a phase goes to its source", async () => {
  await report().locator("svg[data-line]", { hasText: "siege" }).first().click();
  await code.cursorAt(15, 1);
});

step("follows unsaved edits, and keeps its place", async () => {
  await report().locator("body").evaluate(() => globalThis.scrollTo(0, 120));
  await code.goTo(15, 12);
  await code.page.keyboard.type("_two");
  await reportShows("phase siege_two");
  await eventually(async () => assert.equal(await report().locator("body").evaluate(() => globalThis.scrollY), 120));
});

step("keeps the last report while the level has errors", async () => {
  await code.goTo(16, 15);
  await code.page.keyboard.type("x ");
  await reportShows("This is the last report that worked.");
  assert.match(await report().getByRole("status").innerText(), /level\.wave:16:10/);
  await reportShows("phase siege_two");
});

step("recovers, and follows the theme", async () => {
  await code.page.keyboard.press("Backspace");
  await code.page.keyboard.press("Backspace");
  await report().locator("html[data-preview=current]").waitFor();
  for (const theme of ["light", "dark"]) {
    await code.theme(theme);
    await report().locator(`html[data-theme=${theme}]`).waitFor();
  }
});

step("plays against another player", async () => {
  await code.page.getByRole("tab", { name: "Preview level.wave" }).click();
  await code.page.getByRole("button", { name: "Choose the Preview's Player" }).click();
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "idle" }).click();
  await reportShows("player: idle");
});

step("follows an import, and a click opens it", async () => {
  await code.command("View: Close Editor");
  await code.open("cave.wave");
  await code.command("Open Preview to the Side");
  await reportShows("wolf");
  writeFileSync(join(code.folder, "beasts.wave"), files["beasts.wave"].replace("wolf", "bear"));
  await report().locator("[data-file]", { hasText: "bear" }).first().click();
  await code.cursorAt(3, 9);
  await code.page.getByRole("tab", { name: "beasts.wave", selected: true }).waitFor();
});

step("plays with the signals that the game would set", async () => {
  assert.equal(await report().getByText("dragon").locator("visible=true").count(), 0);
  await code.page.getByRole("tab", { name: "Preview cave.wave" }).click();
  await code.page.getByRole("button", { name: "Set the Preview's Signals" }).click();
  await code.page.locator(".quick-input-box input").fill("players: 3");
  await code.page.keyboard.press("Enter");
  await reportShows("dragon");
});

step("follows a mesh, also outside the workspace", async () => {
  await code.command("View: Close Editor");
  await code.open("pond.wave");
  await code.command("Open Preview to the Side");
  await reportShows("The level has errors.");
  writeFileSync(join(code.folder, "../ground.obj"), "v -99 -99 -1\nv 99 -99 -1\nv 0 99 -1\nf 1 2 3\n");
  await reportShows("carp");
  await report().locator("html[data-preview=current]").waitFor();
  await code.page.getByRole("tab", { name: "Preview pond.wave" }).click();
});

step("a lens runs its own expectation", async () => {
  await code.command("View: Close Editor");
  await code.open("checked.wave");
  await lens("Run").first().click();
  await lens("Passed").waitFor();
  assert.equal(await lens("Run").count(), 1);
});

step("a failed check is marked, with what was measured", async () => {
  await lens("Run").click();
  await lens(/Failed.*peak_alive is 12/).waitFor();
  await code.goTo(12, 12);
  await code.command("Show or Focus Hover");
  await code.hover.getByText("--seed").waitFor();
});

step("an edit clears the verdicts, and the lens runs the unsaved text", async () => {
  await code.goTo(12, 24);
  await code.page.keyboard.type("0");
  await code.editor.locator(".squiggly-error").waitFor({ state: "detached" });
  await lens("Run").nth(1).click();
  await lens("Passed").waitFor();
});

step("a lens says why it cannot run", async () => {
  await code.goTo(2, 1);
  await code.page.keyboard.insertText("goto nowhere");
  await lens("Run").nth(1).click();
  await code.page.locator(".notification-toast", { hasText: /could not run:.*(nowhere|goto)/ }).waitFor();
});

step("a failed expectation offers to tune a constant, and says if no value will do", async () => {
  await code.open("tuned.wave");
  await lens("Run").click();
  await lens("Tune a constant").click();
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "size" }).click();
  await code.page.getByText("Search this range of size").waitFor();
  await code.page.locator(".quick-input-box input").fill("8..20");
  await code.page.keyboard.press("Enter");
  await code.page.locator(".notification-toast", { hasText: "No value in size=8..20 meets this: peak_alive <= 6" }).waitFor();
  await code.shows(/const size: 12/);
});

step("the tuned value goes into the text, and the expectation passes", async () => {
  await lens("Tune a constant").click();
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "size" }).click();
  await eventually(async () => assert.equal(await code.page.locator(".quick-input-box input").inputValue(), "3..48"));
  await code.page.keyboard.press("Enter");
  await code.shows(/const size: 5\b/);
  await lens("Passed").waitFor();
});

step("the preview compares the text with the saved file", async () => {
  await code.editor.locator(".view-line").first().click();
  await code.command("Open Preview to the Side");
  await reportShows("50 seeds");
  await code.page.getByRole("tab", { name: "Preview tuned.wave" }).click();
  await code.page.getByRole("button", { name: "Compare with the Saved File" }).click();
  await reportShows("-58%");
  await code.editor.locator(".view-line").first().click();
  await code.page.keyboard.press("Control+s");
  await reportShows("No figure changed.");
});
