// Drives the Phaser example and the manual's page in Chromium. run.sh installs both outside the checkout, and names
// them in GAME and MANUAL.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const { GAME, MANUAL, SCREENSHOTS, CHROMIUM } = process.env;
const vite = await import(join(GAME, "node_modules/vite/dist/node/index.js"));

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

const settings = (root) => ({ root, logLevel: "silent", server: { host: "127.0.0.1", port: 0 }, preview: { host: "127.0.0.1", port: 0 } });

/** Opens a server's page, which must ask no other server for anything and raise no error. */
async function open(t, server) {
  const [url] = server.resolvedUrls.local;
  const page = await browser.newPage({ viewport: { width: 720, height: 600 } });
  const trouble = [];
  page.setDefaultTimeout(120_000);
  page.on("request", (request) => request.url().startsWith("http") && !request.url().startsWith(url) && trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  t.after(async () => {
    await page.close();
    await server.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

const develop = async (t, root) => open(t, await (await vite.createServer(settings(root))).listen());

const shown = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

const builtModules = (root) => readdirSync(join(root, "dist/assets")).filter((file) => file.endsWith(".wasm")).join();
const ONLY_SMALL = /^runtime-small-[\w-]+\.wasm$/;

/** Vite's watcher drops a change to a file that comes within 50 ms of the last one. */
async function save(path, text) {
  await sleep(60);
  writeFileSync(path, text);
}

/** Returns a function that undoes the edit. */
async function edit(path, old, replacement) {
  const source = readFileSync(path, "utf8");
  assert.ok(source.includes(old));
  await save(path, source.replace(old, replacement));
  return () => save(path, source);
}

test("the built game plays, and holds no compiler", async (t) => {
  await vite.build(settings(GAME));
  assert.match(builtModules(GAME), /^runtime-(?!small)[\w-]+\.wasm$/);

  const page = await open(t, await vite.preview(settings(GAME)));
  await shown(page, "#wave", "Wave 1 of 4");
  await shown(page, "#score", /[1-9]\d* points/);
  await page.keyboard.press("y", { delay: 100 });
  await shown(page, "#why", "the end of patrols: not cleared");
  await page.screenshot({ path: join(SCREENSHOTS, "phaser.png") });
});

test("an edit reaches the running game, and a mistake leaves it running", async (t) => {
  const [sky, fleet] = [join(GAME, "src/sky.wave"), join(GAME, "src/fleet.wave")];
  const page = await develop(t, GAME);
  await shown(page, "#wave", " of 4");
  await page.evaluate(() => (globalThis.isSamePage = true));

  t.after(await edit(sky, "repeat 3", "repeat 6"));
  await shown(page, "#wave", " of 7");

  const undo = await edit(fleet, "hp: 8,", 'hp: 8 + "<img src=x>",');
  await shown(page, "vite-error-overlay .file", /fleet\.wave:5:\d+/);
  await shown(page, "vite-error-overlay .frame", '"<img src=x>"');
  assert.equal(await page.locator("img").count(), 0);
  await page.screenshot({ path: join(SCREENSHOTS, "phaser-error.png") });
  await undo();
  await page.locator("vite-error-overlay").waitFor({ state: "detached" });

  // The import changes what the running game scores.
  t.after(await edit(fleet, "score: 10,", "score: 100000,"));
  await shown(page, "#score", /\d{6} points/);
  assert.ok(await page.evaluate(() => globalThis.isSamePage));
});

test("the boss goes through its stages, and the game can be won and played again", async (t) => {
  t.after(await edit(join(GAME, "src/sky.wave"), "segment patrols repeat 3 {", "at 0s { goto finale }\nsegment patrols {"));
  t.after(await edit(join(GAME, "src/fleet.wave"), "hp: 70\n  size: 48\n  sway: 150", "hp: 20\n  size: 48"));
  const page = await develop(t, GAME);
  await shown(page, "#banner", "It launches everything");
  await shown(page, "#banner", "You win");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.press("r", { delay: 100 });
  await shown(page, "#banner", "A carrier!");
  await page.screenshot({ path: join(SCREENSHOTS, "phaser-boss.png") });
});

test("a build fails on a mistake, and says where it is", async (t) => {
  t.after(await edit(join(GAME, "src/sky.wave"), "delay: 2s", "delay: 2"));
  await assert.rejects(vite.build(settings(GAME)), /`2` needs a unit[^]*sky\.wave:16:|sky\.wave:16:[^]*`2` needs a unit/);
});

test("the manual's page starts once a missing import is written", async (t) => {
  t.after(await edit(join(MANUAL, "arena.wave"), "kind grunt { hp: 30 }", 'import "bestiary.wave"'));
  const page = await develop(t, MANUAL);
  await shown(page, "vite-error-overlay", "bestiary.wave");
  writeFileSync(join(MANUAL, "bestiary.wave"), "kind grunt { hp: 31 }");
  t.after(() => rmSync(join(MANUAL, "bestiary.wave")));
  await shown(page, "button >> nth=0", "grunt with 31 hp");
});

test("the manual's page plays, and reloads on an edit if nothing listens", async (t) => {
  t.after(await edit(join(MANUAL, "main.js"), "arena.onChange(", "void ("));
  const page = await develop(t, MANUAL);
  for (let grunt = 0; grunt < 3; grunt++) await page.getByText("grunt with 30 hp").first().click();
  await shown(page, "button", "ogre with 400 hp");
  t.after(await edit(join(MANUAL, "arena.wave"), "hp: 30", "hp: 32"));
  await shown(page, "button >> nth=0", "grunt with 32 hp");
});

/** In a file of its own, since a server restarts when its config is edited. */
function withRuntime(runtime) {
  const configFile = join(MANUAL, `${runtime}.config.js`);
  writeFileSync(configFile, readFileSync(join(MANUAL, "vite.config.js"), "utf8").replace("wavesmith()", `wavesmith({ runtime: "${runtime}" })`));
  return { ...settings(MANUAL), configFile };
}

test("with the small runtime, an edit reloads the page, and a build holds no other module", async (t) => {
  const small = withRuntime("small");
  const modulesOf = (page) =>
    page.evaluate(() => performance.getEntriesByType("resource").flatMap(({ name }) => /[^/]+\.wasm/.exec(name) ?? []));

  const page = await open(t, await (await vite.createServer(small)).listen());
  await shown(page, "button >> nth=0", "grunt with 30 hp");
  assert.deepEqual(await modulesOf(page), ["runtime-small.wasm"]);
  t.after(await edit(join(MANUAL, "arena.wave"), "hp: 30", 'hp: 30 + "oops"'));
  await shown(page, "vite-error-overlay", "oops");
  assert.ok((await page.getByText("grunt with 30 hp").count()) > 0);
  await edit(join(MANUAL, "arena.wave"), 'hp: 30 + "oops"', "hp: 33");
  await shown(page, "button >> nth=0", "grunt with 33 hp");

  await vite.build(small);
  assert.match(builtModules(MANUAL), ONLY_SMALL);
  const built = await open(t, await vite.preview(small));
  for (let grunt = 0; grunt < 3; grunt++) await built.getByText("grunt with 33 hp").first().click();
  await shown(built, "button", "ogre with 400 hp");
});

test("the plugin refuses a runtime that does not exist", async () => {
  await assert.rejects(vite.build(withRuntime("tiny")), /"full" or "small", not "tiny"/);
});

test("a worker imports a level, with the same runtime as its page", async (t) => {
  t.after(await edit(join(MANUAL, "index.html"), "main.js", "page.js"));
  writeFileSync(
    join(MANUAL, "page.js"),
    `import "./arena.wave";
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => document.body.append(data);`,
  );
  writeFileSync(join(MANUAL, "worker.js"), 'import arena from "./arena.wave"; postMessage(arena.level.kinds.join(" and "));');

  await assert.rejects(vite.build(withRuntime("small")), /needs `worker: { format: "es" }`/);
  await vite.build({ ...withRuntime("small"), worker: { format: "es" } });
  assert.match(builtModules(MANUAL), ONLY_SMALL);
  await shown(await open(t, await vite.preview(settings(MANUAL))), "body", "grunt and ogre");
});

test("the package may be installed as a link", async (t) => {
  const root = join(MANUAL, "../linked");
  mkdirSync(join(root, "node_modules"), { recursive: true });
  symlinkSync(join(MANUAL, "node_modules/wavesmith"), join(root, "node_modules/wavesmith"));
  const { configFile } = withRuntime("small");
  cpSync(configFile, join(root, "vite.config.js"));
  for (const file of ["package.json", "index.html", "main.js", "arena.wave"]) cpSync(join(MANUAL, file), join(root, file));

  await vite.build({ ...settings(root), resolve: { preserveSymlinks: true } });
  assert.match(builtModules(root), ONLY_SMALL);
  await shown(await develop(t, root), "button >> nth=0", "grunt with 30 hp");
});
