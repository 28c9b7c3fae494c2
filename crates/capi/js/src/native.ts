// One instance of the C ABI's module: loading it, passing it memory, and turning its results into errors.

import { ABSENT, BufferLayout, type Functions, RatioLayout, Result } from "./abi.js";
import { type ErrorCode, WavesmithError } from "./error.js";
import { withRefusals } from "./small.js";

/** Where to get a `.wasm` file, or the file itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  wavesmith_wasm_allocate: (words: number) => number;
  wavesmith_wasm_free: (memory: number, words: number) => void;
}

/** More than any one struct needs. */
const STRUCT_WORDS = 32;

const CODES: Partial<Record<Result, ErrorCode>> = {
  [Result.ErrorUnknownName]: "unknownName",
  [Result.ErrorAsset]: "asset",
  [Result.ErrorSave]: "save",
  [Result.ErrorBound]: "bound",
};

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !("href" in source) && !("ok" in source)) return WebAssembly.compile(source);
  const address = typeof source === "string" ? source : "href" in source ? source.href : "";
  if (address.startsWith("file:") && "process" in globalThis) {
    // Unlike an import, this means nothing to a bundler.
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(new URL(address)));
  }
  const response = typeof source !== "string" && "ok" in source ? source : await fetch(source);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // A development server answers a wrong path with its index page.
  if (!response.ok || bytes[0] !== 0) throw new Error(`${response.url} is not Wavesmith's .wasm file; the status is ${String(response.status)}`);
  return WebAssembly.compile(bytes);
}

export class Native {
  /** Room for a function's answer, for the length of an array that it gives, and for one struct that it takes. */
  readonly out: number;
  readonly count: number;
  readonly argument: number;
  /** Growing the memory detaches both, so every call that may grow it is followed by `refresh`. */
  bytes = new Uint8Array();
  view = new DataView(this.bytes.buffer);

  static async load(source: WasmSource): Promise<Native> {
    const instance = await WebAssembly.instantiate(await compile(source));
    if (!("wavesmith_wasm_allocate" in instance.exports)) throw new Error("this .wasm file is not Wavesmith's");
    return new Native(withRefusals(instance.exports) as unknown as Exports);
  }

  private constructor(readonly call: Exports) {
    this.out = this.allocate(STRUCT_WORDS);
    this.count = this.allocate(1);
    this.argument = this.allocate(STRUCT_WORDS);
  }

  /** Throws if the call failed. Returns false if it had nothing to give or to do. */
  check(result: Result): boolean {
    this.refresh();
    if (result >= Result.Ok) return result === Result.Ok;
    const message = this.lastError();
    throw result === Result.ErrorRange ? new RangeError(message) : new WavesmithError(CODES[result] ?? "internal", message);
  }

  lastError(): string {
    return this.text(this.call.wavesmith_last_error() >>> 0);
  }

  /** Lends memory for the length of a call. */
  borrow<T>(length: number, use: (address: number) => T): T {
    const words = Math.ceil(length / 8);
    const address = this.allocate(words);
    try {
      return use(address);
    } finally {
      this.call.wavesmith_wasm_free(address, words);
    }
  }

  withBytes<T>(bytes: Uint8Array, use: (address: number, length: number) => T): T {
    return this.borrow(bytes.length, (address) => {
      this.bytes.set(bytes, address);
      return use(address, bytes.length);
    });
  }

  withText<T>(text: string, use: (address: number) => T): T {
    // A zero would cut a C string short, and so name something else.
    if (text.includes("\0")) throw new RangeError(`${JSON.stringify(text)} holds a zero character`);
    return this.withBytes(encoder.encode(`${text}\0`), use);
  }

  /** Also a pointer or a length. */
  u32(address: number): number {
    return this.view.getUint32(address, true);
  }

  i32(address: number): number {
    return this.view.getInt32(address, true);
  }

  /** No game comes near 2 ** 53, so counts and ticks are plain numbers. */
  u64(address: number): number {
    return this.u32(address) + this.u32(address + 4) * 2 ** 32;
  }

  i64(address: number): number {
    return this.u32(address) + this.i32(address + 4) * 2 ** 32;
  }

  optionalI32(address: number): number | undefined {
    const value = this.i32(address);
    return value === ABSENT ? undefined : value;
  }

  optionalI64(address: number): number | undefined {
    const value = this.i64(address);
    return value === ABSENT ? undefined : value;
  }

  bool(address: number): boolean {
    return this.bytes[address] !== 0;
  }

  ratio(address: number): number {
    return this.i64(address + RatioLayout.Numerator) / this.i64(address + RatioLayout.Denominator);
  }

  /** The name whose index stands at the address. */
  name<T>(names: readonly T[], address: number): T {
    const name = names[this.i32(address)];
    if (name === undefined) throw new WavesmithError("internal", "the .wasm file is not of this package's release");
    return name;
  }

  /** Without a length, it ends at a zero. */
  text(address: number, length = this.bytes.indexOf(0, address) - address): string {
    return decoder.decode(this.bytes.subarray(address, address + length));
  }

  /** The array whose pointer and length stand at these addresses. */
  array<T>(pointer: number, length: number, size: number, read: (address: number) => T): T[] {
    const items: T[] = [];
    for (let address = this.u32(pointer), left = this.u32(length); left > 0; left--, address += size) items.push(read(address));
    return items;
  }

  /** The array that the last call gave. */
  answers<T>(size: number, read: (address: number) => T): T[] {
    return this.array(this.out, this.count, size, read);
  }

  /** A copy of the buffer that the last call gave, which it frees. */
  takeBuffer(): Uint8Array<ArrayBuffer> {
    const data = this.u32(this.out + BufferLayout.Data);
    const copy = this.bytes.slice(data, data + this.u32(this.out + BufferLayout.Length));
    this.call.wavesmith_buffer_free(this.out);
    return copy;
  }

  private allocate(words: number): number {
    const address = this.call.wavesmith_wasm_allocate(words) >>> 0;
    this.refresh();
    return address;
  }

  private refresh(): void {
    if (this.bytes.length > 0) return;
    this.bytes = new Uint8Array(this.call.memory.buffer);
    this.view = new DataView(this.bytes.buffer);
  }
}
