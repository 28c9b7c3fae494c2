// Follows the tutorial, and checks what each step promises.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import {
  append,
  download,
  eventually,
  hasSource,
  open,
  openFromGallery,
  openTab,
  press,
  replace,
  scrubTo,
  shows,
  wave,
} from "./support";

test("the tutorial does what it says", async (t) => {
  const page = await open(t);
  const [counts, why, problems] = [page.locator("#counts"), page.locator("#why"), page.locator("#problem-count")];
  const next = async (title: string): Promise<void> => {
    await press(page, "Next");
    await shows(page.locator("#lesson-title"), title);
    await shows(page.locator("#length"), "/");
  };

  await scrubTo(page, 31);
  await shows(counts, "19 spawned");
  await shows(page.locator("#log-lines tr:nth-last-child(2)"), /^0:02.73.*grunt$/);
  await page.locator(".token-property", { hasText: "rate" }).hover();
  await eventually(async () =>
    assert.ok(await page.locator(".hover img").evaluate((it: HTMLImageElement) => it.naturalWidth > 100)),
  );

  await next("Make a mistake");
  await replace(page, "20/min", "20");
  await replace(page, ": horde", ": hord");
  await shows(problems, "2 errors");
  await shows(page.locator("#arena-message"), "the last version that worked");
  await press(page, "Explain");
  await shows(page.locator("dialog figcaption"), /Wrong\nRight/);
  await page.keyboard.press("Escape");
  await page.locator("#problems .fix").first().click();
  await shows(problems, "1 error");
  await page.locator("#problems .fix").first().click();
  await shows(problems, "No problems");
  await hasSource(page, /table: horde\n {2}rate: 20\/min/);

  await next("Say exactly how many");
  await scrubTo(page, 25);
  await shows(why, "waits for room");
  await page.getByLabel("Player", { exact: true }).selectOption("lifetime");
  await shows(page.locator("#length"), /\d:\d\d/);

  await next("Add a boss");
  await page.getByLabel("Time", { exact: true }).press("End");
  await shows(page.locator("#log-lines"), /victory.*stage angry.*emit music/s);
  await replace(page, "on death", `${await page.locator("#lesson pre").innerText()}\non death`);
  await shows(page.locator("#time"), "0:00.0");
  await scrubTo(page, 68);
  await shows(page.locator("#log-lines"), "stage mad");

  await next("See the balance");
  await page.locator("#lesson").getByRole("link", { name: "Balance" }).click();
  await shows(page.frameLocator("#report .shown").locator("header"), "200 seeds");
  await openTab(page, "Play");
  await page.getByLabel("Player", { exact: true }).selectOption("idle");
  await shows(page.locator("#length"), "…");
  await scrubTo(page, 45);
  await shows(why, /In segment warm_up.*12/s);
  await openTab(page, "Expectations");
  await shows(page.locator("#expectations-status"), "1 passed, 0 failed");
  await replace(page, "hp: 900", "hp: 9000");
  await shows(page.locator("#expectations-status"), "0 passed, 1 failed");
  assert.equal(await page.locator("#verdicts li.failed").count(), 2);
  await press(page, /Watch seed/);
  assert.equal(await page.locator("#player").inputValue(), "damage");

  await next("Hand it to the game");
  await append(page, "kind   bat");
  await press(page, "Format");
  await hasSource(page, /\nkind bat\n/);
  const folder = mkdtempSync(join(tmpdir(), "playground-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "keep.wave"), await download(page, "keep.wave"));
  wave(["build", "--no-cache", join(folder, "keep.wave"), "-o", join(folder, "keep.wavec")]);
  assert.deepEqual(await download(page, "keep.wavec"), readFileSync(join(folder, "keep.wavec")));

  await next("Follow the game");
  await page.getByLabel("alarm").check();
  await scrubTo(page, 3);
  await shows(counts, "8 of 8 alive");
  await page.getByLabel("alarm").uncheck();
  await append(page, await page.locator("#lesson pre").innerText());
  await shows(why, "when killed(guard)");
  await scrubTo(page, 20);
  assert.ok(await page.getByLabel("alarm").isChecked());

  await next("Choose the place");
  await next("Use it again");
  assert.equal(await page.locator("#lesson ol").last().getAttribute("start"), "3");
  await press(page, "rooms.wave");
  await replace(page, "count / 2", "count");
  await page.locator("#lesson").getByRole("link", { name: "reference" }).click();
  await page
    .locator("figure", { hasText: 'import "bestiary.wave"' })
    .getByRole("button", { name: "Play this" })
    .click();
  await shows(counts, "4 spawned");

  await openFromGallery(page, "+ New level");
  await page.reload();
  await shows(problems, "No problems");
  await press(page, "Tutorial");
  await hasSource(page, /<= 1 \{\n {4}spawn count from/);
});
