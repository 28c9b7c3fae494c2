// Plays every case on each target, and fails unless all traces are the same. run.sh builds what it needs.
// Usage: node compare.mjs ASSETS HOST_PLAYER WASM_PLAYER S390X_PLAYER

import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { machine } from "node:os";
import { join } from "node:path";

import { demandSame, run, runWasm } from "./support.mjs";

const NO_SPOT = 0xffffffff;
const EXAMPLE_SEED = 0x9e37_79b9_7f4a_7c15n;
const EXAMPLE_TICKS = 12_000;

const [assets, hostPlayer, wasmPlayer, s390xPlayer] = process.argv.slice(2);
const wasm = new WebAssembly.Module(readFileSync(wasmPlayer));

/** @typedef {{ name: string, script: string, expected?: string[] }} Case */

/** @type {Record<string, (script: string) => string>} */
const targets = {
  [machine()]: (script) => run(hostPlayer, [], script),
  wasm32: (script) => runWasm(wasm, script),
  s390x: (script) => run("qemu-s390x", ["-L", "/usr/s390x-linux-gnu", s390xPlayer], script),
};

/** @type {(path: string) => any[]} */
function jsonLines(path) {
  return readFileSync(path, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** @type {(call: any) => string[]} */
function callLines(call) {
  const line = (...words) => [call.tick, ...words.flat()].join(" ");
  if (call.died) return [line("died", call.died.entry, call.died.count)];
  if (call.set_weight) return [line("set_weight", call.set_weight.entry, call.set_weight.weight)];
  if (call.save) return [line("save")];
  if (!call.spots) throw new Error(`the player does not know the call ${JSON.stringify(call)}`);
  const { points = [], regions = [] } = call.spots;
  return [
    line("spots"),
    ...points.map((point) => line("point", point)),
    ...regions.map(({ min, max }) => line("region", min, max)),
  ];
}

/** @type {(line: any) => string} */
function expectedLine({ tick, save, entry, count, speed, position, spot, group, member, members }) {
  if (save) return `save ${tick} ${save}`;
  return ["order", tick, entry, count, speed, ...position, spot ?? NO_SPOT, group, member, members].join(" ");
}

/** @type {(folder: string) => { name: string, asset: string }[]} */
function assetsIn(folder) {
  const files = readdirSync(join(assets, folder), { recursive: true }).filter((file) => file.endsWith(".wavec"));
  if (files.length === 0) throw new Error(`there are no assets in ${folder}`);
  return files.sort().map((file) => ({
    name: join(folder, file.slice(0, -".wavec".length)),
    asset: readFileSync(join(assets, folder, file), "hex"),
  }));
}

/** @type {Case[]} */
const cases = [
  ...assetsIn("tests/conformance").map(({ name, asset }) => {
    const [, seed, ticks] = readFileSync(`${name}.wave`, "utf8").match(/--seed (\d+) --ticks (\d+)/);
    const calls = jsonLines(`${name}.calls.jsonl`).sort((a, b) => a.tick - b.tick);
    const script = [asset, seed, ticks, ...calls.flatMap(callLines)].join("\n");
    return { name, script, expected: jsonLines(`${name}.expected.jsonl`).map(expectedLine) };
  }),
  ...["tests/portable/levels", "examples"]
    .flatMap(assetsIn)
    .map(({ name, asset }) => ({ name, script: [asset, EXAMPLE_SEED, EXAMPLE_TICKS].join("\n") })),
];

const row = (name, orders, digests) => [name.padEnd(44), String(orders).padStart(6), ...digests.map((it) => it.padEnd(12))];
console.log(...row("case", "orders", Object.keys(targets)));
for (const { name, script, expected } of cases) {
  const traces = Object.values(targets).map((play) => play(script));
  const host = traces[0].split("\n");
  const digests = traces.map((trace) => createHash("sha256").update(trace).digest("hex").slice(0, 12));
  console.log(...row(name, host.filter((line) => line.startsWith("order ")).length, digests));
  Object.keys(targets).forEach((target, index) => demandSame(`${name} on ${target}`, traces[index].split("\n"), host));
  if (expected) demandSame(name, host.filter((line) => /^(order|save) /.test(line)), expected);
}
if (!process.exitCode) console.log(`All ${cases.length} cases are the same on every target.`);
