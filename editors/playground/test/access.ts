// The keyboard, both themes, and a narrow screen.
import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";
import type { Page } from "playwright-core";

import { append, open, openFromGallery, openTab, press, shows } from "./support";

async function tabTo(page: Page, selector: string, key = "Tab"): Promise<void> {
  for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
    assert.ok(presses < 60, `${key} never reaches ${selector}`);
    await page.keyboard.press(key);
  }
}

test("the page can be worked without a pointer", async (t) => {
  const page = await open(t);
  const { keyboard } = page;
  await tabTo(page, "#gallery");
  await keyboard.press("Enter");
  await tabTo(page, ".card:has-text('Follow the game')");
  await keyboard.press("Enter");
  await shows(page.locator("#length"), "3:");

  // The editor is on the way, and must let Tab out again.
  await tabTo(page, ".cm-content");
  await tabTo(page, "#signals [type=checkbox]");
  await keyboard.press("Space");
  await tabTo(page, "#scrubber");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await keyboard.press(key);
  }
  await shows(page.locator("#why-summary"), /At 3s.*2 hound/);

  await tabTo(page, "#arena", "Shift+Tab");
  await keyboard.press("n");
  await shows(page.locator("#member"), "guard");
  await keyboard.press("Enter");
  await shows(page.locator("#counts"), "7 of 8");
  await keyboard.press("Space");
  await shows(page.locator("#counts"), "8 of 8");
  await keyboard.press("Space");

  await tabTo(page, "#why-running button");
  await keyboard.press("Enter");
  assert.match(await page.evaluate(() => String(getSelection())), /^spawn endless guard/);
  await tabTo(page, "#play-tab");
  await keyboard.press("ArrowRight");
  await keyboard.press("ArrowRight");
  await shows(page.locator("#expectations-status"), "no expectations");
  await tabTo(page, "#verdicts button");
  await keyboard.press("Enter");
  await shows(page.locator("#expectations-status"), "1 passed");
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 360],
] as const) {
  test(`in ${colorScheme}, ${width} pixels wide, every screen fits and passes axe's checks`, async (t) => {
    const page = await open(t, undefined, { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    const check = async (within: string): Promise<void> => {
      const { violations } = await page.evaluate<axe.AxeResults>(
        `axe.run("${within}", { iframes: false, preload: false, resultTypes: ["violations"] })`,
      );
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary ?? ""}`)),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    };
    const isDark = await page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
    assert.equal(isDark, colorScheme === "dark");

    await openFromGallery(page, "7. Follow the game");
    await shows(page.locator("#why"), "guard");
    await append(page, 'expect "few" { seeds: 1, check total < 1, check total > 1 }\n');
    await openTab(page, "Expectations");
    await shows(page.locator("#expectations-status"), "1 failed");
    await check("#views");
    await openTab(page, "Play");
    await append(page, "spawn 1 bat { every: 1 }");
    await shows(page.locator("#problem-count"), "1 error");
    await check("html");
    for (const dialog of ["Gallery", "Share"]) {
      await press(page, dialog);
      await page.locator("dialog").waitFor();
      await check("dialog");
      await page.keyboard.press("Escape");
    }
  });
}
