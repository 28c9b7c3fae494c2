// Where members are drawn. Movement is the game's business, so this is only for show: it depends on a member's age and
// on the focus, never on the frames before, which lets the scrubber jump anywhere.
import type { Member, Point } from "../engine/protocol";
import { type Camera, distance } from "./camera";

/** A member stands where it spawned for a moment, so that formations can be seen. */
const STILL_SECONDS = 0.6;
/** The time to cross the height of the arena, at a `speed` of 1. */
const CROSSING_SECONDS = 14;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export interface Sprite {
  key: string;
  member: Member;
  /** In pixels. */
  at: Point;
  radius: number;
  seconds: number;
}

export interface Moment {
  tick: number;
  tickRate: number;
  /** In pixels. */
  focus: Point;
  height: number;
  isChasing: boolean;
}

export class Motion {
  /** Members that share a spot fan out around it. Each keeps its place in the fan while it lives. */
  private slots = new Map<string, number>();

  sprites(members: Member[], camera: Camera, moment: Moment): Sprite[] {
    const moves = (member: Member): boolean => moment.isChasing && !member.isInCamp;
    const keyed = members.map((member) => ({
      member,
      key: member.id.join(),
      spot: `${member.at.join()} ${moves(member) ? member.since : ""}`,
    }));
    const slots = this.assignSlots(keyed);
    const size = Math.max(3, Math.min(8, moment.height / 55, 70 / Math.sqrt(members.length)));
    return keyed.map(({ member, key }) => {
      const slot = slots.get(key) ?? 0;
      const [x, y] = camera.toScreen(member.at);
      const fan = 1.45 * size * Math.sqrt(slot === 0 ? 0 : slot + 1);
      const home: Point = [x + fan * Math.cos(slot * GOLDEN_ANGLE), y + fan * Math.sin(slot * GOLDEN_ANGLE)];
      const seconds = (moment.tick - member.since) / moment.tickRate;
      const at = moves(member) ? walked(member, home, seconds, moment, size * Math.sqrt(members.length)) : home;
      return { key, member, at, seconds, radius: member.isBoss ? 17 : size };
    });
  }

  private assignSlots(members: { key: string; spot: string }[]): Map<string, number> {
    const slots = new Map(
      members.flatMap(({ key }) => (this.slots.has(key) ? [[key, this.slots.get(key) ?? 0] as const] : [])),
    );
    const taken = new Set(members.map(({ key, spot }) => `${spot} ${slots.get(key) ?? ""}`));
    const next = new Map<string, number>();
    for (const { key, spot } of members.filter((it) => !slots.has(it.key))) {
      let slot = next.get(spot) ?? 0;
      while (taken.has(`${spot} ${slot}`)) {
        slot++;
      }
      slots.set(key, slot);
      next.set(spot, slot + 1);
    }
    return (this.slots = slots);
  }
}

/** It walks straight at first, and then curves to a place of its own in the crowd around the player. */
function walked(
  { id, speed, isBoss }: Member,
  home: Point,
  seconds: number,
  { focus, height }: Moment,
  crowd: number,
): Point {
  const number = (id[0] % 2 ** 32) + 7 * Math.floor(id[0] / 2 ** 32) + 13 * id[1];
  const [turn, depth] = [(number * 0.618034) % 1, (number * 0.754877) % 1];
  const start = distance(home, focus);
  const rest = isBoss
    ? 0.22 * height
    : 26 + depth * (0.12 * height + Math.min(0.2 * height, Math.floor(crowd / 60) * 40));
  const travelled = (Math.max(0, seconds - STILL_SECONDS) * Math.max(0, speed) * height) / CROSSING_SECONDS;
  const progress = Math.min(1, travelled / Math.max(Math.abs(start - rest), 20));
  const bearing = start < 1 ? turn * 2 * Math.PI : Math.atan2(home[1] - focus[1], home[0] - focus[0]);
  const [angle, radius] = [bearing + (turn - 0.5) * 2 * progress ** 3, start + (rest - start) * progress];
  return [focus[0] + radius * Math.cos(angle), focus[1] + radius * Math.sin(angle)];
}
