import { type Engine, Stopped } from "../engine/engine";
import type { Project } from "../project/model";
import type { Workspace } from "../project/workspace";
import { byId, fill, prose, sentence } from "../ui/dom";
import { debounced } from "../ui/scheduling";
import type { Tabs } from "../ui/tabs";

const PAUSE_MILLISECONDS = 500;

export interface Measurement {
  /** The id of the panel. Its status line is `ID-status`. */
  panel: string;
  /** What the result depends on, beside the files. */
  inputs: (project: Project) => unknown;
  /** Shows the result, and returns what the status line should then say. */
  measure: (project: Project, setStatus: (text: string) => void) => Promise<string>;
  clear: () => void;
}

/** Keeps a panel's measurement up to date while the panel is showing. An edit abandons the one in progress. */
export function keepMeasured(
  { panel, inputs, measure, clear }: Measurement,
  engine: Engine,
  workspace: Workspace,
  tabs: Tabs,
): void {
  const [element, status] = [byId(panel), byId(`${panel}-status`)];
  let [isStale, version] = [true, 0];
  const setStatus = (text: string, className = "busy"): void => {
    fill(status, ...prose(text));
    status.className = `status ${className}`;
  };

  const refresh = async (): Promise<void> => {
    if (!isStale || tabs.selected !== panel) {
      return;
    }
    isStale = false;
    const measured = version;
    try {
      const text = await measure(workspace.project, setStatus);
      if (measured === version) {
        setStatus(text, "");
        element.classList.remove("stale");
      }
    } catch (error) {
      if (!(error instanceof Stopped && error.isCancelled)) {
        setStatus(sentence(error), "error");
      }
    }
  };
  const refreshSoon = debounced(PAUSE_MILLISECONDS, () => void refresh());

  tabs.subscribe(() => void refresh());
  workspace.subscribe((now, before) => {
    if (now.files !== before?.files || now.level !== before.level || inputs(now) !== inputs(before)) {
      [isStale, version] = [true, version + 1];
      engine.cancel();
      element.classList.add("stale");
      if (now.level !== before?.level) {
        clear();
      }
      refreshSoon();
    }
  });
}
