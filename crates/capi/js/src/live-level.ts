import type { Level } from "./level.js";

/** What importing a `.wave` file gives: a level that follows its edits while Vite's development server runs. */
export class LiveLevel {
  #level: Level;
  readonly #listeners = new Set<(edited: Level) => void>();

  /** @internal */
  constructor(level: Level) {
    this.#level = level;
  }

  /** The last version that had no errors. */
  get level(): Level {
    return this.#level;
  }

  /**
   * Whether anything listens. If not, an edit reloads the page.
   * @internal
   */
  get hasListeners(): boolean {
    return this.#listeners.size > 0;
  }

  /** Calls the listener with each edited level, for `director.reload`. Returns a function that stops that. */
  onChange(listener: (edited: Level) => void): () => void {
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
    };
  }

  /**
   * Takes an edited level, and tells the listeners.
   * @internal
   */
  update(edited: Level): void {
    this.#level = edited;
    for (const listener of [...this.#listeners]) listener(edited);
  }
}
