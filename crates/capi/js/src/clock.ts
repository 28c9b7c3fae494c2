import type { Director } from "./director.js";

/** After a stall, such as in a hidden tab, it is better to lose time than to spawn a minute's enemies at once. */
const LONGEST_FRAME = 0.25;

/** Turns a game's frames, however long, into whole ticks of a director's level. */
export class Clock {
  readonly #director: Director;
  #unplayed = 0;

  /** It follows the director's tick rate, through reloads too. */
  constructor(director: Director) {
    this.#director = director;
  }

  /** Adds a frame's time, up to a quarter of a second, and returns how many ticks to run now. */
  advance(seconds: number): number {
    if (!(seconds >= 0)) throw new RangeError(`a frame takes 0 seconds or more, not ${String(seconds)}`);
    this.#unplayed += Math.min(seconds, LONGEST_FRAME) * this.#director.level.tickRate;
    const ticks = Math.floor(this.#unplayed);
    this.#unplayed -= ticks;
    return ticks;
  }
}
