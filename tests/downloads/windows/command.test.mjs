import assert from "node:assert/strict";
import { chmodSync, cpSync, linkSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BEASTS, CAVE, Game, crlf, eventually } from "./game.mjs";

const LEVEL = "levels\\Deep Cave.wave";
const BROKEN = BEASTS.replace("entry wolf", "entry wolf { wieght: 2 }");
const UNTIDY = "spawn   3 bat {\nevery:1s\n}\n";
const TIDY = "spawn 3 bat {\n  every: 1s\n}\n";

test("check takes every way to write a path", () => {
  const game = new Game();
  const full = `${game.path}\\${LEVEL}`;
  const ways = [LEVEL, `.\\${LEVEL}`, "levels\\", "LEVELS/deep cave.WAVE", full, full.replaceAll("\\", "/"), full.toLowerCase()];
  for (const path of [...ways, full.slice(2), `C:${LEVEL}`, `\\\\?\\${full}`]) {
    assert.match(game.wave(["check", path]), /1 file.*no mistakes/, path);
  }
  assert.match(game.wave(["check", ...ways]), /1 file.*no mistakes/);
  assert.match(game.wave(["check", "Deep Cave.wave"], { from: "levels" }), /no mistakes/);
});

test("check reads a network share", (t) => {
  const game = new Game({ "shared/beasts.wave": BROKEN });
  const server = join(process.env.WINEPREFIX, "dosdevices/unc/studio");
  cpSync(game.folder, join(server, "game"), { recursive: true });
  t.after(() => rmSync(server, { recursive: true }));
  const printed = game.wave(["check", "--format=short", "\\\\studio\\game\\levels"], { status: 1 });
  assert.match(printed, /^\/\/studio\/game\/shared\/beasts.wave:4:16: /);
});

test("a wildcard works, though Windows' shells leave it to the program", () => {
  const game = new Game({ "levels/pit.wave": TIDY, "levels/notes.txt": "?" });
  assert.match(game.wave(["check", "levels\\*.wave"]), /2 files.*no mistakes/);
  assert.match(game.wave(["check", "levels\\*.wav"], { status: 2 }), /cannot read `levels\\\*.wav`: no file can have that name/);
});

test("a path's brackets are no wildcard", () => {
  const game = new Game({ "[v2]/pit.wave": TIDY, "v/pit.wave": "?" });
  assert.match(game.wave(["check", "[v2]\\pit.wave", "[v2]\\*.wave"]), /1 file.*no mistakes/);
});

test("an import may have backslashes or a drive", () => {
  const game = new Game({ "levels/a.wave": CAVE.replaceAll("../shared/", "..\\shared\\") });
  game.write("levels/b.wave", CAVE.replace("..", game.path.replaceAll("\\", "/")));
  assert.doesNotMatch(game.wave(["check", "levels"]), /error/);
});

test("an import whose capitals would fail on Linux gets a warning", () => {
  const game = new Game({ "levels/Deep Cave.wave": CAVE.replace("beasts.wave", "Beasts.wave") });
  assert.match(game.wave(["check", LEVEL]), /warning[^]*\.\.\/shared\/beasts\.wave/);
});

test("a mistake in a shared file is reported once", () => {
  const game = new Game({ "shared/beasts.wave": BROKEN });
  for (const paths of [["levels", "shared"], ["."], [game.path]]) {
    const printed = game.wave(["check", "--format=short", ...paths], { status: 1 });
    assert.equal(printed.match(/beasts.wave:4:16: error/g).length, 1, printed);
  }
});

test("a folder in the place of a file is called that", () => {
  const game = new Game({ "levels/a.wave": 'import "old.wave"\n', "levels/old.wave/notes.txt": "" });
  assert.match(game.wave(["check", "levels\\a.wave"], { status: 1 }), /it is a folder, not a file/);
});

test("build mirrors folders, and builds again only after an edit", () => {
  const game = new Game({ "levels/act 2/pit.wave": TIDY });
  const build = ["build", "levels", "-o", `${game.path}\\built assets\\`];
  assert.match(game.wave(build), /Built 2 levels/);
  const before = game.read("built assets/Deep Cave.wavec", "hex");
  assert.match(game.wave(build), /2 levels .* are up to date/);
  game.write("shared/beasts.wave", BEASTS.replace("80", "95"));
  assert.match(game.wave(build), /Built 1 level .*1 was up to date/);
  assert.notEqual(game.read("built assets/Deep Cave.wavec", "hex"), before);
  const files = readdirSync(join(game.folder, "built assets"), { recursive: true });
  assert.deepEqual(files.sort(), ["Deep Cave.wavec", "act 2", "act 2/pit.wavec"]);
  assert.match(game.wave(["run", "built assets\\act 2\\pit.wavec"]), /bat/);
});

test("build refuses to replace a source that is spelt another way", () => {
  const game = new Game({ "pit.txt": TIDY });
  assert.match(game.wave(["build", "pit.txt", "-o", `${game.path}\\PIT.TXT`], { status: 2 }), /would replace a source/);
  assert.match(game.wave(["build", LEVEL, "-o", "a.wavec", "--depfile", "SHARED\\beasts.wave."], { status: 2 }), /would replace/);
  assert.deepEqual([game.read("pit.txt"), game.read("shared/beasts.wave")], [crlf(TIDY), crlf(BEASTS)]);
});

test("build writes to NUL", () => {
  assert.match(new Game().wave(["build", LEVEL, "-o", "NUL"]), /Built 1 level/);
});

test("a depfile has forward slashes, since make reads a backslash as an escape", () => {
  const game = new Game({ "levels/#2.wave": TIDY });
  game.wave(["build", "levels", "-o", `${game.path}\\assets`, "--depfile", "assets\\all.d"]);
  const assets = `${game.path.replaceAll("\\", "/").replaceAll(" ", "\\ ")}/assets`;
  assert.deepEqual(game.read("assets/all.d").split("\n").slice(0, 2), [
    `${assets}/\\#2.wavec: levels/\\#2.wave`,
    `${assets}/Deep\\ Cave.wavec: levels/Deep\\ Cave.wave levels/../shared/beasts.wave`,
  ]);
});

test("watch follows an import, a save by renaming, a mistake and a new level", async (t) => {
  const game = new Game();
  let log = "";
  game.start(t, ["build", `${game.path}\\levels`, "-o", "assets\\", "--format=json", "--watch"]).stderr.on("data", (it) => (log += it));
  const has = (file, pattern) => eventually(() => assert.match(game.read(`assets/${file}.json`), pattern));
  await has("Deep Cave", /wolf/);

  game.write("shared/saving.tmp", BEASTS.replaceAll("wolf", "bear"));
  renameSync(join(game.folder, "shared/saving.tmp"), join(game.folder, "shared/beasts.wave"));
  await has("Deep Cave", /bear/);
  game.write("shared/beasts.wave", BROKEN);
  await eventually(() => assert.match(log, /wieght/));
  await has("Deep Cave", /bear/);
  game.write("levels/new one.wave", TIDY);
  await has("new one", /bat/);
});

test("fmt keeps line ends, a byte order mark and UTF-16", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le");
  const game = new Game({ "new/a b.wave": UNTIDY, "new/marked.wave": `\ufeff${UNTIDY}`, "new/wide.wave": utf16(UNTIDY) });
  assert.match(game.wave(["fmt", "--check", "new"], { status: 1 }), /^new\\a b.wave$/m);
  assert.match(game.wave(["fmt", game.path]), /3 of 5 files changed/);
  assert.equal(game.read("new/a b.wave"), crlf(TIDY));
  assert.equal(game.read("new/marked.wave"), crlf(`\ufeff${TIDY}`));
  assert.deepEqual(game.read("new/wide.wave", null), utf16(TIDY));
  assert.equal(game.wave(["fmt", "-"], { input: crlf(UNTIDY) }), crlf(TIDY));
});

test("fmt keeps a file's capitals and its other names", () => {
  const game = new Game({ "Pit.wave": UNTIDY, "a.wave": UNTIDY });
  linkSync(join(game.folder, "a.wave"), join(game.folder, "b.wave"));
  game.wave(["fmt", "PIT.WAVE", "a.wave"]);
  assert.deepEqual([game.read("Pit.wave"), game.read("b.wave")], [crlf(TIDY), crlf(TIDY)]);
});

test("fmt leaves a read-only file, as Perforce makes them", () => {
  const game = new Game({ "pit.wave": UNTIDY });
  chmodSync(join(game.folder, "pit.wave"), 0o444);
  assert.match(game.wave(["fmt", "pit.wave"], { status: 2 }), /it is read-only/);
  assert.equal(game.read("pit.wave"), crlf(UNTIDY));
});

test("new, test and sim work, and a failed check's command can be pasted", () => {
  const game = new Game();
  game.wave(["new", "act 1\\first"]);
  game.wave(["test", "act 1"]);
  game.wave(["sim", "act 1\\first.wave", "--seeds=4", "--html", "act 1\\report.html"]);
  assert.match(game.read("act 1/report.html"), /<svg/);
  game.write("act 1/Tom's [v2].wave", `${TIDY}expect "calm" { check peak_alive >= 9 }\n`);
  assert.match(game.wave(["test", "act 1\\Tom's [v2].wave"], { status: 1 }), /wave run "act 1\\Tom's \[v2\].wave" /);
});

test("the preview's command finds imports from standard input", () => {
  const words = ["sim", "--stdin-path=Deep Cave.wave", "--seeds=4", "--", "-"];
  assert.match(new Game().wave(words, { input: crlf(CAVE), from: "levels" }), /wolf/);
});
