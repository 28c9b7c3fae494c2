// Fuzzes links. A link must be refused with one of the page's messages, or else go through the built engine without a trap.
// Usage: fuzz.ts SECONDS [SEED]
import { createHash } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { instantiate } from "../src/engine/instance";
import { fromHash, toHash } from "../src/project/link";
import type { Contents } from "../src/project/model";
import { gatherLibrary } from "./library";
import { builtModule } from "./site";

const [seconds, seed] = [Number(process.argv[2]), process.argv[3] ?? String(Date.now())];
if (!(seconds > 0)) {
  console.error("usage: npm run fuzz -- SECONDS [SEED]");
  process.exit(2);
}

const WORDS = ["", " ", "-1", "0", "1/0", "1e999", "4294967296", "9".repeat(30), "0s", "0/s", "999999h", "%", "\0", "\ud800", "é", "😀"];
const NAMES = ["__proto__", "../x.wave", "/", "idle", "instant", "kills 99999/t", "damage 0/s", "lifetime 0s", "true"];
const VALUES: unknown[] = [...WORDS, ...NAMES, null, true, -1, 0.5, 2 ** 32 - 1, 2 ** 53, [], {}];

let draws = 0;
function below(limit: number): number {
  return createHash("md5").update(`${seed} ${draws++}`).digest().readUInt32LE() % Math.max(limit, 1);
}

function oneOf<T>(items: readonly T[]): T {
  return items[below(items.length)] as T;
}

/** Replaces one word, number or other character by one from a list or from elsewhere in the text, or cuts the text there. */
function mutatedText(text: string): string {
  const tokens = text.match(/[a-z_]+|\d+|\s+|./gis) ?? [];
  const replacement = below(2) === 0 ? oneOf(tokens) : oneOf([...WORDS, ...NAMES]);
  return tokens.toSpliced(below(tokens.length), below(20) === 0 ? Infinity : below(2), replacement).join("");
}

function mutated(value: unknown): unknown {
  if (typeof value === "string" && below(4) > 0) {
    return mutatedText(value);
  } else if (typeof value !== "object" || value === null || below(20) === 0) {
    return oneOf(VALUES);
  } else if (Array.isArray(value)) {
    const index = below(value.length);
    return value.toSpliced(index, below(10) > 0 ? 1 : 0, mutated(value[index]));
  }
  const [key = oneOf(NAMES), inner] = oneOf<[string?, unknown?]>([...Object.entries(value), []]);
  return { ...value, [key]: mutated(inner) };
}

async function mutatedLink(contents: Contents): Promise<string> {
  const pack = (json: string): string => `#level=${gzipSync(json).toString("base64url")}`;
  const { files, game } = contents;
  const signal = oneOf([...JSON.stringify(files).matchAll(/signal (\w+)/g), []])[1] ?? "none";
  const ways = [
    async () => `#level=${mutatedText((await toHash(contents)).slice("#level=".length))}`,
    () => pack(mutatedText(JSON.stringify(contents))),
    () => pack(JSON.stringify(mutated(contents))),
    () => pack(JSON.stringify({ ...contents, files: mutated(files) })),
    () => pack(JSON.stringify({ ...contents, game: mutated(game) })),
    () => pack(JSON.stringify({ ...contents, game: { ...game, signals: { [signal]: mutatedText(oneOf(WORDS)) } } })),
  ];
  return oneOf(ways)();
}

const module = await builtModule();

/** Asks what the page asks as it opens a project, and returns whether the level plays. A trap throws. */
function play({ files, open, level: path, game }: Contents): boolean {
  const ask = instantiate(module);
  ask({ files });
  ask({ editor: { colours: { path: open } } });
  ask({ editor: { check: { path: open, level: path, isThorough: false } } });
  ask({ editor: { hints: { path: open } } });
  const plays = "ok" in ask({ arena: { start: { path, game, seconds: 5 } } });
  ask({ arena: { overview: { afresh: true } } });
  ask({ arena: { advance: { tick: 600 } } });
  ask({ arena: { why: {} } });
  return plays;
}

const { lessons, recipes, examples } = gatherLibrary();
const lastLink = join(tmpdir(), `wavesmith-fuzz-${process.pid}.txt`);
console.log(`The seed is ${seed}. If this fails or hangs, ${lastLink} has the link.`);
const counts = { refused: 0, opened: 0, played: 0 };
// In CPU time, so that a busy machine tries as many.
while (process.cpuUsage().user < seconds * 1e6) {
  const hash = await mutatedLink(oneOf([...lessons, ...recipes, ...examples]).project);
  writeFileSync(lastLink, hash);
  const contents = await fromHash(hash).catch((error: unknown) => {
    if (!String(error).startsWith("Error: this link ")) {
      throw error;
    }
  });
  counts[contents ? (play(contents) ? "played" : "opened") : "refused"]++;
}
rmSync(lastLink, { force: true });
console.log(`${counts.refused} links were refused, ${counts.opened} opened with an error, and ${counts.played} played.`);
