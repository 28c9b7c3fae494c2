import * as vscode from "vscode";
import { Preview } from "./panel";
import { askForPlayer, askForSignals } from "./questions";

/** Registers the preview's commands, and refreshes each open preview when what it shows may have changed. */
export function registerPreviews(
  extensionFolder: string,
  levels: vscode.FileSystemWatcher,
  onDidChangeInputs: vscode.Event<void>,
): vscode.Disposable {
  const meshes = vscode.workspace.createFileSystemWatcher("**/*.{gltf,glb,bin,obj}");
  const previews = new Map<string, Preview>();
  const refreshAll = (): void => {
    for (const preview of previews.values()) {
      preview.refresh();
    }
  };

  async function open(uri = vscode.window.activeTextEditor?.document.uri): Promise<void> {
    if (!uri) {
      return;
    }
    const document = await vscode.workspace.openTextDocument(uri);
    const key = uri.toString();
    const existing = previews.get(key);
    if (existing) {
      existing.panel.reveal(undefined, true);
      return;
    }
    const preview = new Preview(document, extensionFolder);
    previews.set(key, preview);
    preview.panel.onDidDispose(() => previews.delete(key));
  }

  const active = (): Preview | undefined => [...previews.values()].find(({ panel }) => panel.active);

  async function setSignals(): Promise<void> {
    const preview = active();
    const signals = preview && (await askForSignals(preview.signals));
    if (signals) {
      preview.signals = signals;
      preview.refresh(0);
    }
  }

  async function choosePlayer(): Promise<void> {
    const preview = active();
    const player = preview && (await askForPlayer());
    if (player) {
      preview.player = player;
      preview.refresh(0);
    }
  }

  function toggleComparison(): void {
    const preview = active();
    if (preview) {
      preview.compares = !preview.compares;
      preview.refresh(0);
    }
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand("wavesmith.compare", toggleComparison),
    // A file outside the workspace has no watcher.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => previews.get(uri.toString())?.refresh()),
    vscode.commands.registerCommand("wavesmith.preview", open),
    vscode.commands.registerCommand("wavesmith.choosePlayer", choosePlayer),
    vscode.commands.registerCommand("wavesmith.setSignals", setSignals),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) {
        previews.get(document.uri.toString())?.refresh();
      }
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("wavesmith")) {
        refreshAll();
      }
    }),
    // The server knows exactly what a level reads, also outside the workspace, but only while the level is open.
    onDidChangeInputs(refreshAll),
    meshes,
    ...[levels, meshes].flatMap((files) =>
      [files.onDidChange, files.onDidCreate, files.onDidDelete].map((on) => on(refreshAll)),
    ),
  );
}
