// The Vite plugin puts this in the place of runtime-url.ts.

/** @internal */
export const runtimeUrl = (): URL => new URL("./runtime-small.wasm", import.meta.url);
