// Keeps the editor's colours, hints and problems up to date. Colours follow each key, and the slower work waits for a pause.
import type { Problem } from "../engine/protocol";
import { isSource, textOf } from "../project/model";
import { coalesced, debounced } from "../ui/scheduling";
import { ifCurrent } from "./context";
import { setColours, setHints } from "./decorations";
import type { Editor } from "./editor";

const PAUSE_MILLISECONDS = 300;

export function analyseEdits(editor: Editor, show: (problems: Problem[]) => void): void {
  const { engine, workspace, view } = editor;

  const colour = coalesced(async () => {
    const path = workspace.project.open;
    const colours = isSource(path) ? await ifCurrent(editor, engine.ask("editor.colours", { path })) : undefined;
    if (colours) {
      view.dispatch({ effects: setColours(colours) });
    }
  });

  let hadErrors = false;
  const check = coalesced(async () => {
    const { open, level } = workspace.project;
    const path = isSource(open) ? open : level;
    for (const isThorough of [false, true]) {
      const checked = await ifCurrent(editor, engine.ask("editor.check", { path, level, isThorough }));
      if (!checked) {
        return;
      }
      // Volumes and softlocks can only add problems. Showing none first would make theirs blink at each edit.
      const hasErrors = checked.problems.some((it) => it.severity === "error");
      if (isThorough || hasErrors || hadErrors) {
        // A file that has just been made should not open on a warning that it is empty.
        const isBlank = textOf(workspace.project, path) === "";
        show(checked.problems.filter((it) => !isBlank || it.place.path !== path));
      }
      hadErrors = isThorough ? hadErrors : hasErrors;
      if (checked.isLevel && path !== workspace.project.level) {
        workspace.update({ level: path });
      }
    }
    const hints = path === open ? await ifCurrent(editor, engine.ask("editor.hints", { path })) : undefined;
    if (hints) {
      view.dispatch({ effects: setHints(view.state.doc, hints) });
    }
  });
  const checkSoon = debounced(PAUSE_MILLISECONDS, check);

  workspace.subscribe((now, before) => {
    if (now.open !== before?.open) {
      colour();
      check();
    } else if (now.files !== before.files) {
      colour();
      checkSoon();
    }
  });
}
