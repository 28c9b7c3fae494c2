// A link and a stored project as an earlier playground wrote them. Never change these: add others beside them.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { ADDRESS, hasSource, open, scrubTo, shows } from "./support";

const LINK = "#level=H4sIAAAAAAAAA3WPQUoEMRBFrxL-Oowog2LARYMbF-7cGRc1k0p3nHQSusK00uRaXsCLSY-giLqs4v9X9RbUUCPD4GFg5ThBw4fIAvO4oFAdYOA4bWY6MjQqv1QYhLHkqSoLGWhid3YIyckpY2GThD5RVIX2B6PObZJCczqNan5_i94mNP1F_4X4PrPu_qr4mPO0ybtnaOxI-HK7fhm6-e626--7fIP2pJELp3_4kY8cf5r1NDLMAmF2MNsLjRLplScYxOC5hpHVtUDj007W7KoEgyu0prEfSBjGUxRuH53ANspYAQAA";
const KEY = "own:1-2";
const VALUE = String.raw`{"time":1798753010507,"contents":{"title":"The den","files":[{"path":"den.wave","text":"import \"shared/kinds.wave\"\nsignal pack: 1\nspawn pack wölf\n"},{"path":"shared/kinds.wave","text":"kind wölf\n"},{"path":"floor.obj","base64":"diAwIDAgMAo="}],"open":"shared/kinds.wave","level":"den.wave","game":{"seed":42,"player":"lifetime 9s","signals":{"pack":"7"}},"chase":false}}`;

async function hasTheProject(page: Page): Promise<void> {
  await hasSource(page, /^kind wölf/);
  await shows(page.locator("#files"), /^den.waveshared\/kinds.wavefloor.obj$/);
  await scrubTo(page, 1);
  await shows(page.locator("#legend"), "wölf 7");
  const values = await Promise.all(["#title", "#seed", "#player", "#player-amount"].map((it) => page.inputValue(it)));
  assert.deepEqual([...values, await page.isChecked("#chase")], ["The den", "42", "lifetime", "9s", false]);
}

test("an old link opens whole", async (t) => {
  await hasTheProject(await open(t, ADDRESS + LINK));
});

test("an old stored project opens whole", async (t) => {
  const localStorage = [
    { name: `wavesmith.project.${KEY}`, value: VALUE },
    { name: "wavesmith.setting.project", value: KEY },
  ];
  const origins = [{ origin: new URL(ADDRESS).origin, localStorage }];
  await hasTheProject(await open(t, ADDRESS, { storageState: { cookies: [], origins } }));
});
