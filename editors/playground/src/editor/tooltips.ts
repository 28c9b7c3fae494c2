// Hovers, and the signature of the call that the cursor is in.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  EditorView,
  type Tooltip,
  activateHover,
  closeHoverTooltips,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  showTooltip,
} from "@codemirror/view";

import { el } from "../ui/dom";
import { markdown } from "../ui/markdown";
import { notify } from "../ui/notices";
import { coalesced } from "../ui/scheduling";
import { type EditorContext, ifCurrent } from "./context";

async function hoverAt(editor: EditorContext, offset: number): Promise<Tooltip | null> {
  const { engine, workspace } = editor;
  const { open: path, level } = workspace.project;
  const hover = await ifCurrent(editor, engine.ask("editor.hover", { path, level, offset }));
  if (!hover) {
    return null;
  }
  const create = (): { dom: HTMLElement } => ({
    dom: el("div", { className: "hover", role: "status" }, markdown(hover.markdown, { engine })),
  });
  return { pos: hover.range[0], end: hover.range[1], create };
}

/** CodeMirror drops a hover that is still on its way when anything is redrawn, so `describe` has its answer ready. */
let prepared: Tooltip | undefined;

/** Shows the hover at the cursor, for those who have no mouse. */
export async function describe(editor: EditorContext, view: EditorView): Promise<void> {
  const { head } = view.state.selection.main;
  const tooltip = await hoverAt(editor, head);
  if (!tooltip) {
    notify("There is nothing to say here. Put the cursor on a word or a value first.");
    return;
  }
  view.dispatch({ scrollIntoView: true });
  prepared = tooltip;
  activateHover(view, head, head < (tooltip.end ?? head) ? 1 : -1, {
    until: (change) => change.docChanged || change.selection !== undefined,
  });
  prepared = undefined;
}

export function hovers(editor: EditorContext): Extension {
  const source = (_: EditorView, offset: number): Tooltip | Promise<Tooltip | null> =>
    prepared ?? hoverAt(editor, offset);
  const close = (view: EditorView): boolean => {
    const wasOpen = hasHoverTooltips(view.state);
    view.dispatch({ effects: [closeHoverTooltips, setSignature.of(null)] });
    return wasOpen;
  };
  return [hoverTooltip(source, { hideOnChange: true }), keymap.of([{ key: "Escape", run: close }])];
}

const setSignature = StateEffect.define<Tooltip | null>();

const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes }) {
    const effect = effects.find((it): it is StateEffect<Tooltip | null> => it.is(setSignature));
    return effect ? effect.value : tooltip && { ...tooltip, pos: changes.mapPos(tooltip.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

export function signatures(editor: EditorContext): Extension {
  const refresh = coalesced(async (view: EditorView) => {
    const offset = view.state.selection.main.head;
    const found = await ifCurrent(
      editor,
      editor.engine.ask("editor.signature", { path: editor.workspace.project.open, offset }),
    );
    if (found === undefined) {
      return;
    }
    const [label, [from, to]] = [found?.label ?? "", found?.active ?? [0, 0]];
    const dom = el(
      "div",
      { className: "signature" },
      label.slice(0, from),
      el("strong", {}, label.slice(from, to)),
      label.slice(to),
    );
    view.dispatch({
      effects: setSignature.of(found && view.hasFocus ? { pos: offset, above: true, create: () => ({ dom }) } : null),
    });
  });
  const listener = EditorView.updateListener.of((update) => {
    const isTyping = update.transactions.some((it) => it.isUserEvent("input.type") || it.isUserEvent("input.complete"));
    if (isTyping || (update.state.field(signature) && (update.selectionSet || update.focusChanged))) {
      refresh(update.view);
    }
  });
  return [signature, listener];
}
