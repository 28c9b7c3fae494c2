import type { Point } from "../engine/protocol";
import type { Workspace } from "../project/workspace";
import { byId } from "../ui/dom";
import { reducedMotion } from "../ui/theme";
import { Camera } from "./camera";
import { drawDeath, drawGround, drawMembers, drawPlayer, drawWarnings } from "./drawing";
import { Motion, type Sprite } from "./motion";
import type { Change, Playback } from "./playback";
import { Surface } from "./surface";

const DEATH_MILLISECONDS = 380;
const MAX_DEATHS_SHOWN = 100;

/** Animates the arena, and gives the playback its time. Both rest while the Play tab is out of sight. */
export class ArenaView {
  readonly surface = new Surface(byId("arena", HTMLCanvasElement), () => this.wake());
  readonly camera = new Camera();
  /** As they were last drawn. */
  sprites: Sprite[] = [];
  pointedAt: string | undefined;
  /** The camera holds still under a drag. */
  isDragging = false;

  private readonly motion = new Motion();
  private deaths: { sprite: Sprite; time: number }[] = [];
  private lastTime: number | undefined;
  private isAwake = false;
  private isOnScreen = false;

  constructor(
    private readonly playback: Playback,
    private readonly workspace: Workspace,
  ) {
    playback.subscribe((change) => this.follow(change));
    workspace.subscribe(() => this.wake());
    new IntersectionObserver((entries) => {
      this.isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      this.wake();
    }).observe(byId("play"));
  }

  get focus(): Point {
    return this.camera.toScreen(this.playback.run?.frame.focus ?? [0, 0]);
  }

  wake(): void {
    if (!this.isAwake) {
      this.isAwake = true;
      requestAnimationFrame((time) => this.animate(time));
    }
  }

  private follow(change: Change): void {
    const { run, overview } = this.playback;
    if (!run) {
      this.camera.reset();
    } else if (change === "overview" && overview) {
      this.camera.frame(run, overview);
    } else if (change === "played" && !reducedMotion.matches) {
      const living = new Set(run.frame.members.map((it) => it.id.join()));
      const dead = this.sprites.filter((it) => !living.has(it.key));
      this.deaths = [...this.deaths, ...dead.map((sprite) => ({ sprite, time: performance.now() }))].slice(
        -MAX_DEATHS_SHOWN,
      );
      this.sprites = this.sprites.filter((it) => living.has(it.key));
    }
    if (change === "jump" || change === "loaded") {
      [this.sprites, this.deaths] = [[], []];
    }
    this.wake();
  }

  private animate(time: number): void {
    const seconds = Math.min(0.25, (time - (this.lastTime ?? time)) / 1000);
    [this.isAwake, this.lastTime] = [false, undefined];
    const { width, height } = this.surface;
    if (!this.isOnScreen || width === 0) {
      return;
    }
    if (this.camera.isAimed) {
      this.playback.pass(seconds);
    }
    const isMoving = this.camera.move(
      [width, height],
      this.isDragging ? 0 : reducedMotion.matches ? 1 : 1 - 0.002 ** seconds,
    );
    this.draw();
    if ((this.playback.isPlaying && this.playback.run) || isMoving || this.deaths.length > 0) {
      this.lastTime = time;
      this.wake();
    }
  }

  private draw(): void {
    const { surface, camera, focus } = this;
    const { run, overview, tick } = this.playback;
    surface.clear();
    if (!run || !camera.isAimed) {
      return;
    }
    const moment = {
      tick,
      tickRate: run.tickRate,
      focus,
      height: surface.height,
      isChasing: this.workspace.project.chase,
    };
    this.sprites = this.motion.sprites(run.frame.members, camera, moment);
    drawGround(surface, camera, run.scene, focus, overview?.usesGameSpots ?? false);
    drawWarnings(surface, camera, run.frame, tick);
    drawPlayer(surface, focus, this.sprites[0]);
    drawMembers(surface, this.sprites, this.pointedAt, !reducedMotion.matches);
    const now = performance.now();
    this.deaths = this.deaths.filter(({ time }) => now - time < DEATH_MILLISECONDS);
    for (const { sprite, time } of this.deaths) {
      drawDeath(surface, sprite, (now - time) / DEATH_MILLISECONDS);
    }
  }
}
