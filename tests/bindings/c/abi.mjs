// Prints a C program that lists all that a compiled game relies on: the type of each function, the value of each constant,
// and the size and fields of each struct. Usage: node abi.mjs HEADER

import { readFileSync } from "node:fs";

const header = readFileSync(process.argv[2], "utf8").replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");

/** @type {(declaration: string) => string} */
function plain(declaration) {
  return declaration.replace(/\b(struct|enum) /g, "").replace(/\s+/g, " ").trim();
}

const constants = [...header.matchAll(/^(?:#define| ) (WAVESMITH_\w+)[ ,]/gm)].map(
  ([, name]) => `printf("${name} = %d\\n", (int)${name});`,
);

const structs = [...header.matchAll(/typedef struct (\w+) \{(.*?)\}/gs)].flatMap(([, struct, body]) => [
  `printf("${struct} has %zu bytes\\n", sizeof(${struct}));`,
  ...[...body.matchAll(/\s*([^;]*?)(\w+)(\[\d+\])?;/g)]
    .filter(([, , field]) => field !== "reserved")
    .map(([, type, field, length = ""]) => `printf("${struct}.${field} at %zu: ${plain(type)}${length}\\n", offsetof(${struct}, ${field}));`),
]);

const functions = [...header.matchAll(/^(\w[\w *]*)\b(wavesmith_\w+)\(([^)]*)\);/gm)].map(([, result, name, parameters]) => {
  const types = parameters.split(",").map((it) => plain(it).replace(/(?<=[ *])\w+$/, "").trim());
  return `puts("${name}(${types.join(", ")}): ${plain(result)}");`;
});

const enums = [...header.matchAll(/typedef enum (\w+)/g)].map(([, name]) => `printf("${name} has %zu bytes\\n", sizeof(${name}));`);

// That is the one constant which a later release changes.
const lines = [...constants, ...enums, ...structs, ...functions].filter((it) => !it.includes("WAVESMITH_ABI_VERSION"));
console.log(`#include <stdio.h>
#include <wavesmith.h>

int main(void) {
  ${lines.join("\n  ")}
  return 0;
}`);
