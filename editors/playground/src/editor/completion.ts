import {
  type Completion as Option,
  type CompletionSource,
  acceptCompletion,
  autocompletion,
  snippet,
  startCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

import type { Completion } from "../engine/protocol";
import { markdown } from "../ui/markdown";
import type { EditorContext } from "./context";

const TRIGGERS = /[(["./]$/;
const WORD = /[\p{L}\p{N}_]$/u;
const CHOICE = /\$\{(\d+)\|[^}]*\|\}/g;

/** CodeMirror wants braces around every tab stop, and has no choices: a new list offers those. */
function toTemplate(text: string): string {
  return text.replace(CHOICE, "${$1}").replace(/\$(\d+)/g, "${$1}");
}

function toOption(item: Completion, index: number, { engine }: EditorContext): Option {
  const { label, filterText, documentation } = item;
  const insert = item.snippet === null ? undefined : snippet(toTemplate(item.snippet));
  return {
    label: filterText ?? label,
    displayLabel: filterText === null ? undefined : label,
    type: item.kind,
    detail: item.detail ?? undefined,
    info: documentation === null ? undefined : () => markdown(documentation, { engine }),
    sortText: String(index).padStart(6, "0"),
    apply: (view, option, from, to) => {
      if (insert) {
        insert(view, option, item.from, to);
      } else {
        const changes = { from: Math.min(from, item.from), to, insert: item.text };
        view.dispatch({ changes, selection: { anchor: changes.from + item.text.length }, userEvent: "input.complete" });
      }
      if (item.snippet?.match(CHOICE) || item.kind === "folder") {
        startCompletion(view);
      }
    },
  };
}

export function completion(editor: EditorContext): Extension {
  const source: CompletionSource = async (context) => {
    context.addEventListener("abort", () => undefined, { onDocChange: true });
    const before = context.state.sliceDoc(Math.max(0, context.pos - 2), context.pos);
    const isAutoTriggered = !context.explicit && TRIGGERS.test(before);
    if (!context.explicit && !isAutoTriggered && !WORD.test(before)) {
      return null;
    }
    const path = editor.workspace.project.open;
    const items = await editor.engine.ask("editor.completions", { path, offset: context.pos, isAutoTriggered });
    const from = items[0]?.from ?? context.pos;
    // After a whole word or a number, Enter should start a new line.
    const typed = context.state.sliceDoc(from, context.pos);
    if (
      !context.explicit &&
      (/^[\d.]+$/.test(typed) || items.some((item) => item.text === typed && item.snippet === null))
    ) {
      return null;
    }
    return { from, options: items.map((item, index) => toOption(item, index, editor)) };
  };
  return [autocompletion({ override: [source] }), keymap.of([{ key: "Tab", run: acceptCompletion }])];
}
