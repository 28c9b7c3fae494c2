// Colours, hints and the lines that are spawning. Each comes from a worker, and moves with the text until it is replaced.
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import type { Colour, Hint } from "../engine/protocol";
import { el } from "../ui/dom";

function layer(): [StateField<DecorationSet>, (set: DecorationSet) => StateEffect<DecorationSet>] {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (set, { effects, changes }) =>
      effects.find((it): it is StateEffect<DecorationSet> => it.is(replace))?.value ?? set.map(changes),
    provide: (it) => EditorView.decorations.from(it),
  });
  return [field, (set) => replace.of(set)];
}

const [colours, replaceColours] = layer();
const [hints, replaceHints] = layer();
const [spawning, replaceSpawning] = layer();

export const decorations = [colours, hints, spawning];

class HintWidget extends WidgetType {
  constructor(private readonly hint: Hint) {
    super();
  }

  override eq({ hint }: HintWidget): boolean {
    return hint.label === this.hint.label && hint.tooltip === this.hint.tooltip;
  }

  toDOM(): HTMLElement {
    const { label, tooltip, isParameter } = this.hint;
    return el(
      "span",
      { className: isParameter ? "hint parameter" : "hint", title: tooltip, ariaHidden: "true" },
      label,
    );
  }
}

export function setColours(all: Colour[]): StateEffect<DecorationSet> {
  const marks = all
    .filter(([from, to]) => from < to)
    .map(([from, to, name]) => Decoration.mark({ class: `token-${name}` }).range(from, to));
  return replaceColours(Decoration.set(marks, true));
}

/** A figure goes at the end of its line, where it does not look like part of the language, unless the line has several. */
export function setHints(text: Text, all: Hint[]): StateEffect<DecorationSet> {
  const lineEnds = all.map((hint) => (hint.isParameter ? -1 : text.lineAt(hint.offset).to));
  const widgets = all.map((hint, index) => {
    const end = lineEnds[index] ?? -1;
    const isAlone = end >= 0 && lineEnds.indexOf(end) === lineEnds.lastIndexOf(end);
    return Decoration.widget({ widget: new HintWidget(hint), side: hint.isParameter ? -1 : 1 }).range(
      isAlone ? end : hint.offset,
    );
  });
  return replaceHints(Decoration.set(widgets, true));
}

export function setSpawning(text: Text, lines: number[]): StateEffect<DecorationSet> {
  const marks = lines
    .filter((line) => line <= text.lines)
    .map((line) => Decoration.line({ class: "spawning" }).range(text.line(line).from));
  return replaceSpawning(Decoration.set(marks, true));
}
