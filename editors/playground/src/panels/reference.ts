// The Reference tab: the manual's page on the language, in which each whole example can be played.
import type { Engine } from "../engine/engine";
import { type ProjectFile, contentsOf } from "../project/model";
import type { Workspace } from "../project/workspace";
import { button, byId, el, fill } from "../ui/dom";
import { markdown } from "../ui/markdown";
import type { Tabs } from "../ui/tabs";

function anchorOf(heading: Element): string {
  return heading.textContent
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

export class Reference {
  private headings: HTMLElement[] | undefined;
  private readonly contents = byId("reference-contents", HTMLSelectElement);

  constructor(
    private readonly text: string,
    private readonly engine: Engine,
    private readonly workspace: Workspace,
    private readonly tabs: Tabs,
  ) {
    tabs.subscribe(() => {
      if (tabs.selected === "reference") {
        this.headings ??= this.render();
      }
    });
    this.contents.onchange = () => this.find(this.contents.value)?.scrollIntoView();
  }

  show(anchor: string): void {
    this.tabs.show("reference");
    const heading = this.find(anchor);
    this.contents.value = anchor;
    heading?.focus({ preventScroll: true });
    heading?.scrollIntoView();
  }

  private find(anchor: string): HTMLElement | undefined {
    return this.headings?.find((it) => anchorOf(it) === anchor);
  }

  private render(): HTMLElement[] {
    /** An example that starts with a file's name is there for later ones to import. */
    const named: ProjectFile[] = [];
    const page = markdown(this.text, {
      engine: this.engine,
      follow: (href) => (href.startsWith("#") ? () => this.show(href.slice(1)) : undefined),
      frame: (block, { lang, text }) => {
        const path = /^\/\/ (\S+\.wave)\n/.exec(text)?.[1];
        if (path !== undefined) {
          named.push({ path, text: `${text}\n` });
        }
        const play = (): void => {
          const section = headings.findLast(
            (it) => it.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING,
          );
          const imports = named.filter((it) => text.includes(`"${it.path}"`));
          this.workspace.create(
            contentsOf(section?.textContent ?? "Example", [{ path: "example.wave", text: `${text}\n` }, ...imports]),
          );
          this.tabs.show("play");
        };
        return el(
          "figure",
          {},
          block,
          lang === "wave" && path === undefined && button("Play this", play, { className: "icon play" }),
        );
      },
    });
    const headings = [...page.querySelectorAll<HTMLElement>("h2, h3")];
    fill(byId("reference-text"), page);
    fill(
      this.contents,
      ...headings.map((it) =>
        el("option", { value: anchorOf(it) }, `${it.tagName === "H3" ? "\u2003" : ""}${it.textContent}`),
      ),
    );
    return headings;
  }
}
