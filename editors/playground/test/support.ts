import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { type TestContext, after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { type BrowserContextOptions, type Locator, type Page, chromium } from "playwright-core";

import { serve } from "../scripts/site";
import { type Contents, type Game, contentsOf } from "../src/project/model";

/** Only so that a broken test ends. Nothing here measures time. */
const PATIENCE_MILLISECONDS = 90_000;

export const REPOSITORY = resolve(import.meta.dirname, "../../..");
const WAVE = process.env.WAVE ?? join(resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target"), "debug/wave");

const server = await serve(0);
export const ADDRESS = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** What the command prints. */
export function wave(parameters: string[], input = ""): Buffer {
  const { stdout, stderr, status, error } = spawnSync(WAVE, parameters, { cwd: REPOSITORY, input });
  assert.equal(status, 0, String(error ?? stderr));
  return stdout;
}

/**
 * Opens the playground in a new profile. The test fails if the page asks for anything but its own files, or logs
 * anything, as it does for what its security policy blocks. It asks for reduced motion, so that levels start paused.
 */
export async function open(t: TestContext, address = ADDRESS, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const [trouble, site] = [[] as string[], new URL(".", address).href];
  context.on("request", (request) => {
    if (![site, "blob:", "data:"].some((it) => request.url().startsWith(it))) {
      trouble.push(request.url());
    }
  });
  context.on("weberror", (failure) => trouble.push(String(failure.error())));
  context.on("console", (message) => trouble.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(trouble, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  await page.locator("#app").waitFor();
  return page;
}

export function linkTo(contents: unknown): string {
  return `${ADDRESS}#level=${gzipSync(JSON.stringify(contents)).toString("base64url")}`;
}

export function level(text: string, game: Partial<Game> = {}): Contents {
  return contentsOf("Test", [{ path: "test.wave", text }], { player: "idle", ...game });
}

/** Opens a level, and waits until it can be played. */
export async function openLevel(t: TestContext, text: string, game: Partial<Game> = {}): Promise<Page> {
  const page = await open(t, linkTo(level(text, game)));
  await shows(page.locator("#length"), "/");
  return page;
}

/** Repeats a check until it passes. */
export async function eventually(check: () => Promise<void>): Promise<void> {
  const end = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > end) {
        throw error;
      }
      await sleep(50);
    }
  }
}

export async function shows(locator: Locator, wanted: string | RegExp): Promise<void> {
  await eventually(async () => {
    const text = (await locator.allTextContents()).join("\n");
    assert.ok(
      typeof wanted === "string" ? text.includes(wanted) : wanted.test(text),
      `wanted ${String(wanted)} in: ${text}`,
    );
  });
}

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).first().click();
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name }).click();
}

export async function openFromGallery(page: Page, title: string): Promise<void> {
  await press(page, "Gallery");
  await page
    .locator("dialog .card", { has: page.getByText(title, { exact: true }) })
    .first()
    .click();
}

/** The lines of the editor that are on screen, without their hints. */
export async function source(page: Page): Promise<string> {
  const lines = await page.locator(".cm-line").evaluateAll((all) =>
    all.map((line) => {
      const copy = line.cloneNode(true) as Element;
      copy.querySelectorAll(".hint, .cm-placeholder").forEach((it) => it.remove());
      return copy.textContent;
    }),
  );
  return lines.join("\n");
}

export async function hasSource(page: Page, wanted: RegExp): Promise<void> {
  await eventually(async () => assert.match(await source(page), wanted));
}

export async function append(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(text);
}

export async function rewrite(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").press("Control+a");
  await page.keyboard.insertText(text);
}

/** Changes the first such text in the editor, as a user would. */
export async function replace(page: Page, old: string, text: string): Promise<void> {
  await page.locator(".cm-content").press("Control+f");
  await page.keyboard.insertText(old);
  for (const key of ["End", "Enter", "Escape"]) {
    await page.keyboard.press(key);
  }
  await page.keyboard.insertText(text);
}

export async function scrubTo(page: Page, seconds: number): Promise<void> {
  const scrubber = page.locator("#scrubber");
  await eventually(async () => assert.ok(Number(await scrubber.getAttribute("max")) >= seconds * 60));
  await scrubber.fill(String(seconds * 60));
  await shows(page.locator("#time"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}.0`);
}

export async function download(page: Page, name: string): Promise<Buffer> {
  await press(page, "Download");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("dialog").getByRole("button", { name, exact: true }).click(),
  ]);
  return readFileSync(await file.path());
}
