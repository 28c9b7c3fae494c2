import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import * as vscode from "vscode";
import which from "which";

/** The full name of the setting that says where `wave` is. */
export const PATH_SETTING = "wavesmith.path";

/** Where an extension that was packed for one platform has `wave`. This code runs from `dist`. */
export const BUNDLED_FOLDER = join(__dirname, "..", "bin");
const BUNDLED = join(BUNDLED_FOLDER, process.platform === "win32" ? "wave.exe" : "wave");

const HOME = /^~[/\\]/;

/** Where the `wave` command is, or a sentence that says why it was not found. */
export type Located = { command: string } | { problem: string };

/** Whether the extension came with `wave`, and the setting names no other. */
export function usesBundledWave(): boolean {
  return setting() === "" && existsSync(BUNDLED);
}

/** Finds `wave` as the setting says; a relative path starts at the workspace folder. */
export async function findWave(): Promise<Located> {
  if (usesBundledWave()) {
    return { command: BUNDLED };
  }
  const wanted = setting();
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  // The user's own `tools/wave` would otherwise run whatever a downloaded folder keeps there.
  if (startsAtFolder(wanted) && folder !== undefined && !vscode.workspace.isTrusted) {
    return {
      problem: `The setting wavesmith.path is "${wanted}", which starts at a folder that is not trusted. Trust the folder, or give a full path.`,
    };
  }
  const command = await which(expand(wanted || "wave", folder), { nothrow: true, path: searchPath() });
  if (command !== null) {
    return { command };
  }
  return {
    problem: wanted
      ? `The setting wavesmith.path is "${wanted}", but there is no program there.`
      : "The wave command is not on your PATH. Install it, or set wavesmith.path to where it is.",
  };
}

/** Whether `command` is Wavesmith's. Other programs are called `wave` too. */
export function isWavesmith(command: string): Promise<boolean> {
  return new Promise((answer) => {
    execFile(command, ["lsp", "--help"], { timeout: 30_000 }, (error, help) => {
      answer(!error && help.includes("lsp"));
    });
  });
}

function setting(): string {
  return vscode.workspace.getConfiguration().get<string | null>(PATH_SETTING)?.trim() ?? "";
}

function startsAtFolder(path: string): boolean {
  return /[/\\]/.test(path) && !HOME.test(path) && !isAbsolute(path);
}

function expand(path: string, folder: string | undefined): string {
  if (HOME.test(path)) {
    return join(homedir(), path.slice(2));
  }
  return /[/\\]/.test(path) ? resolve(folder ?? homedir(), path) : path;
}

// An editor started from the desktop often lacks the shell's PATH, and so Cargo's folder.
function searchPath(): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(homedir(), ".cargo", "bin")];
  // A relative entry, such as `.`, would be looked up in the folder of whichever level is run.
  return folders.filter((folder) => isAbsolute(folder)).join(delimiter);
}
