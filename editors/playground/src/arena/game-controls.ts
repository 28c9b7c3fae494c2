// The stand-in game: its player and its seed. Changing one shows the same moment of the other run.
import { type Game, MAX_SEED } from "../project/model";
import type { Workspace } from "../project/workspace";
import { byId } from "../ui/dom";
import type { Playback } from "./playback";

const DEFAULT_AMOUNTS: Partial<Record<string, string>> = { kills: "2/s", damage: "60/s", lifetime: "4s" };

export function setUpGameControls(workspace: Workspace, playback: Playback): void {
  const [model, amount, seed] = [
    byId("player", HTMLSelectElement),
    byId("player-amount", HTMLInputElement),
    byId("seed", HTMLInputElement),
  ];
  const chase = byId("chase", HTMLInputElement);

  const change = (changes: Partial<Game>): void => {
    workspace.update({ game: { ...workspace.project.game, ...changes } });
    if (playback.hasEnded) {
      playback.setPlaying(true);
    } else {
      playback.start(playback.seconds);
    }
  };
  model.onchange = () => change({ player: `${model.value} ${DEFAULT_AMOUNTS[model.value] ?? ""}`.trim() });
  amount.onchange = () => change({ player: `${model.value} ${amount.value.trim()}` });
  seed.onchange = () => change({ seed: Math.max(0, Math.min(MAX_SEED, Math.floor(seed.valueAsNumber || 0))) });
  byId("roll").onclick = () =>
    change({ seed: (workspace.project.game.seed + 1 + Math.floor(Math.random() * 999)) % 1000 });
  chase.onchange = () => workspace.update({ chase: chase.checked });

  workspace.subscribe((now, before) => {
    chase.checked = now.chase;
    if (now.game !== before?.game) {
      const [word = "", ...rest] = now.game.player.split(" ");
      [model.value, amount.value, seed.valueAsNumber] = [word, rest.join(" "), now.game.seed];
      amount.hidden = DEFAULT_AMOUNTS[word] === undefined;
    }
  });
}
