import { type Engine, Stopped } from "../engine/engine";
import type { Frame, Loaded, MemberId, Overview, Point } from "../engine/protocol";
import type { Game } from "../project/model";
import type { Workspace } from "../project/workspace";
import { sentence } from "../ui/dom";
import { run } from "../ui/notices";
import { coalesced, debounced } from "../ui/scheduling";
import { reducedMotion } from "../ui/theme";

/** `played` frames follow on from the one before, and may be animated. After a `jump`, anything may have changed. */
export type Change = "played" | "jump" | "loaded" | "overview" | "state";

const EDIT_PAUSE_MILLISECONDS = 350;
/** A level without an end is looked at again when so few seconds of its overview are left. */
const LOOK_AGAIN_SECONDS = 20;

/** Plays the workspace's level in a worker, and follows its edits. It draws nothing. */
export class Playback {
  run: Loaded | undefined;
  overview: Overview | undefined;
  isPlaying = false;
  speed = 1;
  /** Why the level as it is written now cannot be played. */
  refusal: string | undefined;
  /** The tick that the user has scrubbed to, until the worker has answered. */
  sought: number | undefined;

  /** Between two ticks while it plays. */
  private position = 0;
  private requests = 0;
  private looks = 0;
  private canLookFurther = true;
  private startedWith: Game | undefined;
  private readonly touchedSignals = new Set<string>();
  private readonly listeners: ((change: Change) => void)[] = [];

  constructor(
    readonly engine: Engine,
    private readonly workspace: Workspace,
  ) {
    const reloadSoon = debounced(EDIT_PAUSE_MILLISECONDS, () => this.reload());
    workspace.subscribe((now, before) => {
      if (now.level !== before?.level) {
        engine.cancel();
        this.run = this.overview = this.refusal = undefined;
        this.isPlaying = !reducedMotion.matches;
        this.announce("loaded");
        this.start(0);
      } else if (now.files !== before.files) {
        reloadSoon();
      }
    });
  }

  subscribe(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  get seconds(): number {
    return this.run ? this.run.frame.tick / this.run.tickRate : 0;
  }

  /** The tick to draw, with its fraction. */
  get tick(): number {
    const played = this.run?.frame.tick ?? 0;
    return Math.max(played, Math.min(this.position, played + 1));
  }

  get hasEnded(): boolean {
    const { run: loaded, overview } = this;
    return (
      loaded !== undefined &&
      (loaded.frame.isOverrun || (overview?.ends === true && loaded.frame.tick >= overview.length))
    );
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying && (this.hasEnded || !this.run)) {
      this.start(0);
    }
    this.isPlaying = isPlaying;
    this.announce("state");
  }

  /** Plays a new run with the workspace's game, up to a time. */
  readonly start = coalesced(async (seconds: number) => {
    const { level: path, game } = this.workspace.project;
    if (await this.load(() => this.engine.ask("arena.start", { path, game, seconds }))) {
      this.startedWith = game;
      this.touchedSignals.clear();
    }
  });

  private readonly reload = coalesced(async () => {
    const [path, game] = [this.workspace.project.level, this.startedWith];
    // A finished level is shown for a while longer, but has nothing left that an edit could change.
    if (!this.run || !game || this.hasEnded || this.run.frame.isFinished || this.isGameStale(game)) {
      this.isPlaying ||= this.hasEnded && !reducedMotion.matches;
      this.start(0);
    } else {
      await this.load(() => this.engine.ask("arena.reload", { path, game }));
    }
  });

  /** A player or seed that was chosen while the level had errors has not been played yet. */
  private isGameStale({ player, seed }: Game): boolean {
    const { game } = this.workspace.project;
    return game.player !== player || game.seed !== seed;
  }

  /** Lets so much real time pass. While the worker is behind, the level slows down and the page does not. */
  pass(seconds: number): void {
    if (!this.isPlaying || !this.run) {
      return;
    }
    const { tickRate, frame } = this.run;
    const end = this.overview?.ends ? this.overview.length : Infinity;
    const mostAhead = frame.tick + 1 + this.speed * tickRate * 0.25;
    this.position = Math.min(this.position + seconds * this.speed * tickRate, mostAhead, end);
    if (this.requests > 0) {
      return;
    }
    if (this.hasEnded) {
      this.setPlaying(false);
    } else if (this.position >= frame.tick + 1) {
      run(this.change(this.engine.ask("arena.advance", { tick: Math.floor(this.position) }), "played"));
    }
  }

  seek(tick: number): void {
    this.sought = tick;
    this.setPlaying(false);
    this.jump(tick);
  }

  private readonly jump = coalesced(async (tick: number) => {
    try {
      await this.change(this.engine.ask("arena.seek", { tick }), "jump");
    } finally {
      // A very busy level stops short of it.
      if (this.sought === tick) {
        this.sought = undefined;
        this.announce("state");
      }
    }
  });

  readonly setFocus = coalesced((at: Point) => this.input(this.engine.ask("arena.setFocus", { at })));

  kill(member: MemberId): void {
    run(this.input(this.engine.ask("arena.kill", { member })));
  }

  async setSignal(name: string, value: string): Promise<void> {
    this.touchedSignals.add(name);
    await this.input(this.engine.ask("arena.setSignal", { name, value }));
  }

  /** Gives `undefined` in place of an answer if the worker has been stopped, and shows why. */
  async request<T>(answer: Promise<T>): Promise<T | undefined> {
    const loaded = this.run;
    try {
      return await answer;
    } catch (error) {
      if (!(error instanceof Stopped)) {
        throw error;
      }
      if (!error.isCancelled && loaded === this.run) {
        [this.run, this.overview, this.refusal, this.isPlaying] = [undefined, undefined, sentence(error), false];
        this.announce("loaded");
      }
      return undefined;
    }
  }

  /** Time does not move on while a frame is on its way. */
  private async requestFrame<T>(answer: Promise<T>): Promise<T | undefined> {
    this.requests++;
    try {
      return await this.request(answer);
    } finally {
      this.requests--;
    }
  }

  private async load(ask: () => Promise<Loaded>): Promise<boolean> {
    const { level } = this.workspace.project;
    let loaded: Loaded | undefined;
    try {
      loaded = await this.requestFrame(ask());
    } catch (error) {
      this.refusal = sentence(error);
      this.announce("state");
    }
    if (!loaded || level !== this.workspace.project.level) {
      return false;
    }
    [this.run, this.position, this.refusal] = [loaded, loaded.frame.tick, undefined];
    // The old overview stays on show until the new one comes, but its end must not stop this run.
    this.overview &&= { ...this.overview, ends: false };
    this.announce("loaded");
    this.look();
    return true;
  }

  private async input(answer: Promise<Frame>): Promise<void> {
    await this.change(answer, "played");
    this.lookSoon();
  }

  private async change(answer: Promise<Frame>, change: "played" | "jump"): Promise<void> {
    const frame = await this.requestFrame(answer);
    if (!frame || !this.run) {
      return;
    }
    this.run.frame = frame;
    if (change === "jump") {
      this.position = frame.tick;
      this.lookSoon();
    } else if (
      this.overview &&
      !this.overview.ends &&
      this.canLookFurther &&
      frame.tick > this.overview.length - LOOK_AGAIN_SECONDS * this.run.tickRate
    ) {
      this.look();
    }
    this.keepSignals(frame);
    this.announce(change);
  }

  /** Works out the overview, piece by piece. A later call abandons this one. */
  private look(): void {
    const [loaded, number] = [this.run, ++this.looks];
    const goOn = async (afresh: boolean): Promise<void> => {
      const overview = loaded && (await this.request(this.engine.ask("arena.overview", { afresh })));
      if (!overview || loaded !== this.run || number !== this.looks) {
        return;
      }
      if (overview.isComplete || !this.overview?.isComplete) {
        this.overview = overview;
        this.announce("overview");
      }
      if (overview.isComplete) {
        // The overview of a very busy level stops short, however often it is asked for.
        this.canLookFurther = overview.length > loaded.frame.tick + LOOK_AGAIN_SECONDS * loaded.tickRate;
      } else {
        run(goOn(false));
      }
    };
    this.canLookFurther = false;
    run(goOn(true));
  }

  private readonly lookSoon = debounced(EDIT_PAUSE_MILLISECONDS, () => this.look());

  /** What the user has set becomes the starting value of the next run, unless the level has changed it since. */
  private keepSignals({ signals: present }: Frame): void {
    const { game } = this.workspace.project;
    const untouched = Object.entries(game.signals).filter(([name]) => !this.touchedSignals.has(name));
    const given = present.flatMap(({ name, given: text }) =>
      this.touchedSignals.has(name) && text !== null ? [[name, text] as const] : [],
    );
    const signals = Object.fromEntries([...untouched, ...given]);
    if (JSON.stringify(signals) !== JSON.stringify(game.signals)) {
      this.workspace.update({ game: { ...game, signals } });
    }
  }

  private announce(change: Change): void {
    this.listeners.forEach((listener) => listener(change));
  }
}
