// Errors and warnings: underlined in the editor, and listed below it with their fixes.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";

import type { Editor } from "../editor/editor";
import type { Fix, Place, Problem } from "../engine/protocol";
import type { ProjectFile } from "../project/model";
import { openDialog } from "../ui/dialogs";
import { type Child, button, byId, capitalised, counted, el, fill, prose, setText } from "../ui/dom";
import { markdown } from "../ui/markdown";
import { notify, run } from "../ui/notices";

const MAX_LISTED = 50;

const EXAMPLE_CAPTIONS: Partial<Record<string, string>> = {
  "wave wrong": "Wrong",
  wave: "Right",
  "wave import": "Given",
};

export class Problems {
  private problems: Problem[] = [];
  /** The texts that the problems are about. */
  private files: readonly ProjectFile[] = [];

  constructor(private readonly editor: Editor) {
    editor.view.dom.addEventListener("keydown", (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key === ".") {
        this.fixAtCursor();
      } else if (event.key === "F8") {
        this.goToNext();
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  show(problems: Problem[]): void {
    const { view, workspace } = this.editor;
    [this.problems, this.files] = [problems, workspace.project.files];
    view.dispatch(
      setDiagnostics(
        view.state,
        this.inOpenFile().map((it) => this.toDiagnostic(it)),
      ),
    );

    const errors = problems.filter((it) => it.severity === "error").length;
    const counts = [
      errors > 0 && counted(errors, "error"),
      problems.length > errors && counted(problems.length - errors, "warning"),
    ];
    const status = byId("problem-count");
    setText(status, counts.filter(Boolean).join(", ") || "No problems");
    status.className = errors > 0 ? "error" : problems.length > 0 ? "warning" : "good";
    const more = problems.length > MAX_LISTED && el("li", {}, `and ${problems.length - MAX_LISTED} more`);
    fill(byId("problems"), ...problems.slice(0, MAX_LISTED).map((it) => this.toItem(it)), more);
  }

  private inOpenFile(): Problem[] {
    return this.problems.filter((it) => it.place.path === this.editor.workspace.project.open);
  }

  private toDiagnostic(problem: Problem): Diagnostic {
    const { place, severity, message } = problem;
    const renderMessage = (): HTMLElement => el("div", { className: "problem" }, ...this.describe(problem));
    return { from: place.from, to: place.to, severity, message, renderMessage };
  }

  private toItem(problem: Problem): HTMLElement {
    return el(
      "li",
      { className: problem.severity },
      this.link(problem.place),
      el("div", { className: "problem" }, ...this.describe(problem)),
    );
  }

  private describe({ message, labels, help, fixes, code }: Problem): Child[] {
    return [
      el("p", {}, ...prose(capitalised(message))),
      ...labels.map((it) => el("p", { className: "faint" }, this.link(it.place), " ", ...prose(it.message))),
      help !== null && el("p", { className: "faint" }, ...prose(capitalised(help))),
      el(
        "div",
        { className: "actions" },
        ...fixes.map((fix) =>
          button(el("span", {}, ...prose(capitalised(fix.title))), () => this.fix(fix), { className: "fix" }),
        ),
        button("Explain", () => run(this.explain(code))),
      ),
    ];
  }

  private link(place: Place): HTMLElement {
    const file = place.path === this.editor.workspace.project.open ? "line " : `${place.path}:`;
    return button(`${file}${place.line}`, () => this.editor.reveal(place), { className: "link" });
  }

  private fix({ edits }: Fix): void {
    if (this.files !== this.editor.workspace.project.files) {
      notify("The text has just changed. Try the fix again.");
      return;
    }
    if (edits[0]) {
      this.editor.reveal({ ...edits[0].place, to: edits[0].place.from });
    }
    this.editor.apply(edits);
  }

  private fixAtCursor(): void {
    const { doc, selection } = this.editor.view.state;
    const { head } = selection.main;
    const onLine = this.inOpenFile().filter((it) => it.place.line === doc.lineAt(head).number && it.fixes.length > 0);
    const fix = (onLine.find(({ place }) => place.from <= head && head <= place.to) ?? onLine[0])?.fixes[0];
    if (fix) {
      this.fix(fix);
    } else {
      notify("There is no fix for this line.");
    }
  }

  private goToNext(): void {
    const { head } = this.editor.view.state.selection.main;
    const places = this.inOpenFile()
      .map((it) => it.place)
      .sort((a, b) => a.from - b.from);
    const next = places.find((it) => it.from > head) ?? places[0] ?? this.problems[0]?.place;
    if (next) {
      this.editor.reveal(next);
    }
  }

  private async explain(code: string): Promise<void> {
    const { engine } = this.editor;
    const page = await engine.ask("editor.explain", { code });
    const body = markdown(page?.body ?? "", {
      engine,
      frame(block, { lang = "" }) {
        const caption = EXAMPLE_CAPTIONS[lang] ?? "";
        return el("figure", { className: caption.toLowerCase() }, el("figcaption", {}, caption), block);
      },
    });
    openDialog(
      page?.title ?? code,
      "medium",
      body,
      el("p", { className: "faint" }, ...prose(`The code of this message is \`${code}\`.`)),
    );
  }
}
