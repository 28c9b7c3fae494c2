// WebAssembly turns any value into an integer without a word, so arguments are checked first.

export function whole(value: number, name: string, most = 0xffff_ffff): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(`\`${name}\` is ${String(value)}, and should be a whole number from 0 to ${String(most)}`);
}

export function ticks(value: number, name: string): bigint {
  return BigInt(whole(value, name, Number.MAX_SAFE_INTEGER));
}

export function coordinate(value: number): number {
  const rounded = Math.round(value);
  if (typeof value === "number" && (rounded | 0) === rounded) return rounded;
  throw new RangeError(`a coordinate is ${String(value)}, and should be a number from -2147483648 to 2147483647`);
}

/** The number of one of an enum's names. */
export function choice(names: readonly string[], value: string, name: string): number {
  const index = names.indexOf(value);
  if (index >= 0) return index;
  throw new RangeError(`\`${name}\` is ${JSON.stringify(value)}, and should be one of ${names.join(", ")}`);
}

/** What `fetch`, `fs` and `IndexedDB` give. */
export type Bytes = Uint8Array | ArrayBuffer;

export function bytesOf(value: Bytes, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // Not `instanceof`, which fails for a buffer from a frame or a test runner's sandbox.
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") return new Uint8Array(value);
  throw new TypeError(`\`${name}\` should be a Uint8Array or an ArrayBuffer`);
}
