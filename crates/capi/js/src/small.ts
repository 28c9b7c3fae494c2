// What `runtime-small.wasm` leaves out.

import type { Functions } from "./abi.js";

/** Each function, and the member of `Director` or `Level` that calls it. */
const LEFT_OUT = {
  wavesmith_director_save: "save",
  wavesmith_director_restore: "restore",
  wavesmith_director_save_patchable: "savePatchable",
  wavesmith_director_restore_patchable: "restorePatchable",
  wavesmith_director_checksum: "checksum",
  wavesmith_level_to_bytes: "toBytes",
  wavesmith_director_reload: "reload",
  wavesmith_director_refresh_order: "refreshOrder",
  wavesmith_director_forecast: "forecast",
  wavesmith_director_forecast_total: "forecastTotal",
  wavesmith_director_most_alive: "mostAlive",
  wavesmith_director_ticks_to_next_spawn: "ticksToNextSpawn",
  wavesmith_level_spawnable_kinds: "spawnableKinds",
  wavesmith_level_spawnable_kinds_in: "spawnableKindsIn",
  wavesmith_director_why: "why",
  wavesmith_director_is_held_by_cap: "isHeldByCap",
  wavesmith_director_record: "record",
  wavesmith_director_recording: "recording",
  wavesmith_director_stop_recording: "stopRecording",
} satisfies Partial<Record<keyof Functions, string>>;

/**
 * Adds a function that throws for each that the module lacks.
 * @internal
 */
export function withRefusals(exports: WebAssembly.Exports): WebAssembly.Exports {
  const refusal = (member: string) => (): never => {
    throw new Error(`\`${member}\` is not in Wavesmith's small runtime: load runtime.wasm instead of runtime-small.wasm, or remove the Vite plugin's \`runtime: "small"\``);
  };
  return { ...Object.fromEntries(Object.entries(LEFT_OUT).map(([name, member]) => [name, refusal(member)])), ...exports };
}
