import { ABSENT, LeashLayout, LeashVerdictLayout, leashStateNames } from "./abi.js";
import { choice, ticks, whole } from "./arguments.js";
import type { Native } from "./native.js";
import { runtime } from "./runtime.js";
import type { Leash, LeashVerdict } from "./types.js";

/** @internal */
export function readLeash(native: Native, address: number): Leash {
  return {
    tether: native.u32(address + LeashLayout.Tether),
    breaksAt: native.u32(address + LeashLayout.BreaksAt),
    patience: native.optionalI64(address + LeashLayout.Patience),
    heals: native.bool(address + LeashLayout.Heals),
    state: native.name(leashStateNames, address + LeashLayout.State),
    since: native.u64(address + LeashLayout.Since),
  };
}

/** Takes the mob's distance from home, in the game's lengths, on tick `now`, and updates the leash. */
export function checkLeash(leash: Leash, distance: number, now: number): LeashVerdict {
  const native = runtime();
  const { view, argument, out } = native;
  view.setUint32(argument + LeashLayout.Tether, whole(leash.tether, "tether"), true);
  view.setUint32(argument + LeashLayout.BreaksAt, whole(leash.breaksAt, "breaksAt"), true);
  view.setBigInt64(argument + LeashLayout.Patience, leash.patience === undefined ? BigInt(ABSENT) : ticks(leash.patience, "patience"), true);
  view.setUint8(argument + LeashLayout.Heals, leash.heals ? 1 : 0);
  view.setInt32(argument + LeashLayout.State, choice(leashStateNames, leash.state, "state"), true);
  view.setBigUint64(argument + LeashLayout.Since, ticks(leash.since, "since"), true);
  native.check(native.call.wavesmith_leash_check(argument, whole(Math.round(distance), "distance"), ticks(now, "now"), out));
  Object.assign(leash, readLeash(native, argument));
  return { state: leash.state, changed: native.bool(out + LeashVerdictLayout.Changed), reset: native.bool(out + LeashVerdictLayout.Reset) };
}
