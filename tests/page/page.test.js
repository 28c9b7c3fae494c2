import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../..");
const binary = process.env.WAVE ?? join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug/wave");
const wave = (args, input) => execFileSync(binary, args, { cwd: root, input, encoding: "utf8" });

const ARENA = ["sim", "examples/arena.wave", "--seeds", "40", "--calls", "examples/arena.calls.jsonl"];
const arena = wave([...ARENA, "--html", "-"]);

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

/** Opens a page, which must ask for nothing else and raise no error. */
async function open(t, html, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const trouble = [];
  page.on("request", (request) => trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.setContent(html);
  return page;
}

async function tipOf(page, locator) {
  await locator.hover();
  assert.ok(await page.locator("#tip").isVisible());
  return page.locator("#tip").textContent();
}

function contrast(...colours) {
  const [darker, lighter] = colours
    .map((colour) => colour.match(/[\d.]+/g).map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4))
    .map(([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b)
    .sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

const styles = (page, selector, property) =>
  page.locator(selector).evaluateAll((all, name) => all.map((it) => getComputedStyle(it)[name]), property);

test("the figures are those of the JSON report", async (t) => {
  const page = await open(t, arena);
  const { parts } = JSON.parse(wave([...ARENA, "--format", "json"]));
  assert.equal(await page.locator("#waves article").count(), parts.length);
  for (const [index, part] of parts.entries()) {
    const units = page.locator("#waves article").nth(index).locator(".units tr");
    const shown = await units.evaluateAll((rows) => rows.map((row) => [row.cells[0].innerText, +row.cells[1].innerText]));
    assert.deepEqual(shown, part.figures.filter((it) => it.kind).map((it) => [it.kind, it.median]));
  }
});

test("the bars and the map add up to what `wave run` spawns", async (t) => {
  const page = await open(t, arena);
  const run = ["run", "examples/arena.wave", "--player", "kills 2/s", "--calls", "examples/arena.calls.jsonl"];
  const lines = wave([...run, "--format", "jsonl"]).trim().split("\n").map((line) => JSON.parse(line));
  const spawned = lines.reduce((sum, line) => sum + (line.count ?? 0), 0);
  for (const selector of ["#spawns .probe", "#map .pin"]) {
    const tips = await page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.tip).join("\n"));
    assert.equal(tips.match(/^\d+(?= )/gm).reduce((sum, count) => sum + +count, 0), spawned);
  }
});

test("a phase lies where its times say, and leads to its source", async (t) => {
  const page = await open(t, arena);
  const siege = page.locator("#timeline .stay", { hasText: "siege" });
  const [bar, lane] = [await siege.locator("rect").boundingBox(), await siege.locator("..").boundingBox()];
  assert.ok(Math.abs(bar.x - lane.x - lane.width / 3) < 3 && Math.abs(bar.width - lane.width / 2) < 3);
  const source = readFileSync(join(root, "examples/arena.wave"), "utf8").split("\n");
  assert.match(source[(await siege.getAttribute("data-line")) - 1], /^phase siege /);
});

test("values show on hover", async (t) => {
  const page = await open(t, arena);
  assert.equal(await tipOf(page, page.locator(".stay rect").nth(1)), "phase siege\n1min to 2min30s (1min30s)");
  assert.equal(await tipOf(page, page.locator(".lull").last()), "lull\n2min25s to 2min30s");
  assert.match(await tipOf(page, page.locator("#alive .probe").nth(40)), /^1min20s to 1min22s\nalive: \d+ \(\d+ to \d+\)/);
  assert.match(await tipOf(page, page.locator("#spawns .probe").first()), /^\d+ grunt\n/);
  assert.match(await tipOf(page, page.locator("#headline div").first()), /^at most \d+, in seed \d+$/);
  await page.locator("h1").hover();
  assert.ok(await page.locator("#tip").isHidden());
});

test("the band stays under the line of the cap", async (t) => {
  const page = await open(t, arena);
  assert.equal(await page.locator("text.cap").textContent(), "cap 30");
  const [band, cap] = [await page.locator(".band").boundingBox(), await page.locator("line.cap").boundingBox()];
  assert.ok(band.height > 50 && band.y >= cap.y - 1);
});

test("segments, rounds and events are on the timeline", async (t) => {
  const level = `segment raid repeat 2 { emit horn, spawn 3 orc, for: 5s }
    segment rest { checkpoint camp, for: 10s }`;
  const page = await open(t, wave(["sim", "-", "--html", "-"], level));
  assert.deepEqual(await page.locator(".stay text").allTextContents(), ["raid", "rest", "1", "2"]);
  assert.equal(await tipOf(page, page.locator(".event path").nth(1)), "emit horn\n5s");
  assert.equal(await tipOf(page, page.locator(".event path").nth(2)), "checkpoint camp\n10s");
});

test("a level that gets stuck is drawn up to where it does", async (t) => {
  const page = await open(t, wave(["sim", "examples/side-scroller.wave", "--seeds", "2", "--html", "-"]));
  assert.match(await page.locator("#headline + .remark").textContent(), /^Nothing happens from 13.7s to 1h/);
  const [bar, lane] = await Promise.all([".stay rect", "#timeline .lane > svg"].map((it) => page.locator(it).first().boundingBox()));
  assert.ok(bar.width > lane.width / 2);
});

for (const colorScheme of ["light", "dark"]) {
  test(`text and marks stand out in ${colorScheme}`, async (t) => {
    const page = await open(t, arena, { colorScheme });
    const [paper] = await styles(page, "body", "backgroundColor");
    assert.equal(contrast(paper, "0 0 0") > 10, colorScheme === "light");
    const text = [...(await styles(page, "h1, small, th, td", "color")), ...(await styles(page, "text", "fill"))];
    for (const colour of new Set(text)) assert.ok(contrast(colour, paper) >= 4.5, colour);
    for (const colour of new Set(await styles(page, ".icon path", "fill"))) assert.ok(contrast(colour, paper) >= 3, colour);

    await page.evaluate((theme) => (document.documentElement.dataset.theme = theme), colorScheme === "light" ? "dark" : "light");
    assert.ok(contrast(paper, ...(await styles(page, "body", "backgroundColor"))) > 10);
  });
}

test("kinds differ in shape as well as colour", async (t) => {
  const page = await open(t, arena);
  const shapes = await page.locator(".legend path").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  assert.equal(new Set(shapes).size, 4);
});

test("a narrow panel needs no sideways scrolling", async (t) => {
  const page = await open(t, arena, { viewport: { width: 400, height: 800 } });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 400);
});

test("names stay text", async (t) => {
  const name = `</title></svg><img src=x onerror="console.log('ran')">&amp;`;
  const asset = wave(["build", "examples/arena.wave", "-o", "-", "--format", "json"]);
  const renamed = asset.replaceAll(/"(grunt|siege)"/g, JSON.stringify(name));
  const page = await open(t, wave(["sim", "-", "--stdin-path", name, "--seeds", "3", "--html", "-"], renamed));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.title(), name);
  for (const selector of ["h1", "#spawns .kind", ".units .kind", ".stay text"]) {
    assert.ok((await page.locator(selector).allTextContents()).includes(name), selector);
  }
});
