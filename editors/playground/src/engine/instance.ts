import type { Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  answer(): number;
}

/** Half of a surrogate pair is no Unicode, and Rust would refuse the whole request for it. */
function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value;
}

/** Starts the module, and returns a function that asks it. It gets no imports, so it can reach nothing outside itself. */
export function instantiate(module: WebAssembly.Module): (request: unknown) => Reply {
  const exports = new WebAssembly.Instance(module).exports as unknown as Exports;
  const view = (length: number): Uint8Array => {
    const start = exports.buffer(length) >>> 0; // first, because it may move the memory
    return new Uint8Array(exports.memory.buffer, start, length);
  };
  return (request) => {
    const bytes = new TextEncoder().encode(JSON.stringify(request, wellFormed));
    view(bytes.length).set(bytes);
    return JSON.parse(new TextDecoder().decode(view(exports.answer()))) as Reply;
  };
}
