// A bundler copies each file that a module names in this way, so the Vite plugin swaps the module to choose the file.

/** @internal */
export const runtimeUrl = (): URL => new URL("./runtime.wasm", import.meta.url);
