// Writes the cases that every binding plays, in the form that README.md describes.
// Usage, from the repository's root: WAVE=path/to/wave node tests/bindings/cases.mjs FOLDER

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SEED = 0x9e37_79b9_7f4a_7c15n;
const TICKS = 9000;
const LIFETIME_SECONDS = 3;
const RESTORE_EVERY = 701;
const SPOTS = {
  points: [[0, 0, 0], [-70_000, 40, 3]],
  regions: [{ min: [-900, -900, -5], max: [900, 900, 5] }],
};

/** @typedef {[tick: number, command: string]} Command */

const folder = process.argv[2];

/** @type {(...options: (string | number | bigint)[]) => string} */
const wave = (...options) =>
  execFileSync(process.env.WAVE ?? "wave", options.map(String), { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

/** @type {(text: string) => any[]} */
const jsonLines = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** @type {(...words: unknown[]) => string} */
const line = (...words) => words.flat().map((word) => (word === "" ? "-" : (word ?? "-"))).join(" ");

/** @type {(call: any) => string[]} */
function commandsOf({ died, set_weight, save, focus, signal, spots, ...rest }) {
  if (died) return [line("died", died.entry, died.count)];
  if (set_weight) return [line("set_weight", set_weight.entry, set_weight.weight)];
  if (save) return ["save", "restore"];
  if (focus) return [line("focus", focus)];
  if (signal) return [line("signal", signal.name, signal.value.split("/"))];
  if (!spots) throw new Error(`a script has no command for ${JSON.stringify(rest)}`);
  return [
    "clear_spots",
    ...(spots.points ?? []).map((/** @type {number[]} */ point) => line("point", point)),
    ...(spots.regions ?? []).map((/** @type {any} */ { min, max }) => line("region", min, max)),
  ];
}

/** @type {(calls: any[]) => Command[]} */
const timedCommands = (calls) => calls.flatMap((call) => commandsOf(call).map((it) => /** @type {Command} */ ([call.tick, it])));

/**
 * The reports that the command's simulated game made, in its order: the dismissed, and then those whose time is up.
 * @type {(output: any[], lifetime: number) => Command[]}
 */
function reportsIn(output, lifetime) {
  /** @type {Command[][]} */
  const [despawns, kills] = [[], []];
  const orderOfTicket = new Map();
  let orders = 0;
  for (const { tick, kind, count, ticket, tickets } of output) {
    for (const dismissed of tickets ?? []) {
      if (orderOfTicket.has(dismissed)) despawns.push([tick + 1, line("despawn", orderOfTicket.get(dismissed))]);
    }
    if (kind === undefined) continue;
    for (let member = 0; member < count; member++) kills.push([tick + lifetime, line("kill", orders)]);
    orderOfTicket.set(ticket, orders++);
  }
  return [...despawns, ...kills];
}

/** @type {(seed: bigint, ticks: number, commands: Command[]) => string[]} */
function script(seed, ticks, commands) {
  const lines = [line("seed", seed >> 32n, seed & 0xffff_ffffn)];
  let now = 0;
  for (const [tick, command] of commands.filter(([tick]) => tick < ticks).sort(([a], [b]) => a - b)) {
    if (tick > now) lines.push(line("tick", tick - now));
    lines.push(command);
    now = tick;
  }
  return [...lines, line("tick", ticks - now)];
}

/** @type {(output: any[]) => string[]} */
function expected(output) {
  // The command prints `finished` after its tick's orders, and a player prints it with the other events.
  const rank = (/** @type {any} */ it) => (it.save ? 0 : it.event ? 1 : 2);
  return output.toSorted((a, b) => a.tick - b.tick || rank(a) - rank(b)).map((it) => {
    if (it.save) return line("save", it.tick, it.save);
    if (it.event) return line("event", it.tick, it.event, it.name ?? it.order?.kind);
    const hp = typeof it.properties?.hp === "number" ? Math.floor(it.properties.hp) : undefined;
    const { tick, kind, entry, count, speed, position, spot, group, member, members, ticket } = it;
    return line("order", tick, kind, entry, count, speed, position, spot, group, member, members, ticket, hp);
  });
}

/** @type {(asset: string, seed: bigint, ticks: number, calls: string, ...options: string[]) => any[]} */
const play = (asset, seed, ticks, calls, ...options) =>
  jsonLines(wave("run", asset, "--seed", seed, "--ticks", ticks, "--calls", calls, "--format", "jsonl", ...options));

/** @typedef {(source: string, asset: string) => { script: string[], expected: string[] }} CaseMaker */

/** @type {CaseMaker} */
function conformanceCase(source, asset) {
  const [, seed, ticks] = /--seed (\d+) --ticks (\d+)/.exec(readFileSync(source, "utf8")) ?? [];
  const calls = source.replace(/wave$/, "calls.jsonl");
  return {
    script: script(BigInt(seed), Number(ticks), timedCommands(jsonLines(readFileSync(calls, "utf8")))),
    expected: expected(play(asset, BigInt(seed), Number(ticks), calls)),
  };
}

/**
 * The focus moves, and the signals that the file itself declares change. The command plays straight through, so a
 * player's restores must change nothing.
 * @type {CaseMaker}
 */
function exampleCase(source, asset) {
  const text = readFileSync(source, "utf8");
  const ticks = Number(/--ticks (\d+)/.exec(text)?.[1] ?? TICKS);
  const signals = [...text.matchAll(/^signal (\w+): (\S+)/gm)].map(([, name, start]) => {
    const value = start === "false" ? "1/1" : start.endsWith("%") ? "2/3" : "2/1";
    return { tick: 1000, signal: { name, value } };
  });
  const calls = [{ tick: 0, spots: SPOTS }, { tick: 400, focus: [70, -30, 0] }, ...signals].filter(({ tick }) => tick < ticks);
  const callsFile = join(folder, "calls.jsonl");
  writeFileSync(callsFile, calls.map((call) => JSON.stringify(call)).join("\n"));
  const output = play(asset, SEED, ticks, callsFile, "--lifetime", `${LIFETIME_SECONDS}s`);
  rmSync(callsFile);

  const tickRate = Number(/^tick_rate: (\d+)/m.exec(text)?.[1] ?? 60);
  /** @type {Command[]} */
  const restores = Array.from({ length: ticks / RESTORE_EVERY }, (_, index) => [(index + 1) * RESTORE_EVERY, "restore"]);
  return {
    script: script(SEED, ticks, [...reportsIn(output, LIFETIME_SECONDS * tickRate), ...timedCommands(calls), ...restores]),
    expected: expected(output),
  };
}

/** @type {[prefix: string, folder: string, make: CaseMaker][]} */
const families = [
  ["conformance", "tests/conformance", conformanceCase],
  ["examples", "examples", exampleCase],
  ["levels", "tests/bindings/levels", exampleCase],
];

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const names = families.flatMap(([prefix, from, make]) => {
  const files = readdirSync(from, { recursive: true, encoding: "utf8" });
  const levels = files.filter((file) => file.endsWith(".wave") && !/(^|\/)(shared|node_modules|addons)\//.test(file)).sort();
  if (levels.length === 0) throw new Error(`there are no levels in ${from}`);
  return levels.map((file) => {
    const name = `${prefix}-${file.slice(0, -".wave".length).replaceAll("/", "-")}`;
    const asset = join(folder, `${name}.wavec`);
    wave("build", "--no-cache", join(from, file), "-o", asset);
    for (const [ending, lines] of Object.entries(make(join(from, file), asset))) {
      writeFileSync(join(folder, `${name}.${ending}`), lines.map((it) => `${it}\n`).join(""));
    }
    return name;
  });
});
writeFileSync(join(folder, "index.txt"), names.map((it) => `${it}\n`).join(""));
