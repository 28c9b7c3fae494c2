import Phaser from "phaser";
import type { Properties, SpawnOrder, Ticket } from "wavesmith";

/** The properties of fleet.wave. A kind that leaves one out gets this. */
const DEFAULT_STATS = { hp: 1, size: 13, fall: 90, sway: 0, stops_at: Infinity, score: 0, colour: [255, 255, 255] };

export type Stats = typeof DEFAULT_STATS;

export const statsOf = (properties: Properties): Stats => ({ ...DEFAULT_STATS, ...properties });

export const colourOf = ({ colour: [red, green, blue] }: Stats): number => Phaser.Display.Color.GetColor(red, green, blue);

export class Enemy extends Phaser.GameObjects.Triangle {
  readonly ticket: Ticket;
  hp: number;
  readonly #lane: number;
  #age = 0;

  constructor(
    scene: Phaser.Scene,
    order: SpawnOrder,
    readonly stats: Stats,
  ) {
    const { size } = stats;
    super(scene, order.position.x, order.position.y, 0, 0, 2 * size, 0, size, 2 * size, colourOf(stats));
    [this.ticket, this.hp, this.#lane] = [order.ticket, stats.hp, this.x];
    scene.add.existing(this);
  }

  fly(seconds: number): void {
    this.#age += seconds;
    this.x = this.#lane + this.stats.sway * Math.sin((90 * this.#age) / Math.max(this.stats.sway, 1));
    this.y = Math.min(this.y + this.stats.fall * seconds, this.stats.stops_at);
    this.alpha = 0.4 + (0.6 * this.hp) / this.stats.hp;
  }

  touches(other: { x: number; y: number }, reach: number): boolean {
    return Phaser.Math.Distance.BetweenPoints(this, other) < this.stats.size + reach;
  }
}
