import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { gatherLibrary } from "../scripts/library";
import { DIST, builtModule } from "../scripts/site";
import { instantiate } from "../src/engine/instance";
import { open, openTab, press, shows } from "./support";

test("the whole site is under 1.5 MB gzipped", (t) => {
  const size = readdirSync(DIST).reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size > 500_000 && size < 1_500_000, `${size} bytes`);
});

test("every level in the gallery checks clean and spawns something", async () => {
  const ask = instantiate(await builtModule());
  const { lessons, recipes, examples } = gatherLibrary();
  assert.ok(lessons.length >= 6 && recipes.length >= 5 && examples.length >= 15);
  for (const { project, summary } of [...lessons, ...recipes, ...examples]) {
    const { files, level: path, game, title } = project;
    assert.match(summary, /^[A-Z].{10,200}$/, title);
    ask({ files });
    assert.deepEqual(
      ask({ editor: { check: { path, level: path, isThorough: true } } }),
      { ok: { isLevel: true, problems: [] } },
      title,
    );
    assert.match(JSON.stringify(ask({ arena: { start: { path, game, seconds: 60 } } })), /"spawned":[1-9]/, title);
  }
});

test("it works from disk with the network off, and asks for nothing else", async (t) => {
  const page = await open(t, pathToFileURL(join(DIST, "index.html")).href, { offline: true });
  await press(page, "Play");
  await shows(page.locator("#counts"), /^[1-9]/);
  await openTab(page, "Balance");
  await shows(page.frameLocator("#report .shown").locator("#headline"), "19");
  await openTab(page, "Reference");
  await shows(page.locator("#reference-text .token-keyword"), "template");
  assert.deepEqual(await page.locator("a:not([href='#'])").count(), 0);
});
