import assert from "node:assert/strict";
import { test } from "node:test";

import {
  eventually,
  open,
  openFromGallery,
  openLevel,
  openTab,
  press,
  replace,
  rewrite,
  scrubTo,
  shows,
  wave,
} from "./support";

test("it plays a seed as `wave run` does", async (t) => {
  const page = await open(t);
  await openFromGallery(page, "Arena");
  await shows(page.locator("#length"), "3:");
  await page.getByLabel("Seed", { exact: true }).fill("7");
  await page.keyboard.press("Enter");
  await scrubTo(page, 120);
  const run = wave(["run", "examples/arena.wave", "--lifetime", "6s", "--seed", "7", "--ticks", "7201"]).toString();
  const spawns = [...run.matchAll(/^ *(\d:\d\d\.\d\d) +(\d+) +(\d+ \w+)/gm)].map((it) => it.slice(1).join(""));
  assert.ok(spawns.length > 50);
  await eventually(async () =>
    assert.deepEqual(await page.locator("#log-lines .spawn").allTextContents(), spawns.toReversed()),
  );
});

test("a click kills an enemy or moves the focus, and scrubbing keeps both", async (t) => {
  const page = await openLevel(
    t,
    `spots exit: [(50, -100)..(100, 100)]
     spawn 1 guard { spots: (-100, 0), with { hp: 7 } }
     segment hall { until: dead(guard) }
     segment door { until: inside(exit) }
     segment outside { for: 1min }`,
  );
  await page.getByLabel("Chase").uncheck();
  await scrubTo(page, 2);
  const box = await page.locator("#arena").boundingBox();
  assert.ok(box);
  const scale = Math.min(box.width - 68, box.height - 104) / 200;
  const at = (x: number): [number, number] => [box.x + box.width / 2 + x * scale, box.y + box.height / 2];
  await page.mouse.move(...at(-100));
  await shows(page.locator("#member"), "guardhp: 7");
  await page.mouse.click(...at(-100));
  await shows(page.locator("#counts"), "0 alive");
  await scrubTo(page, 4);
  await shows(page.locator("#why"), "inside(exit)");
  await page.mouse.click(...at(75));
  for (const [seconds, part] of [
    [6, "outside"],
    [1, "hall"],
    [3, "door"],
    [5, "outside"],
  ] as const) {
    await scrubTo(page, seconds);
    await shows(page.locator("#part"), part);
  }
});

test("an edit reloads the running level", async (t) => {
  const page = await openLevel(t, "spawn 99 bat { every: 2s }");
  await scrubTo(page, 10);
  await shows(page.locator("#counts"), "6 spawned");
  await replace(page, "2s", "1s");
  await shows(page.locator("#length"), "1:");
  await scrubTo(page, 20);
  await shows(page.locator("#counts"), "15 spawned");
  await scrubTo(page, 9);
  await shows(page.locator("#counts"), "10 spawned");
});

test("keys on the scrubber add up, however far behind the worker is", async (t) => {
  const page = await openLevel(t, "spawn 99 bat { every: 2s }");
  await scrubTo(page, 3);
  // In one go, so that no answer comes between them. The second returns to the tick that is on show.
  await page.locator("#scrubber").evaluate((scrubber) => {
    for (const key of ["ArrowRight", "ArrowLeft"]) {
      scrubber.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }
  });
  await page.locator("#scrubber").press("PageUp");
  await shows(page.locator("#time"), "0:13.0");
  await shows(page.locator("#notices"), /^$/);
});

test("an edit starts a finished level again", async (t) => {
  const page = await openLevel(t, "table t { entry bat }\nphase p 0s..5s { table: t, rate: 1/s }");
  await scrubTo(page, 8);
  await shows(page.locator("#part"), "finished");
  await replace(page, "1/s", "9/s");
  await shows(page.locator("#time"), "0:00.0");
});

test("each sort of signal has a control, and a restart keeps what was set", async (t) => {
  const page = await openLevel(
    t,
    "signal n: 1, signal share: 0%, signal wait: 9s\nspawn n + 10 * share bat { delay: wait }",
  );
  await page.getByLabel("n", { exact: true }).fill("3");
  await page.getByLabel("share").fill("50");
  await page.getByLabel("wait").fill("2");
  await page.keyboard.press("Enter");
  await shows(page.locator("#notices"), "wait is a duration, such as 5s");
  await page.getByLabel("wait").fill("0s");
  await page.keyboard.press("Enter");
  await eventually(async () => {
    await press(page, "Restart");
    assert.match(await page.locator("#counts").innerText(), /^8 spawned/);
  });
});

test("a level that never ends cannot freeze the page", async (t) => {
  const page = await openLevel(
    t,
    `segment a repeat forever { spawn 500 bat }
     expect "for ever" { player: instant, seeds: 100000, check total > 0 }`,
    { player: "instant" },
  );
  await page.getByLabel("Speed").selectOption("32");
  await press(page, "Play");
  await shows(page.locator("#counts"), /^\d{5,} spawned/);
  await openTab(page, "Balance");
  await shows(page.locator("#balance-status"), "only 30 seeds, for their first");
  await openTab(page, "Expectations");
  await shows(page.locator("#expectations-status"), "Playing 1 of 1");
  await rewrite(page, "spawn 1 bat { every: 1 }");
  await shows(page.locator("#problem-count"), "1 error");
  await rewrite(page, 'spawn 2 bat\nexpect "short" { check total == 2 }');
  await shows(page.locator("#expectations-status"), "1 passed");

  await openTab(page, "Play");
  await rewrite(page, "table t { entry bat }\nphase p 0s.. { table: t, rate: 60/s, group: 4000 }");
  await page.getByLabel("Player", { exact: true }).selectOption("idle");
  await page.locator("#restart").click();
  await shows(page.locator("#arena-message"), "the arena has stopped");
});
