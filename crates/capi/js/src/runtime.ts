// The one instance of the runtime, which all levels and directors share.

import { Native, type WasmSource } from "./native.js";
import { runtimeUrl } from "./runtime-url.js";

let loading: Promise<void> | undefined;
let loaded: Native | undefined;

/**
 * Loads the runtime. Await it before anything else; a module that imports a `.wave` file already has. Later calls do nothing.
 *
 * @param source the file to load, such as `runtime-small.wasm`. The default is the `runtime.wasm` beside this script.
 */
export function init(source?: WasmSource): Promise<void> {
  loading ??= Native.load(source ?? runtimeUrl()).then(
    (native) => {
      loaded = native;
    },
    (error: unknown) => {
      // So that a game can try again when the network is back.
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** @internal */
export function runtime(): Native {
  if (!loaded) throw new Error("Wavesmith is not loaded yet: `await init()` first");
  return loaded;
}
