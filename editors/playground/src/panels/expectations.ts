// The Expectations tab: what `wave test` says, and a way to watch a seed that fails.
import type { Editor } from "../editor/editor";
import { type Engine, Stopped } from "../engine/engine";
import type { Check, Place, Replay, Verdict } from "../engine/protocol";
import { textOf } from "../project/model";
import { type Child, button, byId, capitalised, counted, el, fill, prose, sentence } from "../ui/dom";
import type { Measurement } from "./measured";

const STARTER = `
expect "the screen stays readable" {
  player: kills 2/s
  for: 5min
  check peak_alive <= 25
}
`;

export function expectations(engine: Engine, editor: Editor, watch: (replay: Replay) => void): Measurement {
  const list = byId("verdicts");
  const link = (label: Child, place: Place): HTMLElement =>
    button(label, () => editor.reveal(place), { className: "link" });

  const checkItem = ({ passed, source, place, message, spreads, replay }: Check): HTMLElement =>
    el(
      "li",
      { className: passed ? "passed" : "failed" },
      el("span", { className: "unseen" }, passed ? "Passed: " : "Failed: "),
      link(el("code", {}, source), place),
      el("p", { className: passed ? "faint" : "" }, ...prose(capitalised(message))),
      ...(passed ? [] : spreads).map((it) => el("p", { className: "faint" }, ...prose(it))),
      !passed && replay && button(`Watch seed ${replay.game.seed}`, () => watch(replay), { className: "icon play" }),
    );

  const card = (title: string, place: Place, verdict: Verdict | string): HTMLElement => {
    const heading = el("h2", {}, link(title === "" ? `Line ${place.line}` : capitalised(title), place));
    if (typeof verdict === "string") {
      return el("article", { className: "failed" }, heading, el("p", {}, ...prose(verdict)));
    }
    const conditions = el("p", { className: "faint" }, `${counted(verdict.seeds, "seed")}, player: ${verdict.player}`);
    const className = verdict.checks.every((it) => it.passed) ? "passed" : "failed";
    return el("article", { className }, heading, conditions, el("ul", {}, ...verdict.checks.map(checkItem)));
  };

  const addStarter = (): void => {
    const { project } = editor.workspace;
    const end = textOf(project, project.level)?.length ?? 0;
    const place = { path: project.level, from: end, to: end, line: 0 };
    editor.apply([{ place, text: STARTER }]);
    editor.reveal({ ...place, from: end + 1, to: end + 1 });
  };

  return {
    panel: "expectations",
    inputs: () => undefined,
    async measure({ level: path }, setStatus) {
      setStatus("Playing…");
      const all = await engine.ask("measure.expectations", { path });
      const cards: HTMLElement[] = [];
      for (const [index, { title, place }] of all.entries()) {
        setStatus(`Playing ${index + 1} of ${all.length}…`);
        const verdict = await engine.ask("measure.verify", { path, index }).catch((error: unknown) => {
          if (error instanceof Stopped && error.isCancelled) {
            throw error;
          }
          return sentence(error);
        });
        cards.push(card(title, place, verdict));
        fill(list, ...cards, ...[...list.querySelectorAll("article")].slice(cards.length, all.length));
      }
      if (all.length === 0) {
        const words =
          "An `expect` block says what must be true of the level, such as how crowded it may get. It is checked here over many seeds, after each edit.";
        fill(list, el("p", {}, ...prose(words)), button("Add an expectation", addStarter, { className: "primary" }));
        return "This level has no expectations yet.";
      }
      const failed = cards.filter((it) => it.className === "failed").length;
      return `${all.length - failed} passed, ${failed} failed`;
    },
    clear: () => fill(list),
  };
}
