import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../..");
const binary = process.env.WAVE ?? join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug/wave");
const wave = (args, input) => execFileSync(binary, args, { cwd: root, input, encoding: "utf8", maxBuffer: 1 << 26 });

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
    const shown = await units.evaluateAll((rows) => rows.map((row) => [row.cells[0].textContent, +row.cells[1].textContent]));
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
  const [band, cap] = [await page.locator("#alive .band").boundingBox(), await page.locator("line.cap").boundingBox()];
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
  const shapes = await page.locator("#map .legend path").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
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
  for (const selector of ["h1", "#spawns .kind", ".units .kind"]) {
    assert.ok((await page.locator(selector).allTextContents()).includes(name), selector);
  }
  await page.selectOption("#seed", { index: 1 });
  await page.click("#zoom-in");
  assert.ok((await page.locator(".stay text").allTextContents()).includes(name));
  assert.equal(await page.locator("img").count(), 0);
});

/** A level of so many waves, each after a rest, at two gates. */
const waves = (count) => `signal stress: 0
  const size: 2
  kind rat { hp: 10 }
  segment night repeat ${count} {
    segment rest { for: 2s }
    segment fight { set stress: round mod 4, spawn size to (size + 1 + round / 10) rat { spots: [(0, 0), (50, 20)], every: 0.25s } }
  }`;
const sim = (level, ...options) => wave(["sim", "-", "--seeds", "6", ...options], level);
const fifteen = sim(waves(15), "--html", "-");

const tips = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.tip));
const times = (page) => page.locator("#alive .times text").allTextContents();

/** Makes a folder with these files, for one test. */
function folder(t, files) {
  const path = mkdtempSync(join(tmpdir(), "wave-page-"));
  t.after(() => rmSync(path, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  return path;
}

/** Fails unless the labels under the curve stand apart, and the page fits its window. */
async function assertReadable(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const boxes = await page.locator(".stops text:not(.crowded)").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  assert.ok(boxes.length >= 2);
  boxes.slice(1).forEach((box, index) => assert.ok(box.left > boxes[index].right));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

for (const count of [3, 15, 100]) {
  test(`the curve of ${count} waves leads the page, and no name is cut to a stub`, async (t) => {
    const { parts } = JSON.parse(sim(waves(count), "--format", "json"));
    const html = count === 15 ? fifteen : sim(waves(count), "--html", "-");
    for (const width of [400, 1100]) {
      const page = await open(t, html, { viewport: { width, height: 800 } });
      assert.equal(await page.locator("section").first().getAttribute("id"), "curve");
      assert.deepEqual(await page.locator("#curve h4").allTextContents(), ["members", "hit points", "peak alive"]);
      const rounds = parts.filter((it) => it.round);
      const medians = ["total", "sum", "peak_alive"].flatMap((measure) => rounds.map((it) => it.figures.find((it) => it.measure === measure).median));
      assert.deepEqual((await tips(page, "#curve .probe")).map((tip) => +/: (\d+)/.exec(tip)[1]), medians);
      await assertReadable(page);
      for (const name of await page.locator(".stay text").allTextContents()) assert.match(name, /^(night|rest|fight|\d*)$/);
    }
  });
}

test("the table and its rows open on demand", async (t) => {
  const page = await open(t, fifteen);
  const row = page.locator(".part", { has: page.getByText("segment night, round 12", { exact: true }) });
  assert.ok(await row.isHidden());
  await page.getByText("The table, with 19 rows").click();
  assert.ok(await row.locator("article").isHidden());
  await row.locator("summary").click();
  assert.match(await row.locator("article").innerText(), /rat\s+\d+[^]*longest life/);
});

test("dragging zooms every chart, and the buttons and the slider move on from there", async (t) => {
  const page = await open(t, arena, { viewport: { width: 1100, height: 1400 } });
  const [whole, lane] = [await times(page), await page.locator("#alive .lane > svg").first().boundingBox()];
  await page.mouse.move(lane.x + lane.width / 3, lane.y + 50);
  await page.mouse.down();
  await page.mouse.move(lane.x + (lane.width * 5) / 6, lane.y + 50);
  await page.mouse.up();
  assert.equal(await page.locator("#view").textContent(), "1min to 2min30s");
  const siege = await page.locator(".stay", { hasText: "siege" }).locator("rect").boundingBox();
  assert.ok(Math.abs(siege.x - lane.x) < 4 && Math.abs(siege.width - lane.width) < 6);
  assert.ok((await times(page)).includes("1min30s") && !(await times(page)).includes("30s"));
  await page.click("#zoom-in");
  await page.locator("#pan").fill("0");
  assert.equal(await page.locator("#view").textContent(), "0s to 45s");
  await page.click("#zoom-all");
  assert.deepEqual(await times(page), whole);
});

test("a click on a wave zooms to it, which brings out its names", async (t) => {
  const page = await open(t, sim(waves(100), "--html", "-"));
  const named = page.locator(".stay text", { hasText: /^(60|fight)$/ });
  assert.equal(await named.count(), 0);
  await page.locator("#curve .probe").nth(59).click();
  assert.deepEqual(new Set(await named.allTextContents()), new Set(["fight", "60"]));
});

test("each seed on offer shows what `wave run` spawns with it", async (t) => {
  const page = await open(t, sim(waves(15), "--html", "-", "--seed", "77"));
  const seeds = await page.locator("#seed option").evaluateAll((all) => all.map((it) => it.value));
  assert.ok(seeds[0] === "77" && seeds.length >= 4);
  for (const seed of [...seeds.slice(1), "77"]) {
    await page.selectOption("#seed", seed);
    const orders = wave(["run", "-", "--seed", seed, "--player", "kills 2/s", "--format", "jsonl"], waves(15)).match(/"kind"/g);
    assert.equal((await tips(page, "#spawns .probe")).reduce((sum, tip) => sum + parseInt(tip), 0), orders.length);
    assert.equal(await page.locator("#timeline small").textContent(), `seed ${seed}`);
  }
});

test("a signal that changes is plotted", async (t) => {
  const page = await open(t, fifteen);
  assert.deepEqual((await tips(page, "#signals .probe")).slice(0, 5).map((tip) => tip.split("\n")[0]), [0, 1, 2, 3, 0].map((it) => `stress: ${it}`));
  assert.ok(await (await open(t, arena)).locator("#signals").isHidden());
});

test("the scrubber replays who is alive, and where", async (t) => {
  const level = "segment a { spawn 3 rat { spots: (0, 0), every: 1s }, at 5s { spawn 4 bat { spots: (9, 9) } }, for: 10s }";
  const page = await open(t, sim(level, "--lifetime", "2.5s", "--html", "-"));
  const at = async (seconds) => {
    await page.locator("#scrubber").fill(String(seconds * 4));
    return [await page.locator("#moment").textContent(), await tips(page, "#map .pin:has(g:not(.empty))")];
  };
  assert.deepEqual(await at(2), ["0:02.00, 3 alive", ["3 rat\nat (0, 0, 0)"]]);
  assert.deepEqual(await at(4.5), ["0:04.50, 0 alive", []]);
  assert.deepEqual(await at(5), ["0:05.00, 4 alive", ["4 bat\nat (9, 9, 0)"]]);
  assert.equal(await page.locator("#alive .now").getAttribute("x1"), "50%");
  await page.click("#play");
  await page.getByText("0:10.00, 0 alive").waitFor();
  await page.click("#whole");
  assert.equal(await page.locator(".now, .replaying").count(), 0);
});

test("a diff has both curves and the changes", async (t) => {
  const name = `<img src=x>.wave`;
  const path = join(folder(t, { [name]: waves(15) }), name);
  const page = await open(t, wave(["diff", path, "--set", "size=5", "--seeds", "30", "--html", "-"]));
  assert.match((await tips(page, "#curve .probe"))[0], /^segment night, round 1\nold members: [23] .*\nnew members: [56] /);
  const [old, changed] = await Promise.all([".old", ".new"].map((side) => page.locator(`#alive ${side} .median`).boundingBox()));
  assert.ok(changed.y < old.y && changed.width > old.width);
  assert.match(await page.locator("#changes tbody").first().innerText(), /^level[^]*members\s+[\d.]+\s+[\d.]+\s+\+1\d\d%/);
  assert.equal(await page.locator("img").count(), 0);
  await assertReadable(page);
});

test("a campaign has a curve, and a row for each level", async (t) => {
  const levels = folder(t, { "2 <b>.wave": waves(3), "10.wave": waves(15) });
  const page = await open(t, wave(["sim", levels, "--seeds", "3", "--html", "-"]), { viewport: { width: 400, height: 800 } });
  assert.deepEqual(await page.locator("#levels tbody th").allTextContents(), ["2 <b>.wave", "10.wave"]);
  const points = await page.locator("#levels .median").evaluateAll((all) => all.map((it) => it.points.length));
  assert.deepEqual(points, [3, 15]);
  await assertReadable(page);
});

test("a playtest is drawn over the band", async (t) => {
  const level = "table t { entry rat }\nphase a for 10s { table: t, rate: 1/s }\nphase b for 10s { table: t, rate: 1/s }";
  // The refusal of another level's recording gives this one's fingerprint.
  const start = (fingerprint) => JSON.stringify({ tick: 0, start: { level: fingerprint, seed: 5 } });
  const games = folder(t, { "a.wave": level, "probe.txt": start("0".repeat(16)) });
  const refusal = spawnSync(binary, ["run", "a.wave", "--calls", "probe.txt"], { cwd: games, encoding: "utf8" }).stderr;
  writeFileSync(join(games, "<i>.calls"), `${start(/level's is (\w+)/.exec(refusal)[1])}\n{"tick":1201,"end":{}}`);

  const page = await open(t, sim(level, "--playtests", games, "--html", "-"));
  assert.match(await page.locator("#playtests .remark").textContent(), /fits best is "idle"/);
  assert.deepEqual(await page.locator("#playtests tbody th").allTextContents(), ["simulated", "<i>.calls"]);
  const [band, played] = await Promise.all([".band", ".played .median"].map((it) => page.locator(`#alive ${it}`).boundingBox()));
  assert.ok(played.height > 10 * band.height);
  assert.equal(await page.locator("#curve svg.played").count(), 2);
});
