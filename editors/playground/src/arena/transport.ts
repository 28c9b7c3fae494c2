// Play, pause, speed and the scrubber, whose track charts how many are alive in each part of the run.
import { byId, setText } from "../ui/dom";
import type { Playback } from "./playback";
import { Surface } from "./surface";
import { stamp } from "./time";

const SECONDS_BY_KEY: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

export function setUpTransport(playback: Playback): void {
  const [toggle, time, length] = [byId("toggle-play"), byId("time"), byId("length")];
  const [scrubber, speed] = [byId("scrubber", HTMLInputElement), byId("speed", HTMLSelectElement)];
  const track: Surface = new Surface(byId("track", HTMLCanvasElement), () => drawTrack(track, playback));

  const seek = (tick: number): void => playback.seek(Math.max(0, Math.min(Number(scrubber.max), Math.round(tick))));
  toggle.onclick = () => playback.setPlaying(!playback.isPlaying);
  byId("restart").onclick = () => {
    playback.start(0);
    playback.setPlaying(true);
  };
  speed.onchange = () => (playback.speed = Number(speed.value));
  scrubber.oninput = () => seek(scrubber.valueAsNumber);
  scrubber.onkeydown = (event) => {
    const [seconds, rate] = [SECONDS_BY_KEY[event.key], playback.run?.tickRate ?? 1];
    if (seconds !== undefined) {
      const whole = (seconds > 0 ? Math.floor : Math.ceil)(scrubber.valueAsNumber / rate);
      seek(event.shiftKey ? scrubber.valueAsNumber + seconds : (whole + seconds) * rate);
    } else if (event.key === " ") {
      toggle.click();
    } else {
      return;
    }
    event.preventDefault();
  };

  playback.subscribe((change) => {
    const { run, overview, isPlaying, seconds } = playback;
    const tick = run?.frame.tick ?? 0;
    if (toggle.classList.contains("pause") !== isPlaying) {
      toggle.classList.toggle("pause", isPlaying);
      toggle.title = toggle.ariaLabel = isPlaying ? "Pause" : "Play";
    }
    Object.assign(scrubber, { disabled: !run, max: String(Math.max(overview?.length ?? 0, tick, 1)) });
    scrubber.valueAsNumber = playback.sought ?? tick;
    scrubber.ariaValueText = stamp(seconds, 0);
    setText(time, stamp(seconds, 1));
    if (change === "overview" || !run) {
      setText(
        length,
        run && overview?.isComplete ? `/ ${overview.ends ? stamp(overview.length / run.tickRate, 0) : "…"}` : "",
      );
      length.title = overview?.ends ? "" : "No end is in sight with this player";
      drawTrack(track, playback);
    }
  });
}

function drawTrack(surface: Surface, { run, overview }: Playback): void {
  surface.clear();
  if (!run || !overview) {
    return;
  }
  const { context, width, height } = surface;
  const { peaks, parts, length } = overview;
  const x = (tick: number): number => (tick / Math.max(length, 1)) * width;

  const most = peaks.reduce((a, b) => Math.max(a, b), 1);
  surface.pen("accent", 0.4).beginPath();
  context.moveTo(0, height);
  for (const [second, peak] of peaks.entries()) {
    const y = height - (peak / most) * (height - 16);
    context.lineTo(x(second * run.tickRate), y);
    context.lineTo(x((second + 1) * run.tickRate), y);
  }
  context.lineTo(x(peaks.length * run.tickRate), height);
  context.fill();

  for (const [index, [start, name]] of parts.entries()) {
    const [left, right] = [x(start), x(parts[index + 1]?.[0] ?? length)];
    if (index > 0 && right - left > 2) {
      surface.pen("faint", 0.35).fillRect(Math.round(left), 0, 1, height);
    }
    const label = [name, name.split(" ").at(-1) ?? ""].find((it) => context.measureText(it).width < right - left - 6);
    surface.pen("faint").fillText(label ?? "", left + 4, 12);
  }
}
