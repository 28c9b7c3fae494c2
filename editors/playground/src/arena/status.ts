// The words over the arena: the running part, the counts, the legend, and why nothing plays.
import type { Frame } from "../engine/protocol";
import { byId, el, fill, prose, setText } from "../ui/dom";
import { icon } from "./marks";
import type { Playback } from "./playback";

const MAX_KINDS_LISTED = 14;

export function setUpStatus(playback: Playback): void {
  const [part, counts, legend, banner] = [byId("part"), byId("counts"), byId("legend"), byId("arena-message")];
  let [legendShown, bannerShown] = ["", ""];

  playback.subscribe(() => {
    const { run } = playback;
    const message = messageOf(playback);
    if (message !== bannerShown) {
      fill(banner, ...prose((bannerShown = message)));
      banner.hidden = message === "";
    }
    const frame = run?.frame;
    setText(part, frame?.isFinished ? "finished" : (frame?.part ?? ""));
    setText(counts, frame ? countsOf(frame) : "");
    counts.classList.toggle("full", frame !== undefined && frame.cap !== null && frame.load >= frame.cap);

    const kinds = (run?.kinds ?? []).map((name, kind) => ({ name, kind, alive: frame?.aliveByKind[kind] ?? 0 }));
    const listed = kinds.filter((it) => it.alive > 0 || kinds.length <= 4).slice(0, MAX_KINDS_LISTED);
    if (JSON.stringify(listed) !== legendShown) {
      legendShown = JSON.stringify(listed);
      fill(legend, ...listed.map(({ name, kind, alive }) => el("li", {}, icon(kind), name, el("b", {}, ` ${alive}`))));
    }
  });
}

function countsOf({ spawned, alive, load, cap, incoming }: Frame): string {
  const announced = incoming.reduce((sum, it) => sum + it.count, 0);
  const isCostPlain = load === alive;
  return [
    `${spawned} spawned`,
    `${alive}${cap !== null && isCostPlain ? ` of ${cap}` : ""} alive${announced > 0 ? `, ${announced} announced` : ""}`,
    ...(cap === null || isCostPlain ? [] : [`cost ${load} of ${cap}`]),
  ].join(" · ");
}

function messageOf({ run, refusal, overview }: Playback): string {
  if (refusal !== undefined) {
    return run ? `${refusal} The arena shows the last version that worked.` : refusal;
  } else if (!run) {
    return "";
  } else if (run.frame.isOverrun) {
    return "So many are alive that the arena has stopped. Give the level a `cap`, or choose a faster player.";
  } else if (
    run.frame.members.length >= 1000 &&
    run.frame.alive > run.frame.members.length + run.frame.incoming.length
  ) {
    return `Only the oldest ${run.frame.members.length.toLocaleString("en")} are drawn.`;
  }
  return overview?.ends && overview.peaks.every((it) => it === 0) ? "Nothing spawns in this level yet." : "";
}
