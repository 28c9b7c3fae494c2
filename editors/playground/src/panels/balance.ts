// The Balance tab: the page of `wave sim`, in a sandboxed frame.
import type { Editor } from "../editor/editor";
import type { Engine } from "../engine/engine";
import { textOf } from "../project/model";
import { byId, el } from "../ui/dom";
import { onThemeChange, theme } from "../ui/theme";
import type { Measurement } from "./measured";
import type { FromFrame, ToFrame } from "./report-messages";

export function balance(engine: Engine, editor: Editor): Measurement {
  const holder = byId("report");
  let [frame, html, scroll] = [undefined as HTMLIFrameElement | undefined, "", 0];
  const send = (message: ToFrame): void => frame?.contentWindow?.postMessage(message, "*");

  const reveal = (file: string | undefined, line: number): void => {
    const { project } = editor.workspace;
    const path = file ?? project.level;
    const lines = (textOf(project, path) ?? "").split("\n");
    const from = lines.slice(0, line - 1).reduce((offset, it) => offset + it.length + 1, 0);
    editor.reveal({ path, from, to: from + (lines[line - 1]?.length ?? 0) });
  };

  onThemeChange(() => send({ theme: theme() }));
  addEventListener("message", ({ source, data }: MessageEvent<FromFrame>) => {
    if (!frame || source !== frame.contentWindow) {
      return;
    }
    switch (data.type) {
      case "listening":
        send({ theme: theme(), report: { html, scroll } });
        break;
      case "shown":
        // The last report has stayed until now, so that the panel does not blink.
        [...holder.children].filter((it) => it !== frame).forEach((it) => it.remove());
        frame.className = "shown";
        break;
      case "scroll":
        scroll = data.scroll;
        break;
      case "reveal":
        reveal(data.file, data.line);
    }
  });

  return {
    panel: "balance",
    inputs: ({ game }) => game,
    async measure({ level: path, game }, setStatus) {
      setStatus("Playing the level many times…");
      const report = await engine.ask("measure.balance", { path, game });
      html = report.html;
      frame = el("iframe", { src: "report.html", title: "The balance report" });
      frame.sandbox.add("allow-scripts");
      holder.append(frame);
      return report.note ?? "";
    },
    clear() {
      holder.replaceChildren();
      [frame, scroll] = [undefined, 0];
    },
  };
}
