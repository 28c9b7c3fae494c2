// The requests of ../../wasm, and their answers. Offsets count UTF-16 units, and times are ticks unless they say otherwise.
import type { Game } from "../project/model";

export type Point = readonly [x: number, y: number];
export type Range = readonly [from: number, to: number];
export type Box = readonly [low: Point, high: Point];
export type Colour = readonly [from: number, to: number, name: string];
export type MemberId = readonly [ticket: number, index: number];

export interface Place {
  path: string;
  from: number;
  to: number;
  line: number;
}

export interface Edit {
  place: Place;
  text: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Problem {
  place: Place;
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string | null;
  labels: { place: Place; message: string }[];
  fixes: Fix[];
}

export interface Hint {
  offset: number;
  label: string;
  tooltip: string;
  isParameter: boolean;
}

export interface Completion {
  label: string;
  kind: string;
  from: number;
  text: string;
  snippet: string | null;
  filterText: string | null;
  detail: string | null;
  documentation: string | null;
}

export interface Member {
  id: MemberId;
  kind: number;
  /** Where it spawned. */
  at: Point;
  since: number;
  speed: number;
  /** The share that is left, if the player is wearing it down. */
  health: number | null;
  isBoss: boolean;
  isInCamp: boolean;
}

export interface Signal {
  name: string;
  control: "switch" | "share" | "number" | "text";
  number: number;
  text: string;
  /** Its exact value, if the user gave it and the level has not changed it since. */
  given: string | null;
}

export interface Frame {
  tick: number;
  part: string;
  isFinished: boolean;
  isOverrun: boolean;
  spawned: number;
  alive: number;
  aliveByKind: number[];
  load: number;
  cap: number | null;
  focus: Point;
  /** The oldest, if there are very many. */
  members: Member[];
  incoming: { at: Point; count: number; ticks: Range }[];
  signals: Signal[];
  /** What has given orders since the last frame. */
  spawning: Place[];
}

export interface Scene {
  spots: Point[];
  points: Point[];
  boxes: Box[];
  labels: [name: string, at: Point][];
  distances: number[];
}

export interface Loaded {
  kinds: string[];
  tickRate: number;
  scene: Scene;
  frame: Frame;
}

export interface Overview {
  /** If not, ask again for more. */
  isComplete: boolean;
  length: number;
  /** If not, the run goes on past `length`. */
  ends: boolean;
  /** The most alive in each second. */
  peaks: number[];
  parts: [start: number, name: string][];
  /** Around all that spawns. */
  bounds: Box;
  usesGameSpots: boolean;
}

export interface Answer {
  subject: string;
  place: Place | null;
  use: string | null;
  reason: string;
  message: string;
  labels: string[];
}

export interface LogLine {
  tick: number;
  sort: "spawn" | "part" | "event";
  text: string;
  alive: number;
}

export interface Why {
  time: string;
  summary: string;
  running: Answer[];
  notRunning: Answer[];
  leftOut: number;
  log: LogLine[];
}

export interface Inspection {
  kind: string;
  stage: string | null;
  properties: string[];
  source: string | null;
}

export interface Replay {
  game: Game;
  seconds: number;
}

export interface Check {
  place: Place;
  source: string;
  passed: boolean;
  message: string;
  spreads: string[];
  replay: Replay | null;
}

export interface Verdict {
  checks: Check[];
  seeds: number;
  player: string;
}

interface File {
  path: string;
}

interface Cursor extends File {
  offset: number;
}

type Nothing = Record<string, never>;

/** Each request's arguments and its answer. */
export interface Requests {
  decode: [base64: string, text: string];
  "editor.colours": [File, Colour[]];
  "editor.colourSample": [{ text: string }, Colour[]];
  "editor.check": [File & { level: string; isThorough: boolean }, { problems: Problem[]; isLevel: boolean }];
  "editor.hints": [File, Hint[]];
  "editor.hover": [Cursor & { level: string }, { range: Range; markdown: string } | null];
  "editor.completions": [Cursor & { isAutoTriggered: boolean }, Completion[]];
  "editor.signature": [Cursor, { label: string; active: Range | null } | null];
  "editor.definition": [Cursor, Place | null];
  "editor.rename": [Cursor & { name: string }, Edit[]];
  "editor.format": [File, Edit[]];
  "editor.explain": [{ code: string }, { title: string; body: string } | null];
  "arena.start": [File & Replay, Loaded];
  "arena.reload": [File & { game: Game }, Loaded];
  "arena.advance": [{ tick: number }, Frame];
  "arena.seek": [{ tick: number }, Frame];
  "arena.kill": [{ member: MemberId }, Frame];
  "arena.setSignal": [{ name: string; value: string }, Frame];
  "arena.setFocus": [{ at: Point }, Frame];
  "arena.overview": [{ afresh: boolean }, Overview];
  "arena.why": [Nothing, Why];
  "arena.inspect": [{ member: MemberId }, Inspection | null];
  "measure.balance": [File & { game: Game }, { html: string; note: string | null }];
  "measure.expectations": [File, { title: string; place: Place }[]];
  "measure.verify": [File & { index: number }, Verdict];
  "measure.build": [File, base64: string];
}

/** What a worker sends back for each request. After a `crash`, it is of no more use. */
export type Reply = { ok: unknown } | { error: string } | { crash: string };
