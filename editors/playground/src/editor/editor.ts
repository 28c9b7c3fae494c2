import { closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";

import type { Engine } from "../engine/engine";
import type { Edit, Place } from "../engine/protocol";
import { type Project, isSource, textOf } from "../project/model";
import type { Workspace } from "../project/workspace";
import { byId } from "../ui/dom";
import { run } from "../ui/notices";
import { format, goToDefinition, rename } from "./commands";
import { completion } from "./completion";
import type { EditorContext } from "./context";
import { decorations, setSpawning } from "./decorations";
import { layout } from "./layout";
import { describe, hovers, signatures } from "./tooltips";

const FLASH_MILLISECONDS = 220;

/** CodeMirror on the workspace's open file. Each file keeps its own cursor and its own history. */
export class Editor implements EditorContext {
  readonly view = new EditorView({ parent: byId("editor") });
  private readonly hidden = new Map<string, EditorState>();
  private path = "";
  private flashTimer: number | undefined;

  constructor(
    readonly engine: Engine,
    readonly workspace: Workspace,
  ) {
    workspace.subscribe((now, before) => this.follow(now, before));
    byId("format").onclick = () => run(format(this));
    byId("describe").onclick = () => {
      this.view.focus();
      run(describe(this, this.view));
    };
  }

  reveal({ path, from, to }: Omit<Place, "line">): void {
    if (textOf(this.workspace.project, path) === undefined) {
      return;
    }
    if (path !== this.path) {
      this.workspace.update({ open: path });
    }
    const [anchor = 0, head] = [to, from].map((offset) => Math.min(offset, this.view.state.doc.length));
    this.view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(head ?? 0, { y: "center" }) });
    this.view.focus();
  }

  apply(edits: Edit[]): void {
    const texts = new Map<string, string>();
    const changeOf = (path: string): TransactionSpec => ({
      changes: edits
        .filter(({ place }) => place.path === path)
        .map(({ place, text }) => ({ from: place.from, to: place.to, insert: text })),
      annotations: isolateHistory.of("full"),
    });
    for (const path of new Set(edits.map(({ place }) => place.path).filter((it) => it !== this.path))) {
      const { state } = this.stateOf(path).update(changeOf(path));
      this.hidden.set(path, state);
      texts.set(path, state.doc.toString());
    }
    if (texts.size > 0) {
      this.workspace.write(texts);
    }
    this.view.dispatch(changeOf(this.path));
  }

  /** Lights up the lines that have just spawned something. */
  flash(places: Place[]): void {
    const light = (lines: number[]): void => this.view.dispatch({ effects: setSpawning(this.view.state.doc, lines) });
    const lines = places.filter((it) => it.path === this.path).map((it) => it.line);
    if (lines.length > 0) {
      light(lines);
      clearTimeout(this.flashTimer);
      this.flashTimer = window.setTimeout(() => light([]), FLASH_MILLISECONDS);
    }
  }

  private follow(now: Project, before: Project | undefined): void {
    if (!before) {
      this.hidden.clear();
    } else if (now.open !== this.path) {
      this.hidden.set(this.path, this.view.state.update({ effects: setSpawning(this.view.state.doc, []) }).state);
    } else if (now.files === before.files || textOf(now, this.path) === this.view.state.doc.toString()) {
      return;
    }
    this.path = now.open;
    this.view.setState(this.stateOf(now.open));
    this.view.dispatch({ scrollIntoView: before !== undefined });
  }

  /** A new state, unless the one that the file had still has its text. Another tab may have changed that. */
  private stateOf(path: string): EditorState {
    const [kept, doc] = [this.hidden.get(path), textOf(this.workspace.project, path)];
    return kept && kept.doc.toString() === doc ? kept : EditorState.create({ doc, extensions: this.extensions(path) });
  }

  private extensions(path: string): Extension {
    return [
      // Before the other listeners, which ask the engine about the new text.
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) {
          this.workspace.write(new Map([[path, state.doc.toString()]]));
        }
      }),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${path}`, tabindex: "0" }),
      EditorView.lineWrapping,
      EditorView.cursorScrollMargin.of({ x: 5, y: 40 }),
      [lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars(), drawSelection()],
      [
        history(),
        search({ top: true }),
        highlightSelectionMatches(),
        layout,
        decorations,
        tooltips({ position: "fixed" }),
      ],
      isSource(path) ? this.languageExtensions() : [],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
    ];
  }

  private languageExtensions(): Extension {
    const handled = (action: (view: EditorView) => void) => (view: EditorView) => {
      action(view);
      return true;
    };
    const mousedown = (event: MouseEvent, view: EditorView): boolean => {
      const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      if (offset !== null) {
        run(goToDefinition(this, offset));
      }
      return offset !== null;
    };
    return [
      [completion(this), hovers(this), signatures(this), placeholder("Try: spawn 8 grunt { every: 1s }")],
      EditorView.domEventHandlers({ mousedown }),
      keymap.of([
        { key: "Mod-i", run: handled((view) => run(describe(this, view))) },
        { key: "Mod-s", run: handled(() => run(format(this))) },
        { key: "Mod-b", run: handled((view) => run(goToDefinition(this, view.state.selection.main.head))) },
        { key: "F2", run: handled((view) => rename(this, view)) },
      ]),
    ];
  }
}
