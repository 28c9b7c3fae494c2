// The present moment in words: what each part of the level is waiting for, and the log of what has happened.
import type { Answer, LogLine, Place, Why } from "../engine/protocol";
import { type Child, button, byId, el, fill, prose, setText } from "../ui/dom";
import { coalesced } from "../ui/scheduling";
import type { Playback } from "./playback";
import { stamp } from "./time";

/** While it plays, the words change no faster than they can be read. */
const REFRESH_MILLISECONDS = 250;

const HELD_UP = ["cap", "reserved", "nothing_eligible", "no_spot", "bound"];
const ACTIVE = ["spawning", "ready", "charging", "saving", "announced"];

/** A list whose items keep their elements, so that one can be clicked or keep the focus while the level plays. */
class Answers {
  private rows = new Map<string, { item: HTMLElement; text: HTMLElement; shown: string; answer: Answer }>();

  constructor(
    private readonly list: HTMLElement,
    private readonly reveal: (place: Place) => void,
  ) {}

  show(answers: Answer[]): void {
    const old = this.rows;
    this.rows = new Map();
    for (const answer of answers) {
      let key = JSON.stringify([answer.subject, answer.use]);
      while (this.rows.has(key)) {
        key += "+";
      }
      const row = old.get(key) ?? this.row(answer, key);
      this.rows.set(key, Object.assign(row, { answer }));
      const shown = JSON.stringify([answer.message, answer.labels]);
      if (shown !== row.shown) {
        row.shown = shown;
        row.item.className = HELD_UP.includes(answer.reason) ? "held" : ACTIVE.includes(answer.reason) ? "active" : "";
        fill(
          row.text,
          ...prose(answer.message),
          ...answer.labels.map((it) => el("span", { className: "label" }, ...prose(it))),
        );
      }
    }
    for (const [key, { item }] of old) {
      if (!this.rows.has(key)) {
        item.remove();
      }
    }
    [...this.rows.values()].forEach(({ item }, index) => {
      if (this.list.children[index] !== item) {
        this.list.insertBefore(item, this.list.children[index] ?? null);
      }
    });
  }

  private row(answer: Answer, key: string): { item: HTMLElement; text: HTMLElement; shown: string; answer: Answer } {
    const reveal = (): void => {
      const place = this.rows.get(key)?.answer.place;
      if (place) {
        this.reveal(place);
      }
    };
    const text = el("span");
    const use: Child = answer.use !== null && el("span", { className: "faint" }, `in ${answer.use} `);
    return {
      item: el("li", {}, button(el("code", {}, answer.subject), reveal, { className: "link" }), " ", use, text),
      text,
      shown: "",
      answer,
    };
  }
}

export function setUpWhy(playback: Playback, reveal: (place: Place) => void): void {
  const [running, notRunning] = [new Answers(byId("why-running"), reveal), new Answers(byId("why-others"), reveal)];
  let logShown = "";

  const show = (why: Why | undefined): void => {
    setText(byId("why-summary"), why ? `At ${why.time}. ${why.summary}` : "");
    running.show(why?.running ?? []);
    notRunning.show(why?.notRunning ?? []);
    byId("why-more").hidden = !why?.notRunning.length;
    setText(byId("why-left-out"), why?.leftOut ? `${why.leftOut} more are not listed.` : "");
    const log = why?.log ?? [];
    if (JSON.stringify(log) !== logShown) {
      logShown = JSON.stringify(log);
      fill(byId("log-lines"), ...log.toReversed().map((line) => logRow(line, playback.run?.tickRate ?? 1)));
    }
  };
  const refresh = coalesced(async () => {
    show(playback.run && (await playback.request(playback.engine.ask("arena.why", {}))));
    if (playback.isPlaying) {
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
    }
  });
  playback.subscribe((change) => {
    if (change !== "overview") {
      refresh();
    }
  });
}

function logRow({ tick, sort, text, alive }: LogLine, tickRate: number): HTMLElement {
  return el(
    "tr",
    { className: sort },
    el("td", {}, stamp(tick / tickRate, 2)),
    el("td", {}, sort === "spawn" && String(alive)),
    el("td", {}, text),
  );
}
