import * as abi from "./abi.js";
import { EventLayout, ForecastLayout, LossLayout, PositionLayout, SpawnOrderLayout, StatusLayout, TickLayout, TicketLayout } from "./abi.js";
import { type Bytes, bytesOf, choice, coordinate, ticks, whole } from "./arguments.js";
import { detailOf, fractionOf, seedOf, typeOf } from "./conversions.js";
import { Handle } from "./handle.js";
import { Level, idOf } from "./level.js";
import type { Native } from "./native.js";
import { readEvent, readForecast, readLoss, readOrder, readProgress, readProperties, readStatus, readWave } from "./readers.js";
import { withSpots, writePosition } from "./spots.js";
import { readTicket, writeTicket } from "./ticket.js";
import type * as data from "./types.js";

const NOTHING = Object.freeze([]);

function checked(level: Level): Level {
  if (level instanceof Level) return level;
  throw new TypeError("this is not a Level; for an imported .wave file, pass its `level`");
}

/**
 * Plays a {@link Level}: call `tick` once each fixed step, spawn what it orders, and `report` what dies. With the small runtime,
 * the calls for saves, reload, forecasts and debugging throw.
 */
export class Director {
  readonly #native: Native;
  readonly #call: abi.Functions;
  readonly #handle: Handle;
  #level: Level;
  #events: readonly data.DirectorEvent[] = NOTHING;
  #dismissed: readonly data.Ticket[] = NOTHING;

  /** A director at the start of a level. The seed, a whole number, decides every random choice. */
  constructor(level: Level, seed: number | bigint);
  /** @internal */
  constructor(original: Director);
  constructor(from: Level | Director, seed?: number | bigint) {
    this.#level = from instanceof Director ? from.level : checked(from);
    const native = (this.#native = this.#level.native);
    const call = (this.#call = native.call);
    native.check(
      from instanceof Director
        ? call.wavesmith_director_clone(from.#address, native.out)
        : call.wavesmith_director_from_level(from.handle.address, seedOf(seed), native.out),
    );
    this.#handle = new Handle(native.u32(native.out), call.wavesmith_director_free, "director");
  }

  get #address(): number {
    return this.#handle.address;
  }

  /** The level being played. */
  get level(): Level {
    return this.#level;
  }

  /** What happened on the last tick beside its orders, in order. */
  get events(): readonly data.DirectorEvent[] {
    return this.#events;
  }

  /** The orders whose members the last tick's `dismiss` wants removed. They count as alive until they are reported. */
  get dismissed(): readonly data.Ticket[] {
    return this.#dismissed;
  }

  /**
   * Runs one tick, and returns its orders.
   *
   * @param spots the game's own, for wherever the level names none or names them by number.
   */
  tick(spots?: data.Spots): readonly data.SpawnOrder[] {
    const native = this.#native;
    const { out } = native;
    if (spots) withSpots(native, spots, (address) => this.#call.wavesmith_director_tick(this.#address, address, out));
    else native.check(this.#call.wavesmith_director_tick(this.#address, 0, out));

    const level = this.#level;
    this.#events = this.#dismissed = NOTHING;
    if (native.u32(out + TickLayout.EventCount) > 0) {
      this.#events = native.array(out + TickLayout.Events, out + TickLayout.EventCount, EventLayout.Size, (at) => readEvent(level, at));
      this.#dismissed = native.array(out + TickLayout.Dismissed, out + TickLayout.DismissedCount, TicketLayout.Size, (at) => readTicket(native, at));
    }
    if (native.u32(out + TickLayout.OrderCount) === 0) return NOTHING;
    return native.array(out + TickLayout.Orders, out + TickLayout.OrderCount, SpawnOrderLayout.Size, (at) => readOrder(level, at));
  }

  /**
   * The properties of an order's kind, with each `with` over them and each draw made. Ask on the tick of the order, or
   * while any of its members lives.
   */
  properties(order: data.SpawnOrder): data.Properties {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_properties(this.#address, this.#write(order, idOf("kind", this.level.kinds, order.kind)), native.out));
    return readProperties(this.#level, native.u32(native.out));
  }

  /** The same for a ticket, if it has living members. */
  propertiesOf(ticket: data.Ticket): data.Properties | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_properties_of(this.#address, writeTicket(native, ticket), native.out));
    return exists ? readProperties(this.#level, native.u32(native.out)) : undefined;
  }

  // What a game tells its director.

  /**
   * Reports what became of one member of an order. Returns false if the ticket is stale: all its members are gone, or it is
   * from before a restart.
   */
  report(ticket: data.Ticket, fate: data.Fate): boolean {
    const native = this.#native;
    return native.check(this.#call.wavesmith_director_report(this.#address, writeTicket(native, ticket), typeOf(fate), detailOf(fate)));
  }

  /** The same for every living member of an order. Returns how many there were. */
  reportAll(ticket: data.Ticket, fate: data.Fate): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_report_all(this.#address, writeTicket(native, ticket), typeOf(fate), detailOf(fate), native.out));
    return native.u32(native.out);
  }

  /** Reports the health of an order's members, for `health(x)`. Less than 0 counts as 0. Returns false if it was of no use. */
  reportHealth(ticket: data.Ticket, current: number, max: number): boolean {
    const native = this.#native;
    const isWhole = Number.isInteger(current) && Number.isInteger(max);
    const [left, full] = isWhole ? [current, max] : fractionOf(current / max);
    const clamped = whole(Math.min(Math.max(left, 0), whole(full, "max")), "current");
    return native.check(this.#call.wavesmith_director_report_health(this.#address, writeTicket(native, ticket), clamped, full));
  }

  /** Reports that members of an entry were killed, oldest first. It needs no tickets. Returns how many were alive to die. */
  died(entry: number, count: number): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_died(this.#address, whole(entry, "entry"), whole(count, "count"), native.out));
    return native.u32(native.out);
  }

  /** Reports that every living member has despawned, as when a scene is unloaded. */
  despawnAll(): void {
    this.#native.check(this.#call.wavesmith_director_despawn_all(this.#address));
  }

  /** Counts members that the game made itself, and returns a ticket to report on. */
  adopt(kind: string, count = 1, role: data.Role = "required"): data.Ticket {
    const native = this.#native;
    const id = idOf("kind", this.level.kinds, kind);
    native.check(this.#call.wavesmith_director_adopt(this.#address, id, whole(count, "count"), choice(abi.roleNames, role, "role"), native.out));
    return readTicket(native, native.out);
  }

  /**
   * Sets a signal, from the next tick on. 80% is 0.8, and a duration counts ticks. A number is rounded to a millionth, and a
   * ratio is exact.
   */
  setSignal(signal: string, value: number | boolean | data.Ratio): void {
    const [top, bottom] = fractionOf(value);
    this.#native.check(this.#call.wavesmith_director_set_signal(this.#address, idOf("signal", this.level.signals, signal), BigInt(top), BigInt(bottom)));
  }

  /** Changes an entry's weight, from the next tick on. Returns false if it has none to set, as with a `live` one. */
  setWeight(entry: number, weight: number): boolean {
    return this.#native.check(this.#call.wavesmith_director_set_weight(this.#address, whole(entry, "entry"), whole(weight, "weight")));
  }

  /** Moves the position that `near` and `inside` are measured from: usually the player's. */
  setFocus({ x, y, z = 0 }: data.Position): void {
    this.#native.check(this.#call.wavesmith_director_set_focus(this.#address, coordinate(x), coordinate(y), coordinate(z)));
  }

  /** The same for several players. With none, whatever has a `near` waits. */
  setFoci(foci: readonly data.Position[]): void {
    const native = this.#native;
    native.borrow(foci.length * PositionLayout.Size, (address) => {
      for (const [index, focus] of foci.entries()) writePosition(native, address + index * PositionLayout.Size, focus);
      native.check(this.#call.wavesmith_director_set_foci(this.#address, address, foci.length));
    });
  }

  /** Replaces the spots of one of the level's sets or volumes. While a set is empty, whatever spawns there waits. */
  setSpotSet(set: string, spots: data.Spots): void {
    const id = idOf("spot set", this.level.spotSets, set);
    withSpots(this.#native, spots, (address) => this.#call.wavesmith_director_set_spot_set(this.#address, id, address));
  }

  /** Goes back to the spots that the level itself gives a set. */
  resetSpotSet(set: string): void {
    this.#native.check(this.#call.wavesmith_director_reset_spot_set(this.#address, idOf("spot set", this.level.spotSets, set)));
  }

  // What a game asks it.

  /** The next tick to run. The first is 0. */
  get now(): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_now(this.#address, native.out));
    return native.u64(native.out);
  }

  /** Whether the level has finished. */
  get isFinished(): boolean {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_is_finished(this.#address, native.out));
    return native.bool(native.out);
  }

  /** How far the level has come, for a HUD. */
  get progress(): data.Progress {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_progress(this.#address, native.out));
    return readProgress(this.#level, native.out);
  }

  /** How many members are alive in all. */
  get headCount(): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_head_count(this.#address, native.out));
    return native.u64(native.out);
  }

  /** The summed cost of all that is alive. */
  get load(): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_load(this.#address, native.out));
    return native.u64(native.out);
  }

  /** The level's cap or the running segment's, whichever is lower, if there is either. */
  get cap(): number | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_cap(this.#address, native.out));
    return exists ? native.u32(native.out) : undefined;
  }

  /** Whether the next tick lies in a quiet window or cycle. */
  get isQuiet(): boolean {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_is_quiet(this.#address, native.out));
    return native.bool(native.out);
  }

  /** Whether something that would spawn is held back by a cap. */
  get isHeldByCap(): boolean {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_is_held_by_cap(this.#address, native.out));
    return native.bool(native.out);
  }

  /** The summed cost of what is alive from one table. */
  tableLoad(table: string): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_table_load(this.#address, idOf("table", this.level.tables, table), native.out));
    return native.u64(native.out);
  }

  /** How many members that came from an entry are alive. */
  alive(entry: number): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_alive(this.#address, whole(entry, "entry"), native.out));
    return native.u32(native.out);
  }

  /** An entry's present weight, unless it has none to set, as with a `live` one. */
  weight(entry: number): number | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_weight(this.#address, whole(entry, "entry"), native.out));
    return exists ? native.u32(native.out) : undefined;
  }

  /** A signal's value. A condition is 1 or 0. */
  signal(signal: string): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_signal(this.#address, idOf("signal", this.level.signals, signal), native.out));
    return native.ratio(native.out);
  }

  /** Whether a checkpoint has been passed. */
  reached(checkpoint: string): boolean {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_reached(this.#address, idOf("checkpoint", this.level.checkpoints, checkpoint), native.out));
    return native.bool(native.out);
  }

  /** The stage that a living boss is in, once it has entered one. */
  stage(boss: data.Ticket): string | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_stage(this.#address, writeTicket(native, boss), native.out));
    return exists ? native.name(this.level.stages, native.out) : undefined;
  }

  /** The kind that a ticket's members have now, even after a patch, if any of them lives. */
  kindOf(ticket: data.Ticket): string | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_kind_of(this.#address, writeTicket(native, ticket), native.out));
    return exists ? native.name(this.level.kinds, native.out) : undefined;
  }

  /** How many of a camp's members are alive. */
  campAlive(camp: string): number {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_camp_alive(this.#address, idOf("camp", this.level.camps, camp), native.out));
    return native.u64(native.out);
  }

  /** Whether every slot of a camp has a member. */
  campIsFull(camp: string): boolean {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_camp_is_full(this.#address, idOf("camp", this.level.camps, camp), native.out));
    return native.bool(native.out);
  }

  // Looking ahead.

  /** The wave that is running or, between waves, the last one. */
  wave(): data.Wave | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_wave(this.#address, native.out));
    return exists ? readWave(this.#level, native.out) : undefined;
  }

  /** The wave that comes next, unless a `goto` leads elsewhere. */
  nextWave(): data.Wave | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_next_wave(this.#address, native.out));
    return exists ? readWave(this.#level, native.out) : undefined;
  }

  /** Each kind that one round of a segment can spawn. */
  forecast(segment: string, round: number): (data.Forecast & { readonly kind: string })[] {
    const native = this.#native;
    const id = idOf("segment", this.level.segments, segment);
    native.check(this.#call.wavesmith_director_forecast(this.#address, id, whole(round, "round"), native.out, native.count));
    return native.answers(ForecastLayout.Size, (at) => ({
      kind: native.name(this.level.kinds, at + ForecastLayout.Kind),
      ...readForecast(this.#level, at),
    }));
  }

  /** The same for all kinds together. */
  forecastTotal(segment: string, round: number): data.Forecast {
    const native = this.#native;
    const id = idOf("segment", this.level.segments, segment);
    native.check(this.#call.wavesmith_director_forecast_total(this.#address, id, whole(round, "round"), native.out));
    return readForecast(this.#level, native.out);
  }

  /** The most members of a kind that can be alive at once, for the size of a pool, if a limit is known. */
  mostAlive(kind: string): number | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_most_alive(this.#address, idOf("kind", this.level.kinds, kind), native.out));
    return exists ? native.u64(native.out) : undefined;
  }

  /** How many ticks pass before the next order, if the game reports nothing until then; undefined if that waits for the game. */
  ticksToNextSpawn(spots: data.Spots = {}): number | undefined {
    const native = this.#native;
    const exists = withSpots(native, spots, (address) => this.#call.wavesmith_director_ticks_to_next_spawn(this.#address, address, native.out));
    return exists ? native.u64(native.out) : undefined;
  }

  // Saves, reloads, and the other ways to another point of a level.

  /** The whole state, as bytes that are the same on every platform. Store each member's ticket beside it. */
  save(): Uint8Array<ArrayBuffer> {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_save(this.#address, native.out));
    return native.takeBuffer();
  }

  /** Goes on from a save of the same level, whatever this director's seed. A refused save throws, and changes nothing. */
  restore(save: Bytes): void {
    const native = this.#native;
    native.withBytes(bytesOf(save, "save"), (address, length) => native.check(this.#call.wavesmith_director_restore(this.#address, address, length)));
  }

  /** A save that also opens after the level has been edited. Use it for players' saves. */
  savePatchable(): Uint8Array<ArrayBuffer> {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_save_patchable(this.#address, native.out));
    return native.takeBuffer();
  }

  /** Goes on from such a save, as a reload would, and returns what could not be carried over. */
  restorePatchable(save: Bytes): data.Loss[] {
    const native = this.#native;
    native.withBytes(bytesOf(save, "save"), (address, length) =>
      native.check(this.#call.wavesmith_director_restore_patchable(this.#address, address, length, native.out, native.count)),
    );
    return native.answers(LossLayout.Size, (at) => readLoss(this.#level, at));
  }

  /** A hash of all that a save holds. Peers on one release can compare it to find that they have drifted apart. */
  checksum(): bigint {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_checksum(this.#address, native.out));
    return native.view.getBigUint64(native.out, true);
  }

  /** A copy, which does not record. */
  clone(): Director {
    return new Director(this);
  }

  /** Becomes a copy of another director, for rollback. It reuses its memory. */
  cloneFrom(source: Director): void {
    this.#native.check(this.#call.wavesmith_director_clone_from(this.#address, source.#address));
    this.#level = source.#level;
  }

  /**
   * Goes on with an edited level, and returns what could not be carried over. The clock, what is alive and the place in the
   * level are kept, and tickets stay valid.
   */
  reload(level: Level): data.Loss[] {
    const native = this.#native;
    native.check(this.#call.wavesmith_director_reload(this.#address, checked(level).handle.address, native.out, native.count));
    this.#level = level;
    return native.answers(LossLayout.Size, (at) => readLoss(this.#level, at));
  }

  /** An order that the game has kept, brought up to date after a reload; undefined if its members no longer count. */
  refreshOrder(order: data.SpawnOrder): data.SpawnOrder | undefined {
    const address = this.#write(order, 0);
    if (!this.#native.check(this.#call.wavesmith_director_refresh_order(this.#address, address))) return undefined;
    const { kind, entry, source, phase, spawn, camp, slot, boss } = readOrder(this.#level, address);
    return { ...order, kind, entry, ...(source === "unknown" ? {} : { source, phase, spawn, camp, slot, boss }) };
  }

  /**
   * Goes back to the last checkpoint. Remove every member from the game: those that were alive there come again. Returns
   * false if no checkpoint has been passed.
   */
  restartAtCheckpoint(): boolean {
    return this.#native.check(this.#call.wavesmith_director_restart_at_checkpoint(this.#address));
  }

  /** Enters a round of a segment on the next tick, as a `goto` would. Returns false if it has no such round. */
  startAt(segment: string, round = 1): boolean {
    const id = idOf("segment", this.level.segments, segment);
    return this.#native.check(this.#call.wavesmith_director_start_at(this.#address, id, whole(round, "round")));
  }

  /** Runs so many ticks unseen, as if a player killed everything at once. */
  fastForward(count: number, spots: data.Spots = {}): void {
    withSpots(this.#native, spots, (address) => this.#call.wavesmith_director_fast_forward(this.#address, ticks(count, "count"), address));
  }

  // Debugging.

  /** What each phase, spawn, camp, rule, boss and the running segment is waiting for. */
  why(spots: data.Spots = {}): data.Status[] {
    const native = this.#native;
    withSpots(native, spots, (address) => this.#call.wavesmith_director_why(this.#address, address, native.out, native.count));
    return native.answers(StatusLayout.Size, (at) => readStatus(this.#level, at));
  }

  /** Starts to record the seed and every call, in about so much memory. Past that, it drops the older half. */
  record(maxBytes = 8 << 20): void {
    this.#native.check(this.#call.wavesmith_director_record(this.#address, whole(maxBytes, "maxBytes")));
  }

  /** The recording so far, which `wave run --calls` replays, if one is being made. */
  recording(): string | undefined {
    const native = this.#native;
    const exists = native.check(this.#call.wavesmith_director_recording(this.#address, native.out));
    return exists ? new TextDecoder().decode(native.takeBuffer()) : undefined;
  }

  /** Ends the recording, if there is one, and drops it. */
  stopRecording(): void {
    this.#native.check(this.#call.wavesmith_director_stop_recording(this.#address));
  }

  /** Frees its memory without waiting for the garbage collector. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** Writes all that the library reads of an order, and returns its address. */
  #write(order: data.SpawnOrder, kind: number): number {
    const { argument, bytes, view } = this.#native;
    bytes.fill(0, argument, argument + SpawnOrderLayout.Size);
    for (const id of [SpawnOrderLayout.SpotSet, SpawnOrderLayout.Phase, SpawnOrderLayout.Camp]) view.setInt32(argument + id, abi.ABSENT, true);
    view.setInt32(argument + SpawnOrderLayout.Kind, kind, true);
    writeTicket(this.#native, order.ticket, argument + SpawnOrderLayout.Ticket);
    return argument;
  }
}
