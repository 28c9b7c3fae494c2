// What the editor does as one types, without asking the compiler: indentation, brackets and comments.
import { closeBrackets } from "@codemirror/autocomplete";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const INDENT = 2;

/** A line follows the one above it, a step further in after an opening bracket, and a step back for a closing one. */
const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  let above = context.lineAt(line.from, -1);
  while (above.from > 0 && (above.from === line.from || above.text.trim() === "")) {
    above = context.lineAt(above.from - 1, -1);
  }
  if (above.from === line.from) {
    return 0;
  }
  const opens = /[{[(]\s*(\/\/.*)?$/.test(above.text);
  const closes = /^\s*[}\])]/.test(context.textAfterPos(position));
  return Math.max(0, context.lineIndent(above.from, -1) + INDENT * (Number(opens) - Number(closes)));
});

/** The rest of a line that wraps hangs below its start, so that blocks keep their shape on a narrow screen. */
const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const style = `--hang: ${Math.min(text.search(/[^ ]|$/), 16) + 2 * INDENT}ch`;
    marks.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(marks);
});

const language = {
  commentTokens: { line: "//" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
  indentOnInput: /^\s*[}\])]$/,
};

export const layout: Extension = [
  indentUnit.of(" ".repeat(INDENT)),
  indentation,
  hangingIndent,
  indentOnInput(),
  closeBrackets(),
  bracketMatching(),
  EditorState.languageData.of(() => [language]),
];
