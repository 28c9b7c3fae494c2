// Prints a C program that gives every function of the header one bad argument at a time, and expects the right error.
// The program takes the asset of ../tour.wave. Usage: node misuse.mjs HEADER

import { readFileSync } from "node:fs";

const header = readFileSync(process.argv[2], "utf8");
const functions = [...header.matchAll(/((?:^\/\/\/.*\n)+)(?:enum WavesmithResult)\s+wavesmith_(\w+)\(([^)]*)\);/gm)];
const declared = header.match(/^enum WavesmithResult\s/gm)?.length;
if (functions.length === 0 || functions.length !== declared) {
  throw new Error(`${functions.length} of the header's ${declared} functions were read, so some have no documentation`);
}

/** @type {Record<string, string>} */
const NAMES = {
  level_kind: "grunt",
  level_signal: "players",
  level_segment: "siege",
  level_camp: "den",
  level_checkpoint: "start",
  level_event: "music",
  level_spot_set: "gates",
  level_table: "pack",
  level_stage: "calm",
  level_entry: "wolf",
};

/** @type {(fn: string, type: string, name: string) => string} */
function good(fn, type, name) {
  if (name === "out" || (type.includes("*") && ["count", "removed"].includes(name))) return `(void *)${name}_room`;
  if (type === "const char *") return `"${name === "table" ? "pack" : (NAMES[fn] ?? "missing")}"`;
  if (type === "const void *") return '"bytes"';
  if (type.includes("*")) return type.replace(/.*Wavesmith(\w+).*/, "the_$1");
  if (fn === "level_stage") return "ogre";
  return type === "int32_t " ? "0" : "1";
}

/** @type {(documentation: string, type: string, name: string) => [argument: string, error: string][]} */
function bad(documentation, type, name) {
  if (type === "const char *") return [["NULL", "POINTER"], ['"\\xff"', "UTF8"]];
  if (type.includes("*")) return new RegExp(`\`${name}\`[^.]*may be null`).test(documentation) ? [] : [["NULL", "POINTER"]];
  if (type === "int32_t " && !["x", "y", "z"].includes(name)) return [["-1", "RANGE"], ["99", "RANGE"]];
  return name === "entry" ? [["99", "RANGE"]] : [];
}

const checks = functions.flatMap(([, comment, fn, list]) => {
  const documentation = comment.replaceAll("\n///", "");
  const parameters = list.split(",").map((it) => /^\s*(.*?)(\w+)$/s.exec(it)?.slice(1) ?? []);
  const goodArguments = parameters.map(([type, name]) => good(fn, type, name));
  return parameters.flatMap(([type, name], index) =>
    bad(documentation, type, name).map(
      ([argument, error]) =>
        `EXPECT(wavesmith_${fn}(${goodArguments.with(index, argument).join(", ")}) == WAVESMITH_ERROR_${error});`,
    ),
  );
});

console.log(`#include "support.h"

int main(int argc, char **argv) {
  EXPECT(argc == 2);
  uint64_t out_room[64], count_room[1], removed_room[1], before, after;
  int32_t ogre;
  WavesmithLevel *the_Level = load_level(argv[1]);
  WavesmithDirector *the_Director;
  WavesmithCompiler *the_Compiler;
  WavesmithTick tick;
  WavesmithLeash the_Leash[1];
  const WavesmithValue *the_Value;
  const WavesmithPosition the_Position[1] = {{0, 0, 0}};
  const WavesmithSpots the_Spots[1] = {{the_Position, 1, NULL, 0}};
  OK(wavesmith_level_kind(the_Level, "ogre", &ogre));
  OK(wavesmith_level_leash(the_Level, 0, the_Leash));
  OK(wavesmith_level_properties(the_Level, ogre, &the_Value));
  OK(wavesmith_compiler_new(&the_Compiler));
  OK(wavesmith_director_from_level(the_Level, 1, &the_Director));
  OK(wavesmith_director_tick(the_Director, NULL, &tick));
  WavesmithSpawnOrder the_SpawnOrder[1] = {tick.orders[0]};
  const WavesmithTicket *the_Ticket = &tick.orders[0].ticket;
  OK(wavesmith_director_checksum(the_Director, &before));

  ${checks.join("\n  ")}

  OK(wavesmith_director_checksum(the_Director, &after));
  EXPECT(before == after);
  wavesmith_compiler_free(the_Compiler);
  wavesmith_director_free(the_Director);
  wavesmith_level_free(the_Level);
  puts("${checks.length} bad arguments to ${functions.length} functions are refused, and change nothing.");
  return 0;
}`);
