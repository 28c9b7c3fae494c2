// Short messages in a corner of the page.
import { button, byId, el, prose, sentence } from "./dom";

const SECONDS_SHOWN = 6;

/** A notice goes by itself, unless it offers something or reports an error. */
export function notify(text: string, action?: [label: string, run: () => void], isError = false): void {
  const list = byId("notices");
  const notice = el("div", { className: isError ? "notice error" : "notice" }, el("p", {}, ...prose(text)));
  if (action) {
    notice.append(
      button(action[0], () => {
        notice.remove();
        action[1]();
      }),
    );
  }
  notice.append(button("", () => notice.remove(), { className: "icon close quiet", ariaLabel: "Dismiss" }));
  if (!action && !isError) {
    setTimeout(() => notice.remove(), SECONDS_SHOWN * 1000);
  }
  [...list.children].find((it) => it.textContent === notice.textContent && !action)?.remove();
  list.append(notice);
}

export function report(error: unknown): void {
  notify(sentence(error), undefined, true);
}

/** Starts some work, and tells the user if it fails. */
export function run(work: Promise<unknown>): void {
  work.catch(report);
}
