// Fails unless the editor features give the same answers on wasm32 as natively. ../ide.sh builds what it needs.
// Usage, from the repository's root: node compare.mjs HOST_PROGRAM WASM_MODULE

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { demandSame, run, runWasm } from "../support.mjs";

const [hostProgram, wasmModule] = process.argv.slice(2);

/** Each file's path for the level, and where it is on disk. The level comes first. */
const files = [
  ["levels/lagoon.wave", "tests/portable/ide/level/lagoon.wave"],
  ["levels/shared/bestiary.wave", "tests/portable/ide/level/shared/bestiary.wave"],
  ["levels/reef.glb", "examples/reef-and-beach/reef.glb"],
];

/** Two targets could agree on a wrong answer, such as a missing mesh, so some answers are also checked by content. */
const expected = {
  diagnostics: /: \[\]$/,
  "hover reef": /Kept 2,070 of 4,860 points.*under the ground/,
  "hover fish": /Swims in schools — never alone.*From `bestiary.wave`/,
  "hover rate": /data:image\/svg\+xml/,
  "hover hunt": /Its 3 rounds.*6 shark/,
  'completions "shared/bestiary.wave"': /label: "shared\/"/,
};

const input = JSON.stringify(files.map(([path, source]) => [path, [...readFileSync(source)]]));
const answers = runWasm(new WebAssembly.Module(readFileSync(wasmModule)), input).split("\n");

for (const [asked, pattern] of Object.entries(expected)) {
  assert.match(answers.find((line) => line.startsWith(`${asked}: `)) ?? `no ${asked}`, pattern);
}
demandSame("The answer on wasm32", answers, run(hostProgram, [], input).split("\n"));
if (!process.exitCode) console.log(`All ${answers.length} answers of the editor features are the same on wasm32.`);
