// Prints the licences of the crates that are compiled into a package.
// Usage: node scripts/release/licences.mjs MANIFEST TRIPLE...

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license: string, source: string | null, manifest_path: string }} Crate */

const [manifest, ...triples] = process.argv.slice(2);

/** @type {(...options: string[]) => string} */
const cargo = (...options) =>
  execFileSync("cargo", [...options, "--quiet", "--locked", "--manifest-path", manifest], { encoding: "utf8", maxBuffer: 1 << 28 });

// `cargo metadata` alone would list what any package of the workspace needs.
const tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", ...triples.map((it) => `--target=${it}`));
const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
/** @type {{ packages: Crate[] }} */
const { packages } = JSON.parse(cargo("metadata", "--format-version=1", "--all-features", ...triples.map((it) => `--filter-platform=${it}`)));
const crates = packages.filter(({ name, version, source }) => source !== null && linked.has(`${name} v${version}`));

/** @type {Map<string, string[]>} */
const usersOfText = new Map();
for (const { name, manifest_path } of crates) {
  const folder = dirname(manifest_path);
  for (const file of readdirSync(folder, { withFileTypes: true })) {
    if (!file.isFile() || !/^(licen[cs]e|copying|copyright|notice)/i.test(file.name)) continue;
    const text = readFileSync(join(folder, file.name), "utf8").replaceAll("\r\n", "\n").trim();
    usersOfText.set(text, [...(usersOfText.get(text) ?? []), name]);
  }
}

console.log("This build holds Rust's standard library (MIT OR Apache-2.0) and these crates, whose source is on crates.io.\n");
for (const { name, version, license } of crates) console.log(`${name} ${version}: ${license}`);
for (const [text, users] of usersOfText) console.log(`\n${"-".repeat(80)}\n${users.join(", ")}\n\n${text}`);
