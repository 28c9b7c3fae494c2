// Nothing that the user has written is lost.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

import {
  ADDRESS,
  REPOSITORY,
  append,
  download,
  hasSource,
  level,
  linkTo,
  open,
  openFromGallery,
  openLevel,
  press,
  shows,
} from "./support";

test("work survives a reload, an example and a link", async (t) => {
  const page = await open(t);
  await append(page, "// my lesson");
  await page.reload();
  await hasSource(page, /my lesson/);

  await openFromGallery(page, "Pacing");
  await append(page, "// my pacing");
  await page.getByLabel("title").fill("Mine");
  await page.keyboard.press("Enter");
  await openFromGallery(page, "Pacing");
  await hasSource(page, /<= 5s\n\}\n$/);

  const link = linkTo(level("spawn 1 stranger\n"));
  await page.goto(link);
  await hasSource(page, /stranger/);
  await append(page, "// my changes");
  await page.reload();
  await hasSource(page, /stranger\n\/\/ my changes/);
  await page.goto(link);
  await hasSource(page, /stranger\n$/);

  await press(page, "Gallery");
  await page.locator("dialog .card", { hasText: "Test" }).nth(1).click();
  await hasSource(page, /my changes/);
  await openFromGallery(page, "Mine");
  await page.locator(".cm-content").press("Control+End");
  await hasSource(page, /my pacing/);
  await press(page, "Tutorial");
  await hasSource(page, /my lesson/);
  await press(page, "Start over");
  await hasSource(page, /\}\n$/);
  await openFromGallery(page, "Spawn something");
  await hasSource(page, /my lesson/);
});

test("two tabs on one project keep each other's edits", async (t) => {
  const page = await openLevel(t, "spawn 1 bat\n");
  const other = await page.context().newPage();
  await other.goto(ADDRESS);
  await append(other, "// second\n");
  await hasSource(page, /second/);
  await append(page, "// first\n");
  await hasSource(other, /second\n\/\/ first/);
});

test("when storage is full, it says so and keeps the work for as long as the page", async (t) => {
  const page = await openLevel(t, "spawn 1 bat\n");
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // Try a smaller piece.
      }
    }
  });
  await append(page, "// a comment for which there is no room at all");
  await shows(page.locator("#notices"), "would not save your work");
  await press(page, "Tutorial");
  await openFromGallery(page, "Test");
  await hasSource(page, /no room/);
});

test("a shared link carries the files and the game", async (t) => {
  const page = await open(t);
  await openFromGallery(page, "Campaign");
  await page.getByLabel("Seed", { exact: true }).fill("42");
  await press(page, "Share");
  const other = await open(t, await page.getByLabel("Link").inputValue());
  await shows(other.locator("#part"), "tunnel");
  assert.equal(await other.locator("#seed").inputValue(), "42");
  const files = unzipSync(await download(other, "All files"));
  assert.equal(Object.keys(files).length, 8);
  assert.match(strFromU8(files["shared/lich.wave"] ?? new Uint8Array()), /template lich_fight/);
});

test("it opens files as Windows saves them, and refuses what is not text", async (t) => {
  const page = await open(t);
  const choose = async (files: Record<string, Buffer>): Promise<void> => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
    await chooser.setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
  };
  await choose({
    "kinds.wave": Buffer.from("\ufeffkind wölf\r\n"),
    "Cave.WAVE": Buffer.from('\ufeffimport "kinds.wave"\r\n\r\nspawn 3 wölf\r\n', "utf16le"),
  });
  await shows(page.locator("#legend"), "wölf 3");
  await shows(page.locator(".cm-content .token-kind"), /^wölf$/);
  await choose({ "picture.wave": Buffer.from([0x89, 0x50, 0xff, 0, 0, 1]) });
  await shows(page.locator("#notices"), "Cannot open picture.wave: line 1");
  await hasSource(page, /spawn 3 wölf/);
});

test("a dropped folder and a zip keep their folders, so imports still work", async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(REPOSITORY, "examples/campaign")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  }
  await shows(page.locator("#files"), "shared/lich.wave");
  await shows(page.locator("#length"), "/");

  const choose = async (bytes: Uint8Array): Promise<void> => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
    await chooser.setFiles({ name: "Caves.zip", buffer: Buffer.from(bytes), mimeType: "" });
  };
  const zip = zipSync({
    "game/kinds/all.wave": strToU8("kind wolf\n"),
    "game\\levels\\den.wave": strToU8('import "../kinds/all.wave"\nspawn 3 wolf\n'),
    "game/notes.txt": strToU8("not a level"),
    "__MACOSX/game/._den.wave": new Uint8Array([0, 0xff]),
  });
  await choose(zip);
  await shows(page.locator("#legend"), "wolf 3");
  await shows(page.locator("#files"), /^levels\/den.wavekinds\/all.wave$/);
  await choose(zip.slice(0, -30));
  await shows(page.locator("#notices"), "Cannot open Caves.zip: invalid zip");
  await choose(zipSync({ "big.wave": new Uint8Array(17 << 20) }));
  await shows(page.locator("#notices"), "16 MiB");
  await hasSource(page, /spawn 3 wolf/);
});
