// Formatting, going to a definition, and renaming.
import type { EditorView } from "@codemirror/view";

import { askForText } from "../ui/dialogs";
import { notify } from "../ui/notices";
import { type EditorContext, ifCurrent } from "./context";

export async function format(editor: EditorContext): Promise<void> {
  const edits = await ifCurrent(editor, editor.engine.ask("editor.format", { path: editor.workspace.project.open }));
  if (edits?.length === 0) {
    notify("This file is already tidy.");
  } else if (edits) {
    editor.apply(edits);
  }
}

export async function goToDefinition(editor: EditorContext, offset: number): Promise<void> {
  const place = await ifCurrent(
    editor,
    editor.engine.ask("editor.definition", { path: editor.workspace.project.open, offset }),
  );
  if (place) {
    editor.reveal(place);
  }
}

export function rename(editor: EditorContext, { state }: EditorView): void {
  const [path, offset] = [editor.workspace.project.open, state.selection.main.head];
  const word = state.wordAt(offset);
  if (!word) {
    notify("Put the cursor on a name first.");
    return;
  }
  askForText({
    title: "Rename everywhere",
    label: "New name",
    value: state.sliceDoc(word.from, word.to),
    verb: "Rename",
    async accept(name) {
      const edits = await ifCurrent(editor, editor.engine.ask("editor.rename", { path, offset, name }));
      return () => editor.apply(edits ?? []);
    },
  });
}
