import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import { findWave } from "./locate";

/** How a run of `wave` ended. */
export interface Outcome {
  /** 0 is fine, 1 is a fault in the level, and anything else means that `wave` could not do the job. */
  status: number;
  stdout: string;
  stderr: string;
}

const COULD_NOT_RUN = 2;

/** The path by which `wave` knows a document. One never saved counts as being in the workspace folder. */
export function pathOf(document: vscode.TextDocument): string {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  return document.uri.scheme === "file" ? document.uri.fsPath : join(folder, "untitled.wave");
}

/**
 * Runs `wave` on a document's text as it stands, saved or not. `diff` compares the saved file with that text. Aborting
 * `signal` ends the process.
 */
export async function runWave(
  document: vscode.TextDocument,
  [subcommand, ...options]: [string, ...string[]],
  signal: AbortSignal,
): Promise<Outcome> {
  const found = await findWave();
  if ("problem" in found) {
    return { status: COULD_NOT_RUN, stdout: "", stderr: found.problem };
  }
  const path = pathOf(document);
  const env = { ...process.env, NO_COLOR: "1" };
  // From the level's own folder, the paths in messages are short.
  const files = subcommand === "diff" ? [basename(path), "-"] : ["-"];
  const args = [subcommand, `--stdin-path=${basename(path)}`, ...options, "--", ...files];
  const wave = spawn(found.command, args, { cwd: dirname(path), env, signal });
  const outcome = { status: COULD_NOT_RUN, stdout: "", stderr: "" };
  wave.stdout.setEncoding("utf8").on("data", (text: string) => (outcome.stdout += text));
  wave.stderr.setEncoding("utf8").on("data", (text: string) => (outcome.stderr += text));
  // When wave refuses its options it leaves without reading, and says why on standard error.
  wave.stdin.on("error", () => undefined).end(document.getText());
  return new Promise((resolve) => {
    wave.on("error", (error) => {
      resolve({ ...outcome, stderr: `Could not run ${found.command}: ${error.message}` });
    });
    wave.on("close", (status) => {
      resolve({ ...outcome, status: status ?? COULD_NOT_RUN });
    });
  });
}

/** Converts a place as `wave` prints it, from 1 and in characters, to VS Code's UTF-16 units. */
export function positionIn(document: vscode.TextDocument, line: number, column: number): vscode.Position {
  const { lineNumber, text } = document.lineAt(Math.min(Math.max(line, 1), document.lineCount) - 1);
  const before = Array.from(text).slice(0, Math.max(column - 1, 0));
  return new vscode.Position(lineNumber, before.join("").length);
}
