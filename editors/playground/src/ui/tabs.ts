import { byId } from "./dom";

/** The tabs of a `tablist` in index.html. Each is known by the id of its panel. */
export class Tabs {
  selected = "";
  private readonly tabs: HTMLElement[];
  private readonly listeners: (() => void)[] = [];

  constructor(id: string) {
    this.tabs = [...byId(id).querySelectorAll<HTMLElement>("[role=tab]")];
    for (const [index, tab] of this.tabs.entries()) {
      tab.onclick = () => this.select(panelOf(tab));
      tab.onkeydown = (event) => {
        const to = { ArrowLeft: index - 1, ArrowRight: (index + 1) % this.tabs.length, Home: 0, End: -1 }[event.key];
        const next = to === undefined ? undefined : this.tabs.at(to);
        if (next) {
          event.preventDefault();
          next.focus();
          next.click();
        }
      };
    }
    this.tabs[0]?.click();
  }

  has(panel: string): boolean {
    return this.tabs.some((tab) => panelOf(tab) === panel);
  }

  select(panel: string): void {
    this.selected = panel;
    for (const tab of this.tabs) {
      const isSelected = panelOf(tab) === panel;
      tab.ariaSelected = String(isSelected);
      tab.tabIndex = isSelected ? 0 : -1;
      byId(panelOf(tab)).hidden = !isSelected;
    }
    this.listeners.forEach((listener) => listener());
  }

  /** Selects a panel from elsewhere on the page. On a narrow screen, that may be far from it. */
  show(panel: string): void {
    this.select(panel);
    const tab = this.tabs.find((it) => panelOf(it) === panel);
    tab?.focus({ preventScroll: true });
    tab?.scrollIntoView({ block: "start" });
  }

  subscribe(listener: () => void): void {
    this.listeners.push(listener);
  }
}

function panelOf(tab: HTMLElement): string {
  return tab.getAttribute("aria-controls") ?? "";
}
