// What comes in a link is only ever data.
import assert from "node:assert/strict";
import { test } from "node:test";

import { contentsOf } from "../src/project/model";
import { hasSource, level, linkTo, open, openLevel, openTab, press, shows } from "./support";

test("a damaged link gets a message, and leaves the work alone", async (t) => {
  const page = await openLevel(t, "spawn 1 survivor");
  const contents = level("spawn 1 bat");
  const good = linkTo(contents);
  const cases = [
    [good.slice(0, -9), "damaged"],
    [`${good.slice(0, -30)}${good.at(-30) === "A" ? "B" : "A"}${good.slice(-29)}`, "damaged"],
    [good.replace(/=.*/, "=%"), "damaged"],
    [good.replace(/=.*/, "="), "damaged"],
    [linkTo([1]), "does not hold a level"],
    [linkTo({ ...contents, open: "missing.wave" }), "does not hold a level"],
    [linkTo(level("x".repeat(9 << 20))), "more than 8 MiB"],
  ] as const;
  for (const [link, message] of cases) {
    await page.goto(link);
    await shows(page.locator("#notices"), message);
    await press(page, "Dismiss");
    await hasSource(page, /survivor/);
  }
  await page.goto("about:blank");
  await page.goto(cases[0][0]);
  await shows(page.locator("#notices"), "damaged");
  await hasSource(page, /survivor/);
  await page.goto(`${good}).`);
  await hasSource(page, /bat/);
});

test("text from a link stays text, wherever it is shown", async (t) => {
  const tag = "<img src=x class=injected>";
  const comment = `${tag} ![a](x.png) [b](x.html) **c**`;
  const text = `/// ${comment}\nkind bat { name: "${tag}" }\nspawn 1 bat\nemit say { words: "${tag}" }\nexpect "${tag}" { check total == 2 }\n`;
  const page = await open(t, linkTo(contentsOf(tag, [{ path: `${tag}.wave`, text }], { player: "idle" })));
  const isText = async (selector: string, shown = tag): Promise<void> => {
    await shows(page.locator(selector), shown);
    assert.equal(await page.locator(".injected, .hover :is(img, a)").count(), 0);
  };

  await isText("#files");
  await isText("#log-lines");
  await shows(page.locator("#length"), "/");
  await page.locator("#arena").press("n");
  await isText("#member");
  await page.locator(".cm-content .token-kind").last().hover();
  await isText(".hover", comment);
  await openTab(page, "Expectations");
  await isText("#verdicts h2");
  await openTab(page, "Balance");
  const report = page.frameLocator("#report .shown");
  await shows(report.locator("h1"), tag);
  assert.equal(await report.locator(".injected").count(), 0);
  for (const dialog of ["Gallery", "Download"]) {
    await press(page, dialog);
    await isText("dialog");
    await page.keyboard.press("Escape");
  }
  await page.goto(linkTo(level(`import "${tag}"`, { player: tag })));
  await isText("#problems");
  await page.goto(linkTo(level("spawn 1 bat", { player: tag })));
  await isText("#arena-message");
});
