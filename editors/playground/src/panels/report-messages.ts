import type { Theme } from "../ui/theme";

export interface ToFrame {
  theme: Theme;
  /** Only in the first message. */
  report?: { html: string; scroll: number };
}

export type FromFrame =
  | { type: "listening" }
  | { type: "shown" }
  | { type: "scroll"; scroll: number }
  | { type: "reveal"; file: string | undefined; line: number };
