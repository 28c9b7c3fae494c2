// Times each binding's `bench` program from outside, by CPU time. The first that is named is the baseline.
// Usage: node bench.mjs OUT NAME...

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const WORKLOADS = ["idle", "busy"];
const ROUNDS = 5;
/** The least CPU time that the measured ticks take together. */
const SECONDS = 0.5;
const CHECKED_TICKS = 10_000;

const [out, ...names] = process.argv.slice(2);

/** A binding may have several programs, such as `bench` and `bench-mono`. */
const programs = names.flatMap((name) =>
  readdirSync(join(out, name))
    .filter((file) => /^bench(-\w+)?$/.test(file))
    .map((file) => ({ label: file.replace("bench", name), path: join(out, name, file) })),
);

/** @type {(path: string, workload: string, ticks: number) => { sum: string | undefined, seconds: number }} */
function run(path, workload, ticks) {
  const command = [path, join(out, "cases", `levels-${workload}.wavec`), String(ticks)];
  const timed = ["-c", 'TIMEFORMAT="%3U %3S"; time "$@"', "bench", ...command];
  const { status, stdout, stderr } = spawnSync("bash", timed, { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } });
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  const lastLine = (/** @type {string} */ text) => text.trim().split("\n").at(-1) ?? "";
  const [user, system] = lastLine(stderr).split(" ").map(Number);
  return { sum: lastLine(stdout), seconds: user + system };
}

/**
 * Nanoseconds a tick for each program: the difference between a run and one twice as long, which leaves out starting
 * and warming up.
 * @type {(workload: string) => number[]}
 */
function measure(workload) {
  const wanted = run(programs[0].path, workload, CHECKED_TICKS).sum;
  const samples = programs.map(({ label, path }) => {
    const start = run(path, workload, CHECKED_TICKS);
    if (start.sum !== wanted) throw new Error(`${label} gives the sum ${start.sum} for ${workload}, not ${wanted}`);
    let ticks = CHECKED_TICKS;
    while (run(path, workload, ticks).seconds < 1.5 * start.seconds + SECONDS) ticks *= 2;
    return { path, ticks, short: Infinity, long: Infinity };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const it of samples) {
      it.short = Math.min(it.short, run(it.path, workload, it.ticks).seconds);
      it.long = Math.min(it.long, run(it.path, workload, 2 * it.ticks).seconds);
    }
  }
  return samples.map(({ ticks, short, long }) => ((long - short) * 1e9) / ticks);
}

const columns = WORKLOADS.map(measure);
const rounded = (/** @type {number} */ number) => Number(number.toPrecision(3));
console.log(`| Binding | ${WORKLOADS.map((it) => `One ${it} tick | Against Rust`).join(" | ")} |`);
console.log(`|---|${"---|---|".repeat(WORKLOADS.length)}`);
programs.forEach(({ label }, row) => {
  const cells = columns.map((times) => `${rounded(times[row])} ns | ${rounded(times[row] / times[0])}×`);
  console.log(`| ${label} | ${cells.join(" | ")} |`);
});
