// Runs in report.html, which is sandboxed. It becomes the page that `wave sim --html` writes, whose scripts the
// playground's own security policy would not let run.
import type { FromFrame, ToFrame } from "./report-messages";

const STYLE = `header h1 { display: none } main { padding-top: 10px } [data-line] { cursor: pointer }`;

function send(message: FromFrame): void {
  parent.postMessage(message, "*");
}

function reveal({ target }: Event): void {
  // A click on a row or on the curve already opens or zooms it.
  const source =
    target instanceof Element && !target.closest("summary, #curve") ? target.closest<HTMLElement>("[data-line]") : null;
  if (source) {
    send({ type: "reveal", file: source.dataset.file, line: Number(source.dataset.line) });
  }
}

function receive({ source, data: { theme, report } }: MessageEvent<ToFrame>): void {
  if (source !== parent) {
    return;
  }
  if (report) {
    document.open();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else replaces a page and runs its scripts
    document.write(report.html);
    document.close();
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    scrollTo(0, report.scroll);
    // Opening the document has removed every listener.
    addEventListener("message", receive);
    addEventListener("click", reveal);
    addEventListener("scroll", () => send({ type: "scroll", scroll: scrollY }));
    send({ type: "shown" });
  }
  document.documentElement.dataset.theme = theme;
}

addEventListener("message", receive);
addEventListener("load", () => send({ type: "listening" }), { once: true });
