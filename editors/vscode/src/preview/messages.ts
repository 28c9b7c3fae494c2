/** What the panel says about the report under it. */
export type Status =
  | { state: "current" }
  | { state: "running" }
  | { state: "failed"; headline: string; detail: string };

/** A place in a level, from 1 and in characters. Without `file`, it is in the previewed level. */
export interface Place {
  file: string | undefined;
  line: number;
  column: number;
}

/** What the page tells the extension. */
export type FromPage = { ready: true } | { reveal: Place };
