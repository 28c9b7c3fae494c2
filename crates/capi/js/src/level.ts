import { CountsLayout, type Functions } from "./abi.js";
import { type Bytes, bytesOf } from "./arguments.js";
import { WavesmithError } from "./error.js";
import { Handle } from "./handle.js";
import { readLeash } from "./leash.js";
import type { Native } from "./native.js";
import { readProperties } from "./readers.js";
import { runtime } from "./runtime.js";
import { readSpots } from "./spots.js";
import type { Leash, Properties, Spots } from "./types.js";

/** What a `.wave` file compiles to. It never changes, and any number of directors may share it. */
export class Level {
  /** Ticks in a second. */
  readonly tickRate: number;
  /** What every length in the file was multiplied by. */
  readonly positionScale: number;
  /** Levels with the same fingerprint can restore each other's saves. */
  readonly fingerprint: bigint;
  readonly kinds: readonly string[];
  readonly signals: readonly string[];
  readonly segments: readonly string[];
  readonly camps: readonly string[];
  readonly checkpoints: readonly string[];
  /** What its `emit`s are called. */
  readonly events: readonly string[];
  /** Its spot sets and volumes. One that is written in place is "". */
  readonly spotSets: readonly string[];
  /** The stages of all its bosses. */
  readonly stages: readonly string[];
  /** One that has no name is "". */
  readonly phases: readonly string[];
  readonly tables: readonly string[];

  /** @internal */
  readonly native: Native;
  /** @internal */
  readonly handle: Handle;
  /** The library gives each text of a level one address, so each needs decoding only once. */
  readonly #texts = new Map<number, string>();

  /**
   * Loads the bytes of a `.wavec` file, which `wave build` makes.
   *
   * @throws {WavesmithError} if they are not a level, are damaged, or come from a newer release.
   */
  static fromBytes(bytes: Bytes): Level {
    const native = runtime();
    native.withBytes(bytesOf(bytes, "bytes"), (address, length) =>
      native.check(native.call.wavesmith_level_from_bytes(address, length, native.out)),
    );
    return new Level(native, native.u32(native.out));
  }

  private constructor(native: Native, address: number) {
    const { call, out, argument: counts } = native;
    this.native = native;
    this.handle = new Handle(address, call.wavesmith_level_free, "level");
    native.check(call.wavesmith_level_tick_rate(address, out));
    this.tickRate = native.u32(out);
    native.check(call.wavesmith_level_position_scale(address, out));
    this.positionScale = native.ratio(out);
    native.check(call.wavesmith_level_fingerprint(address, out));
    this.fingerprint = native.view.getBigUint64(out, true);

    native.check(call.wavesmith_level_counts(address, counts));
    const names = (count: CountsLayout, nameOf: Functions["wavesmith_level_kind_name"]): readonly string[] =>
      Object.freeze(
        Array.from({ length: native.i32(counts + count) }, (_, id) => {
          native.check(nameOf(address, id, out));
          return this.text(out);
        }),
      );
    this.kinds = names(CountsLayout.Kinds, call.wavesmith_level_kind_name);
    this.signals = names(CountsLayout.Signals, call.wavesmith_level_signal_name);
    this.segments = names(CountsLayout.Segments, call.wavesmith_level_segment_name);
    this.camps = names(CountsLayout.Camps, call.wavesmith_level_camp_name);
    this.checkpoints = names(CountsLayout.Checkpoints, call.wavesmith_level_checkpoint_name);
    this.events = names(CountsLayout.Events, call.wavesmith_level_event_name);
    this.spotSets = names(CountsLayout.SpotSets, call.wavesmith_level_spot_set_name);
    this.stages = names(CountsLayout.Stages, call.wavesmith_level_stage_name);
    this.phases = names(CountsLayout.Phases, call.wavesmith_level_phase_name);
    this.tables = names(CountsLayout.Tables, call.wavesmith_level_table_name);
  }

  /** The level as the bytes of a `.wavec` file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    const { native } = this;
    native.check(native.call.wavesmith_level_to_bytes(this.handle.address, native.out));
    return native.takeBuffer();
  }

  /** The id of an entry of a table, for `setWeight`, `died` and `alive`. Look it up again after a reload. */
  entry(table: string, name: string): number {
    const { native } = this;
    native.withText(table, (tableText) =>
      native.withText(name, (nameText) => native.check(native.call.wavesmith_level_entry(this.handle.address, tableText, nameText, native.out))),
    );
    return native.u32(native.out);
  }

  /** A kind's own properties. One that is a draw gives its low end. */
  properties(kind: string): Properties {
    const { native } = this;
    native.check(native.call.wavesmith_level_properties(this.handle.address, idOf("kind", this.kinds, kind), native.out));
    return readProperties(this, native.u32(native.out));
  }

  /** A fresh leash for one of a camp's mobs, if the camp has a `leash`. */
  leash(camp: string): Leash | undefined {
    const { native } = this;
    const exists = native.check(native.call.wavesmith_level_leash(this.handle.address, idOf("camp", this.camps, camp), native.out));
    return exists ? readLeash(native, native.out) : undefined;
  }

  /** One of the file's own spot sets or volumes; undefined for a set of the game's spots. */
  spots(set: string): Required<Spots> | undefined {
    const { native } = this;
    const exists = native.check(native.call.wavesmith_level_spots(this.handle.address, idOf("spot set", this.spotSets, set), native.out));
    return exists ? readSpots(native, native.out) : undefined;
  }

  /** The kinds that the level can spawn, whatever the seed, signals and weights: those to load before it starts. */
  spawnableKinds(): string[] {
    const { native } = this;
    native.check(native.call.wavesmith_level_spawnable_kinds(this.handle.address, native.out, native.count));
    return native.answers(Int32Array.BYTES_PER_ELEMENT, (id) => native.name(this.kinds, id));
  }

  /** The same for a segment's own spawns and phases, and for their bosses. */
  spawnableKindsIn(segment: string): string[] {
    const { native } = this;
    const id = idOf("segment", this.segments, segment);
    native.check(native.call.wavesmith_level_spawnable_kinds_in(this.handle.address, id, native.out, native.count));
    return native.answers(Int32Array.BYTES_PER_ELEMENT, (kind) => native.name(this.kinds, kind));
  }

  /** Frees its memory without waiting for the garbage collector. A director that plays it goes on. */
  dispose(): void {
    this.handle.dispose();
  }

  /**
   * The one of this level's texts whose pointer stands at the address.
   * @internal
   */
  text(pointer: number, length?: number): string {
    const address = this.native.u32(pointer);
    let text = this.#texts.get(address);
    if (text === undefined) this.#texts.set(address, (text = this.native.text(address, length)));
    return text;
  }
}

/** @internal */
export function idOf(what: string, names: readonly string[], name: string): number {
  const id = name === "" ? -1 : names.indexOf(name);
  if (id < 0) throw new WavesmithError("unknownName", `the level has no ${what} called ${JSON.stringify(name)}`);
  return id;
}
