import type { Box, Loaded, Overview, Point, Scene } from "../engine/protocol";

/** In pixels. The top and bottom leave room for the figures and the legend. */
const MARGIN = [34, 52] as const;

/** Fits the level's ground into the canvas. */
export class Camera {
  private box: Box | undefined;
  private wanted: Box = [
    [-1, -1],
    [1, 1],
  ];
  private size: Point = [0, 0];

  /** Aims at the places, the focus, and all that the run spawns. */
  frame({ scene, frame: { focus } }: Loaded, overview: Overview): void {
    const reach = hasVolume(scene) ? 0 : Math.max(0, ...scene.distances);
    const points: Point[] = [
      ...overview.bounds,
      ...scene.points,
      ...scene.boxes.flat(),
      ...(overview.usesGameSpots ? scene.spots : []),
      [focus[0] - reach, focus[1] - reach],
      [focus[0] + reach, focus[1] + reach],
    ];
    const isOnePoint = points.every(([x, y]) => x === focus[0] && y === focus[1]);
    const [xs, ys] = [0, 1].map((axis) => (isOnePoint ? scene.spots : points).map((it) => it[axis] ?? 0)) as [
      number[],
      number[],
    ];
    this.wanted = [
      [Math.min(...xs), Math.min(...ys)],
      [Math.max(...xs), Math.max(...ys)],
    ];
    this.box ??= this.wanted;
  }

  reset(): void {
    this.box = undefined;
  }

  get isAimed(): boolean {
    return this.box !== undefined;
  }

  /** Moves a share of the way to its aim. Returns whether it has further to go. */
  move(size: Point, share: number): boolean {
    this.size = size;
    const [low, high] = this.box ?? this.wanted;
    const gap = Math.max(...[...low, ...high].map((it, index) => Math.abs(it - (this.wanted.flat()[index] ?? 0))));
    const isThere = gap * this.scale < 0.5;
    this.box &&= isThere ? this.wanted : [between(low, this.wanted[0], share), between(high, this.wanted[1], share)];
    return !isThere;
  }

  /** Pixels for each unit of the level. */
  get scale(): number {
    const [low, high] = this.box ?? this.wanted;
    const fit = (axis: 0 | 1): number =>
      Math.max(this.size[axis] - 2 * MARGIN[axis], 1) / Math.max(high[axis] - low[axis], 1);
    return Math.min(fit(0), fit(1));
  }

  toScreen([x, y]: Point): Point {
    const [centre, scale] = [between(...(this.box ?? this.wanted), 0.5), this.scale];
    return [(x - centre[0]) * scale + this.size[0] / 2, (y - centre[1]) * scale + this.size[1] / 2];
  }

  /** To the whole numbers that the director takes. */
  toLevel([x, y]: Point): Point {
    const [origin, scale] = [this.toScreen([0, 0]), this.scale];
    const whole = (value: number): number => Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Math.round(value)));
    return [whole((x - origin[0]) / scale), whole((y - origin[1]) / scale)];
  }
}

/** Whether there are too many points to mark each. */
export function hasVolume({ points }: Scene): boolean {
  return points.length > 24;
}

export function between(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
