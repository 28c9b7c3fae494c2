import { delimiter } from "node:path";
import type * as vscode from "vscode";
import { BUNDLED_FOLDER, usesBundledWave } from "./locate";

/** Lets terminals and tasks run the bundled `wave`, for as long as the editor uses it. */
export function updateTerminalPath(environment: vscode.EnvironmentVariableCollection): void {
  if (usesBundledWave()) {
    environment.description = "Adds the `wave` command";
    // Again once the shell has started, because its profile may replace PATH.
    environment.prepend("PATH", BUNDLED_FOLDER + delimiter, { applyAtProcessCreation: true, applyAtShellIntegration: true });
  } else {
    environment.clear();
  }
}
