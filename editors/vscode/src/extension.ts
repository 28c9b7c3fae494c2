import * as vscode from "vscode";
import { Expectations } from "./expectations";
import { PATH_SETTING } from "./locate";
import { registerPreviews } from "./preview";
import { Server } from "./server";
import { updateTerminalPath } from "./terminal";

const RESTART_COMMAND = "wavesmith.restart";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("Wavesmith");
  // A level's errors depend on the files that it imports, open or not.
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.wave");
  const status = vscode.languages.createLanguageStatusItem("wavesmith", { language: "wave" });
  status.command = { title: "Restart", command: RESTART_COMMAND };

  const server = new Server(log, watcher, status);
  running = server;
  context.subscriptions.push(
    log,
    watcher,
    status,
    registerPreviews(context.extensionPath, watcher, server.onDidChangeInputs),
    new Expectations().register(watcher, server.onDidStart),
    vscode.commands.registerCommand(RESTART_COMMAND, () => server.restart()),
    // A workspace's own setting counts only once the workspace is trusted.
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(PATH_SETTING)) {
        updateTerminalPath(context.environmentVariableCollection);
        await server.restart();
      }
    }),
  );
  updateTerminalPath(context.environmentVariableCollection);
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
