// The HUD is part of the page, so it stays sharp at any size and a screen reader can read it.

import type { Director } from "wavesmith";

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found;
}

function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function toggleWhy(): void {
  element("why").toggleAttribute("hidden");
}

export function showHud(director: Director, score: number, lives: number, banner: string): void {
  const wave = director.wave();
  const total = wave?.total === undefined ? "" : ` of ${String(wave.total)}`;
  show("wave", wave ? `Wave ${String(wave.number)}${total}, ${String(director.progress.remaining)} left` : "");
  show("score", `${String(score)} points  ${"♥".repeat(lives)}`);
  show("banner", director.isFinished ? "You win. R plays again." : banner);
  if (!element("why").hidden) show("why", director.why().map((status) => status.description).join("\n"));
}
