// Runs a test program natively or as WebAssembly, and compares outputs.

import { execFileSync } from "node:child_process";

/** @type {(program: string, options: string[], input: string) => string} */
export function run(program, options, input) {
  return execFileSync(program, options, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/**
 * Calls a module that has the exports of src/wasm.rs. It is given no imports, so it has no threads, clock or files.
 * @type {(module: WebAssembly.Module, input: string) => string}
 */
export function runWasm(module, input) {
  const { buffer, run, memory } = new WebAssembly.Instance(module).exports;
  /** @type {(length: number) => Buffer} */
  const view = (length) => {
    const start = buffer(length); // first, because it may move the memory
    return Buffer.from(memory.buffer, start, length);
  };
  view(Buffer.byteLength(input)).write(input);
  return view(run()).toString();
}

/**
 * Reports the first line that differs, and makes the process fail when it ends.
 * @type {(what: string, lines: string[], wanted: string[]) => void}
 */
export function demandSame(what, lines, wanted) {
  for (let index = 0; index < Math.max(lines.length, wanted.length); index++) {
    if (lines[index] === wanted[index]) continue;
    console.error(`${what} differs at line ${index + 1}:\n  got    ${lines[index]}\n  wanted ${wanted[index]}`);
    process.exitCode = 1;
    return;
  }
}
