import assert from "node:assert/strict";
import { test } from "node:test";

import { append, hasSource, open, openFromGallery, openLevel, press, rewrite, shows, source } from "./support";

test("colours and errors are in the right place after wide characters", async (t) => {
  const page = await openLevel(t, "// 🐺 é\nspawn 1 wölf\n");
  await append(page, 'emit howl { a: "🐺" }, spawn 2 wölf { every: 7 }');
  await shows(page.locator(".cm-lintRange-error"), /^7$/);
  await shows(page.locator(".cm-content .token-kind"), /^wölf\nwölf$/);
});

test("a level can be typed, completed, fixed and formatted by keyboard", async (t) => {
  const page = await openLevel(t, "table horde { entry grunt }\n");
  const { keyboard } = page;
  await page.locator(".cm-content").press("Control+End");
  await keyboard.type("segment night {\nspawn 3 from ho");
  await shows(page.locator(".cm-tooltip-autocomplete [aria-selected]"), "horde");
  await page.waitForTimeout(100); // CodeMirror ignores keys just after the list opens.
  await keyboard.press("Enter");
  await keyboard.type("   { every: 2");
  await shows(page.locator("#problems"), "2 needs a unit");
  await keyboard.press("Control+.");
  await shows(page.locator("#problem-count"), "No problems");
  assert.match(await source(page), /\n {2}spawn 3 from horde {3}\{ every: 2s\}\n\}$/);
  await keyboard.press("Control+s");
  await hasSource(page, /spawn 3 from horde \{ every: 2s \}/);

  await keyboard.press("Control+Home");
  await keyboard.press("Control+i");
  await shows(page.locator(".hover"), "grunt");
  await keyboard.press("Escape");
  await page.locator(".hover").waitFor({ state: "detached" });
});

test("files import each other, and a rename reaches them all", async (t) => {
  const page = await openLevel(t, "spawn 2 wolf\n");
  await press(page, "Add a file");
  await page.getByLabel("Name", { exact: true }).fill("../x");
  await page.keyboard.press("Enter");
  await shows(page.locator(".refusal"), "Write a name such as");
  await page.getByLabel("Name", { exact: true }).fill("shared/kinds");
  await page.keyboard.press("Enter");
  await shows(page.locator("#files [aria-current=true]"), "shared/kinds.wave");
  await rewrite(page, "kind wolf { cost: 3 }");
  await press(page, /test.wave/);
  await append(page, 'cap: 20\nimport "shared/kinds.wave"');
  await shows(page.locator("#counts"), "cost 6 of 20");

  await page.locator(".cm-content .token-kind").click({ modifiers: ["Control"] });
  await hasSource(page, /^kind wolf/);
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("dog");
  await page.keyboard.press("Enter");
  await hasSource(page, /^kind dog/);
  await shows(page.locator("#legend"), "dog 2");

  await press(page, "Delete this file");
  await shows(page.locator("#problems"), "there is no such file");
  await press(page, "Undo");
  await shows(page.locator("#problem-count"), "No problems");
});

test("a volume is baked from its mesh", async (t) => {
  const page = await open(t);
  await openFromGallery(page, "Reef and beach");
  await shows(page.locator(".hint"), "2,070");
  await shows(page.locator("#legend"), "shark 1");
});
