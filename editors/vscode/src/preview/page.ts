// Runs inside the panel, beside the report's own script.
import type { FromPage, Status } from "./messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): { scroll: number } | undefined;
  setState(state: { scroll: number }): void;
};

const editor = acquireVsCodeApi();
const banner = document.createElement("aside");
banner.id = "preview-status";
banner.setAttribute("role", "status");
document.body.prepend(banner);

function followTheme(): void {
  const light = document.body.matches(".vscode-light, .vscode-high-contrast-light");
  document.documentElement.dataset.theme = light ? "light" : "dark";
}

function show(status: Status): void {
  document.documentElement.dataset.preview = status.state;
  banner.replaceChildren();
  if (status.state === "failed") {
    banner.appendChild(document.createElement("strong")).textContent = status.headline;
    banner.appendChild(document.createElement("pre")).textContent = status.detail;
  }
}

function reveal({ target }: Event): void {
  const source = target instanceof Element ? target.closest<HTMLElement | SVGElement>("[data-line]") : null;
  if (source) {
    const { file, line, column } = source.dataset;
    editor.postMessage({ reveal: { file, line: Number(line), column: Number(column ?? 1) } });
  }
}

followTheme();
new MutationObserver(followTheme).observe(document.body, { attributeFilter: ["class"] });

// Each report is a fresh page, and should open where the last one was being read.
scrollTo(0, editor.getState()?.scroll ?? 0);
addEventListener("scroll", () => {
  editor.setState({ scroll: scrollY });
});

addEventListener("message", (event: MessageEvent<Status>) => {
  show(event.data);
});
addEventListener("click", reveal);
addEventListener("keydown", (event) => {
  if (event.key === "Enter") {
    reveal(event);
  }
});
editor.postMessage({ ready: true });
