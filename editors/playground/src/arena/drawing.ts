// The arena's picture, from the ground up.
import type { Frame, Point, Scene } from "../engine/protocol";
import { type Camera, hasVolume } from "./camera";
import { colourOf, shapeOf } from "./marks";
import type { Sprite } from "./motion";
import type { Surface } from "./surface";

const ARRIVAL_SECONDS = 0.45;
const GRID_PIXELS = 32;

export function drawGround(surface: Surface, camera: Camera, scene: Scene, focus: Point, usesGameSpots: boolean): void {
  const { context, width, height } = surface;
  const [left, top] = camera.toScreen([0, 0]).map((it) => ((it % GRID_PIXELS) + GRID_PIXELS) % GRID_PIXELS) as [
    number,
    number,
  ];
  surface.pen("rule", 0.5);
  for (let x = left; x < width; x += GRID_PIXELS) {
    context.fillRect(Math.round(x), 0, 1, height);
  }
  for (let y = top; y < height; y += GRID_PIXELS) {
    context.fillRect(0, Math.round(y), width, 1);
  }
  for (const [low, high] of scene.boxes) {
    const [[x, y], [right, bottom]] = [camera.toScreen(low), camera.toScreen(high)];
    surface.pen("accent", 0.08).fillRect(x, y, right - x, bottom - y);
    surface.pen("accent", 0.5, 1.5).strokeRect(x, y, right - x, bottom - y);
  }
  const isVolume = hasVolume(scene);
  surface.pen(isVolume ? "faint" : "accent", isVolume ? 0.35 : 0.6, 1.5);
  for (const [x, y] of scene.points.map((it) => camera.toScreen(it))) {
    if (isVolume) {
      context.fillRect(x - 1, y - 1, 2, 2);
    } else {
      surface.circle([x, y], 12).stroke();
    }
  }
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  const written: Point[] = [];
  for (const [name, at] of scene.labels) {
    const [x, y] = camera.toScreen(at);
    if (written.every((it) => Math.abs(it[0] - x) > 44 || Math.abs(it[1] - y) > 12)) {
      surface.pen("faint").fillText(name, x, y - (isVolume ? 10 : 20));
      written.push([x, y]);
    }
  }
  for (const [index, spot] of usesGameSpots ? scene.spots.entries() : []) {
    surface.pen("faint", 0.35, 1.5);
    surface.circle(camera.toScreen(spot), 11).stroke();
    surface.pen("faint", 0.8).fillText(String(index), ...camera.toScreen(spot));
  }
  surface.pen("accent", 0.45, 1.25).setLineDash([5, 5]);
  for (const reach of scene.distances.slice(0, 8)) {
    surface.circle(focus, reach * camera.scale).stroke();
  }
  context.setLineDash([]);
}

/** A ring that closes as the order comes. */
export function drawWarnings(surface: Surface, camera: Camera, { incoming }: Frame, tick: number): void {
  for (const {
    at,
    ticks: [from, to],
  } of incoming) {
    const share = Math.min(1, (tick - from) / Math.max(to - from, 1));
    surface.pen("warning", 0.25);
    surface.circle(camera.toScreen(at), 10 * share).fill();
    surface.pen("warning", 0.9, 1.5);
    surface.circle(camera.toScreen(at), 10).stroke();
  }
}

export function drawMembers(
  surface: Surface,
  sprites: Sprite[],
  pointedAt: string | undefined,
  isAnimated: boolean,
): void {
  const { context } = surface;
  for (const { member, at, radius, seconds, key } of sprites) {
    if (isAnimated && seconds < ARRIVAL_SECONDS) {
      const share = seconds / ARRIVAL_SECONDS;
      surface.pen(colourOf(member.kind), 0.6 * (1 - share), 2);
      surface.circle(at, radius * (1.3 + 1.8 * share)).stroke();
    }
    context.save();
    context.translate(...at);
    context.scale(radius / 5, radius / 5);
    surface.pen(key === pointedAt ? "ink" : "ground", 1, 15 / radius).stroke(shapeOf(member.kind));
    surface.pen(colourOf(member.kind)).fill(shapeOf(member.kind));
    context.restore();
  }
  for (const {
    member: { health },
    at: [x, y],
    radius,
  } of sprites.slice(0, 1)) {
    if (health !== null) {
      const width = Math.max(20, 2.6 * radius);
      surface.pen("faint", 0.35).fillRect(x - width / 2, y - radius - 9, width, 3);
      surface.pen("error").fillRect(x - width / 2, y - radius - 9, width * health, 3);
    }
  }
}

/** The player stands on the focus, and aims at the member that it is wearing down. */
export function drawPlayer(surface: Surface, at: Point, target: Sprite | undefined): void {
  const { context } = surface;
  if (target && target.member.health !== null) {
    surface.pen("ink", 0.35, 1.5).beginPath();
    context.moveTo(...at);
    context.lineTo(...target.at);
    context.stroke();
  }
  for (const [colour, alpha, radius] of [
    ["accent", 0.16, 17],
    ["ink", 1, 9],
    ["ground", 1, 6],
    ["ink", 1, 3],
  ] as const) {
    surface.pen(colour, alpha);
    surface.circle(at, radius).fill();
  }
}

/** `share` goes from 0 to 1 after the death. */
export function drawDeath(surface: Surface, { member, at: [x, y], radius }: Sprite, share: number): void {
  surface.pen(colourOf(member.kind), 1 - share);
  for (let piece = 0; piece < 7; piece++) {
    const [angle, reach] = [(piece / 7) * 2 * Math.PI + member.id[0], radius * (0.6 + 2.2 * Math.sqrt(share))];
    surface.circle([x + reach * Math.cos(angle), y + reach * Math.sin(angle)], 0.3 * radius * (1 - share / 2)).fill();
  }
}
