// From the C ABI's structs to plain objects.

import * as abi from "./abi.js";
import { EventLayout, ForecastLayout, LossLayout, ProgressLayout, SpawnOrderLayout, StatusLayout, ValueLayout, WaveLayout } from "./abi.js";
import type { Level } from "./level.js";
import { readPosition } from "./spots.js";
import { readTicket } from "./ticket.js";
import type { DirectorEvent, Forecast, Loss, Progress, Properties, SpawnOrder, Status, Value, Wave } from "./types.js";

function optionalName({ native }: Level, names: readonly string[], address: number): string | undefined {
  return native.i32(address) === abi.ABSENT ? undefined : native.name(names, address);
}

function readItems<T>({ native }: Level, at: number, read: (item: number) => T): T[] {
  return native.array(at + ValueLayout.Items, at + ValueLayout.ItemCount, ValueLayout.Size, read);
}

export function readProperties(level: Level, at: number): Properties {
  // Unlike an assignment, this takes a property called `__proto__` for one like any other.
  return Object.fromEntries(readItems(level, at, (item) => [level.text(item + ValueLayout.Name), readValue(level, item)] as const));
}

function readValue(level: Level, at: number): Value {
  const { native } = level;
  switch (native.name(abi.valueTypeNames, at + ValueLayout.Type)) {
    case "bool":
      return native.i64(at + ValueLayout.Integer) !== 0;
    case "number":
    case "duration":
    case "rate":
      return native.view.getFloat64(at + ValueLayout.Number, true);
    case "text":
    case "name":
      return level.text(at + ValueLayout.Text, native.u32(at + ValueLayout.TextLength));
    case "vector":
    case "list":
      return readItems(level, at, (item) => readValue(level, item));
    case "record":
      return readProperties(level, at);
  }
}

export function readOrder(level: Level, at: number): SpawnOrder {
  const { native } = level;
  return {
    kind: native.name(level.kinds, at + SpawnOrderLayout.Kind),
    count: native.u32(at + SpawnOrderLayout.Count),
    position: readPosition(native, at + SpawnOrderLayout.Position),
    ticket: readTicket(native, at + SpawnOrderLayout.Ticket),
    speed: native.i32(at + SpawnOrderLayout.Speed) / abi.ONE,
    spot: native.optionalI32(at + SpawnOrderLayout.Spot),
    spotSet: optionalName(level, level.spotSets, at + SpawnOrderLayout.SpotSet),
    entry: native.u32(at + SpawnOrderLayout.Entry),
    group: native.u32(at + SpawnOrderLayout.Group),
    member: native.u32(at + SpawnOrderLayout.Member),
    members: native.u32(at + SpawnOrderLayout.Members),
    source: native.name(abi.sourceNames, at + SpawnOrderLayout.Source),
    phase: optionalName(level, level.phases, at + SpawnOrderLayout.Phase),
    spawn: native.optionalI32(at + SpawnOrderLayout.Spawn),
    camp: optionalName(level, level.camps, at + SpawnOrderLayout.Camp),
    slot: native.optionalI32(at + SpawnOrderLayout.Slot),
    boss: native.bool(at + SpawnOrderLayout.HasBoss) ? readTicket(native, at + SpawnOrderLayout.Boss) : undefined,
  };
}

export function readEvent(level: Level, at: number): DirectorEvent {
  const { native } = level;
  const type = native.name(abi.eventTypeNames, at + EventLayout.Type);
  const name = level.text(at + EventLayout.Name);
  switch (type) {
    case "segmentStarted":
    case "segmentEnded":
      return { type, name, round: native.u32(at + EventLayout.Round) };
    case "stage":
      return { type, name, boss: readTicket(native, at + EventLayout.Boss) };
    case "checkpoint":
    case "restarted":
    case "dismiss":
      return { type, name };
    case "scroll":
      return { type, from: native.ratio(at + EventLayout.From), to: native.ratio(at + EventLayout.To), over: native.u64(at + EventLayout.Over) };
    case "emit": {
      const boss = native.bool(at + EventLayout.HasBoss) ? readTicket(native, at + EventLayout.Boss) : undefined;
      return { type, name, payload: readProperties(level, native.u32(at + EventLayout.Payload)), boss };
    }
    case "waiting":
      return { type, bound: native.name(abi.boundNames, at + EventLayout.Bound) };
    case "incoming":
      return { type, name, order: readOrder(level, native.u32(at + EventLayout.Order)), delay: native.u64(at + EventLayout.Delay) };
    case "finished":
      return { type };
  }
}

export function readProgress(level: Level, at: number): Progress {
  const { native } = level;
  return {
    segment: optionalName(level, level.segments, at + ProgressLayout.Segment),
    round: native.u32(at + ProgressLayout.Round),
    rounds: native.optionalI64(at + ProgressLayout.Rounds),
    remaining: native.u64(at + ProgressLayout.Remaining),
    time: native.u64(at + ProgressLayout.Time),
    timeLeft: native.optionalI64(at + ProgressLayout.TimeLeft),
    scroll: native.ratio(at + ProgressLayout.Scroll),
    distance: native.ratio(at + ProgressLayout.Distance),
    finished: native.bool(at + ProgressLayout.Finished),
  };
}

export function readWave({ native, segments }: Level, at: number): Wave {
  return {
    segment: native.name(segments, at + WaveLayout.Segment),
    round: native.u32(at + WaveLayout.Round),
    number: native.u32(at + WaveLayout.Number),
    total: native.optionalI64(at + WaveLayout.Total),
  };
}

export function readForecast({ native }: Level, at: number): Forecast {
  return { fewest: native.u64(at + ForecastLayout.Fewest), most: native.optionalI64(at + ForecastLayout.Most) };
}

export function readLoss({ native }: Level, at: number): Loss {
  return { type: native.name(abi.lossTypeNames, at + LossLayout.Type), message: native.text(native.u32(at + LossLayout.Message)) };
}

export function readStatus({ native }: Level, at: number): Status {
  return {
    description: native.text(native.u32(at + StatusLayout.Description)),
    activity: native.name(abi.activityNames, at + StatusLayout.Activity),
    reason: native.name(abi.reasonNames, at + StatusLayout.Reason),
    until: native.optionalI64(at + StatusLayout.Until),
  };
}
