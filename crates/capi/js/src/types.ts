// The plain data that a game sees. All of it survives `JSON.stringify`.

import type { activityNames, boundNames, leashStateNames, lossTypeNames, reasonNames, sourceNames } from "./abi.js";

/** Stands for one order. Keep it with each member that you spawn. It is a string, so it can be compared, saved and a map's key. */
export type Ticket = string & { readonly brand: "Ticket" };

/** A position, in the game's lengths. A sprite will do: fractions are rounded, and `z` may be left out. */
export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A box from `min` up to, but not including, `max`. An axis with no extent stays at `min`. */
export interface Region {
  readonly min: Position;
  readonly max: Position;
}

/** Places where things may spawn. They are numbered points first, then regions. */
export interface Spots {
  readonly points?: readonly Position[];
  readonly regions?: readonly Region[];
}

/** An exact fraction. */
export interface Ratio {
  readonly numerator: number;
  readonly denominator: number;
}

/** A duration is in seconds, and a rate a second. A bare word is a string, and a vector an array. */
export type Value = boolean | number | string | Value[] | Properties;

/** Named values that a designer wrote for the game. */
export interface Properties {
  [name: string]: Value | undefined;
}

/** Tells the game to spawn something now. */
export interface SpawnOrder {
  /** What to spawn. */
  readonly kind: string;
  /** How many to spawn. */
  readonly count: number;
  /** Where to spawn. */
  readonly position: Required<Position>;
  /** Stands for this order in reports. */
  readonly ticket: Ticket;
  /** 1 unless the level says otherwise. What it means is up to the game. */
  readonly speed: number;
  /** Which spot was chosen, if there was one to choose from. */
  readonly spot: number | undefined;
  /** The set that the spot was chosen from; "" if that has no name. */
  readonly spotSet: string | undefined;
  /** The id of the entry that was picked. */
  readonly entry: number;
  /** Orders that belong together, such as a line, share this number. */
  readonly group: number;
  /** Which member of the group this order begins with. */
  readonly member: number;
  /** How many members the whole group has. */
  readonly members: number;
  /** What gave it. */
  readonly source: (typeof sourceNames)[number];
  /** The phase that gave it; "" if that has no name. */
  readonly phase: string | undefined;
  /** The number of the `spawn` action that gave it. */
  readonly spawn: number | undefined;
  /** The camp that gave it. */
  readonly camp: string | undefined;
  /** Its slot in that camp. */
  readonly slot: number | undefined;
  /** For a minion, the ticket of its boss. */
  readonly boss: Ticket | undefined;
}

/** Something that happened on a tick, beside its orders. Ignore a type that you do not know. */
export type DirectorEvent =
  /** A segment, or one round of it, began or ended. Rounds count from 1. */
  | { readonly type: "segmentStarted" | "segmentEnded"; readonly name: string; readonly round: number }
  /** A boss entered a stage. */
  | { readonly type: "stage"; readonly name: string; readonly boss: Ticket }
  /** A checkpoint was passed, or the level went back to it. */
  | { readonly type: "checkpoint" | "restarted"; readonly name: string }
  /** The scroll speed, in the game's lengths a second, changes over so many ticks. */
  | { readonly type: "scroll"; readonly from: number; readonly to: number; readonly over: number }
  /** An `emit` ran, perhaps in a boss's block. */
  | { readonly type: "emit"; readonly name: string; readonly payload: Properties; readonly boss: Ticket | undefined }
  /** A `dismiss` ran. The director's `dismissed` lists whom to remove. */
  | { readonly type: "dismiss"; readonly name: string }
  /** Something began to wait because a limit of the director was reached. */
  | { readonly type: "waiting"; readonly bound: (typeof boundNames)[number] }
  /** An order will come in so many ticks, because of a `warn`. The name is its kind's. */
  | { readonly type: "incoming"; readonly name: string; readonly order: SpawnOrder; readonly delay: number }
  | { readonly type: "finished" };

/** What became of one member of an order. */
export type Fate =
  | "killed"
  /** It is gone, but did not die: a boss's `on death` does not run. */
  | "despawned"
  /** The game could not put it anywhere. It comes again, at a spot chosen afresh. */
  | "notPlaced"
  /** It died on this earlier tick, which is when its camp's timer starts. */
  | { readonly killedAt: number }
  /** It turned into this many children, which take its ticket. */
  | { readonly split: number };

/** Whether adopted members hold up `cleared`, and count in `remaining`. */
export type Role = "required" | "support";

/** How far a level has come, for a HUD. */
export interface Progress {
  /** The segment that is running, if any. */
  readonly segment: string | undefined;
  /** Counts from 1. */
  readonly round: number;
  /** How many rounds the segment has, unless it repeats for ever. */
  readonly rounds: number | undefined;
  /** The members that are alive or sure to come, and are not support. */
  readonly remaining: number;
  /** Ticks since the segment began, or else the level. */
  readonly time: number;
  /** Ticks until the segment's `for` runs out. */
  readonly timeLeft: number | undefined;
  /** In the game's lengths a second. */
  readonly scroll: number;
  /** Scrolled since the segment began, in the game's lengths. */
  readonly distance: number;
  readonly finished: boolean;
}

/** One round of a segment that spawns. */
export interface Wave {
  /** Of segments within a segment, this is the outer one. */
  readonly segment: string;
  /** Its round of that segment, from 1. */
  readonly round: number;
  /** Its place among the level's waves in the order of the file, from 1. */
  readonly number: number;
  /** How many waves the level has, if that is known. */
  readonly total: number | undefined;
}

/** How many members are to come, for every seed and player, if signals and weights stay as they are. */
export interface Forecast {
  readonly fewest: number;
  /** Undefined if no limit is known. */
  readonly most: number | undefined;
}

/** Something that could not be carried over to an edited level. */
export interface Loss {
  readonly type: (typeof lossTypeNames)[number];
  /** In words, for the designer. */
  readonly message: string;
}

/** What one thing will do on the next tick, as matters stand. */
export interface Status {
  /** One line for a debug overlay, such as "spawn tank: waits 12.5s". */
  readonly description: string;
  readonly activity: (typeof activityNames)[number];
  readonly reason: (typeof reasonNames)[number];
  /** The tick until which it waits, if that is a matter of time. */
  readonly until: number | undefined;
}

/** Says when a mob has been pulled too far from its camp. Keep one with each mob, and pass it to `checkLeash`. */
export interface Leash {
  /** The distance up to which it is held. */
  tether: number;
  /** The distance from which it is broken. */
  breaksAt: number;
  /** It also breaks once it has been stretched for so many ticks. */
  patience: number | undefined;
  /** Whether a verdict asks for a reset when it breaks. */
  heals: boolean;
  /** What the last check found. */
  state: (typeof leashStateNames)[number];
  /** The tick since which the mob has been past the tether. */
  since: number;
}

/** What a check of a leash found. */
export interface LeashVerdict {
  readonly state: Leash["state"];
  /** Whether that is different from before this check. */
  readonly changed: boolean;
  /** The leash has just broken, and it heals: restore the mob's health. */
  readonly reset: boolean;
}
