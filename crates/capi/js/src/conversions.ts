// From what a game writes to the numbers that the C ABI takes.

import { fateNames } from "./abi.js";
import { ticks } from "./arguments.js";
import type { Fate, Ratio } from "./types.js";

const MILLION = 1_000_000;

export function seedOf(seed: number | bigint | undefined): bigint {
  if (typeof seed === "bigint" && BigInt.asUintN(64, seed) === seed) return seed;
  if (typeof seed === "number" && Number.isSafeInteger(seed) && seed >= 0) return BigInt(seed);
  throw new RangeError(`the seed is ${String(seed)}, and should be a whole number, such as Date.now()`);
}

export function typeOf(fate: Fate): number {
  if (fate === "killed" || fate === "despawned" || fate === "notPlaced") return fateNames.indexOf(fate);
  if (typeof fate === "object" && "killedAt" in fate) return fateNames.indexOf("killedAt");
  if (typeof fate === "object" && "split" in fate) return fateNames.indexOf("split");
  throw new RangeError(`${JSON.stringify(fate)} is not a fate: "killed", "despawned", "notPlaced", { killedAt } or { split }`);
}

export function detailOf(fate: Fate): bigint {
  if (typeof fate === "string") return 0n;
  return "killedAt" in fate ? ticks(fate.killedAt, "killedAt") : ticks(fate.split, "split");
}

export function fractionOf(value: number | boolean | Ratio): [numerator: number, denominator: number] {
  let fraction: [number, number];
  if (typeof value === "boolean") fraction = [Number(value), 1];
  else if (typeof value !== "number") fraction = [value.numerator, value.denominator];
  else fraction = Number.isInteger(value) ? [value, 1] : [Math.round(value * MILLION), MILLION];
  if (fraction.every(Number.isSafeInteger)) return fraction;
  const written = typeof value === "number" ? String(value) : JSON.stringify(value);
  throw new RangeError(`${written} is not a number, a boolean or a ratio of whole numbers, or is too large`);
}
