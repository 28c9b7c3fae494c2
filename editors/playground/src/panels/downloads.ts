// The Download dialog: each file, a zip of all, and the asset.
import { zipSync } from "fflate";

import type { Engine } from "../engine/engine";
import { fromBase64 } from "../project/bytes";
import type { ProjectFile } from "../project/model";
import type { Workspace } from "../project/workspace";
import { openDialog } from "../ui/dialogs";
import { button, byId, el } from "../ui/dom";
import { run } from "../ui/notices";

function download(path: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  el("a", { href, download: path.slice(path.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function setUpDownloads(workspace: Workspace, builder: Engine): void {
  byId("download").onclick = () => {
    const { files, level } = workspace.project;
    const asset = level.replace(/(\.wave)?$/i, ".wavec");
    const build = async (): Promise<void> =>
      download(asset, fromBase64(await builder.ask("measure.build", { path: level })));
    const row = (path: string, note: string, action: () => void): HTMLElement => {
      const start = (): void => {
        dialog.close();
        action();
      };
      return el(
        "li",
        {},
        button(path, start, { className: "icon download" }),
        el("span", { className: "faint" }, note),
      );
    };
    const zipped = (): void => download(`${workspace.project.title.replaceAll("/", " ")}.zip`, zip(files));
    const dialog = openDialog(
      "Download",
      "small",
      el(
        "ul",
        { className: "downloads" },
        ...files.map((file) =>
          row(file.path, "text" in file ? "the text, to edit anywhere" : "a mesh", () =>
            download(file.path, bytesOf(file)),
          ),
        ),
        files.length > 1 && row("All files", "a zip, with their folders", zipped),
        row(asset, "the asset that a game loads", () => run(build())),
      ),
    );
  };
}

function bytesOf(file: ProjectFile): Uint8Array<ArrayBuffer> {
  return "text" in file ? new TextEncoder().encode(file.text) : fromBase64(file.base64);
}

function zip(files: readonly ProjectFile[]): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync(Object.fromEntries(files.map((file) => [file.path, bytesOf(file)]))));
}
