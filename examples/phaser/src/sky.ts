// The rules of the game. Wavesmith says what spawns; this moves it, and reports what dies.

import Phaser from "phaser";
import { Clock, Director, type DirectorEvent, type Fate, type SpawnOrder, type Ticket } from "wavesmith";

import { Enemy, colourOf, statsOf } from "./enemy";
import { showHud, toggleWhy } from "./hud";
import sky from "./sky.wave";

export const WIDTH = 720;
export const HEIGHT = 600;
const LIVES = 3;
const SHIP_SPEED = 380;
const SHOT_SPEED = 700;
const SHOT_GAP = 0.15;

export class Sky extends Phaser.Scene {
  #director!: Director;
  #clock!: Clock;
  #ship!: Phaser.GameObjects.Triangle;
  #keys: Phaser.Types.Input.Keyboard.CursorKeys | undefined;
  readonly #enemies = new Set<Enemy>();
  readonly #shots = new Set<Phaser.GameObjects.Rectangle>();
  readonly #markers = new Map<Ticket, Phaser.GameObjects.Arc>();
  #state = { score: 0, lives: LIVES, nextShot: 0 };
  #banner = { text: "", left: 0 };

  create(): void {
    for (let star = 0; star < 70; star++) this.add.rectangle(Math.random() * WIDTH, Math.random() * HEIGHT, 2, 2, 0xffffff, Math.random() / 2);
    this.#ship = this.add.triangle(WIDTH / 2, HEIGHT - 60, 0, 28, 14, 0, 28, 28, 0x66ccff);
    this.#keys = this.input.keyboard?.createCursorKeys();
    this.input.keyboard?.on("keydown-Y", toggleWhy).on("keydown-R", this.#start.bind(this));
    this.#start();
    sky.onChange((edited) => {
      const losses = this.#director.reload(edited);
      this.#announce(["Reloaded", ...losses.map((loss) => loss.message)].join("; "));
    });
  }

  override update(_time: number, milliseconds: number): void {
    for (let ticks = this.#clock.advance(milliseconds / 1000); ticks > 0; ticks--) this.#step(1 / this.#director.level.tickRate);
    showHud(this.#director, this.#state.score, this.#state.lives, this.#banner.left > 0 ? this.#banner.text : "");
  }

  #start(): void {
    this.#director = new Director(sky.level, Date.now());
    this.#clock = new Clock(this.#director);
    this.#state.score = 0;
    this.#clear();
  }

  #clear(): void {
    for (const it of [...this.#enemies, ...this.#markers.values()]) it.destroy();
    this.#enemies.clear();
    this.#markers.clear();
    this.#state.lives = LIVES;
  }

  #step(seconds: number): void {
    const director = this.#director;
    const direction = Number(this.#keys?.right.isDown ?? false) - Number(this.#keys?.left.isDown ?? false);
    this.#ship.x = Phaser.Math.Clamp(this.#ship.x + direction * SHIP_SPEED * seconds, 20, WIDTH - 20);

    director.setFocus(this.#ship);
    const orders = director.tick();
    for (const event of director.events) this.#onEvent(event);
    for (const order of orders) this.#spawn(order);
    for (const ticket of director.dismissed) this.#dismiss(ticket);

    this.#moveEnemies(seconds);
    this.#shoot(seconds);
    this.#banner.left -= seconds;
    if (this.#state.lives <= 0) {
      if (!director.restartAtCheckpoint()) this.#start();
      this.#clear();
      this.#announce("Back to the checkpoint");
    }
  }

  #onEvent(event: DirectorEvent): void {
    if (event.type === "emit" && typeof event.payload.text === "string") {
      this.#announce(event.payload.text);
    } else if (event.type === "incoming") {
      const { position, ticket } = event.order;
      const stats = statsOf(this.#director.properties(event.order));
      this.#markers.set(ticket, this.add.circle(position.x, position.y, stats.size).setStrokeStyle(2, colourOf(stats), 0.6));
    }
  }

  #spawn(order: SpawnOrder): void {
    this.#removeMarker(order.ticket);
    const stats = statsOf(this.#director.properties(order));
    for (let member = 0; member < order.count; member++) this.#enemies.add(new Enemy(this, order, stats));
  }

  #dismiss(ticket: Ticket): void {
    this.#removeMarker(ticket);
    for (const enemy of this.#enemies) if (enemy.ticket === ticket) this.#remove(enemy, "despawned");
  }

  #removeMarker(ticket: Ticket): void {
    this.#markers.get(ticket)?.destroy();
    this.#markers.delete(ticket);
  }

  #remove(enemy: Enemy, fate: Fate): void {
    this.#director.report(enemy.ticket, fate);
    this.#enemies.delete(enemy);
    enemy.destroy();
  }

  #moveEnemies(seconds: number): void {
    for (const enemy of this.#enemies) {
      enemy.fly(seconds);
      if (enemy.touches(this.#ship, 10)) {
        this.#state.lives--;
        this.#remove(enemy, "killed");
      } else if (enemy.y > HEIGHT + enemy.stats.size) {
        this.#remove(enemy, "despawned");
      }
    }
  }

  #shoot(seconds: number): void {
    if ((this.#state.nextShot -= seconds) <= 0) {
      this.#state.nextShot = SHOT_GAP;
      this.#shots.add(this.add.rectangle(this.#ship.x, this.#ship.y - 16, 3, 14, 0xbbeeff));
    }
    for (const shot of this.#shots) {
      shot.y -= SHOT_SPEED * seconds;
      const enemy = [...this.#enemies].find((it) => it.touches(shot, 4));
      if (enemy) this.#hit(enemy);
      if (enemy || shot.y < 0) {
        this.#shots.delete(shot);
        shot.destroy();
      }
    }
  }

  #hit(enemy: Enemy): void {
    this.#director.reportHealth(enemy.ticket, --enemy.hp, enemy.stats.hp);
    if (enemy.hp > 0) return;
    this.#state.score += enemy.stats.score;
    this.#remove(enemy, "killed");
  }

  #announce(text: string): void {
    this.#banner = { text, left: 2.5 };
  }
}
