import * as vscode from "vscode";

const PLAYERS = [
  { label: "instant", description: "kills everything as it spawns" },
  { label: "idle", description: "kills nothing" },
  { label: "lifetime 4s", description: "kills each thing this long after it spawns" },
  { label: "kills 2/s", description: "kills at this pace" },
  { label: "damage 50/s", description: "wears down each kind's hp" },
];

/** A player as `wave sim` takes it, or nothing if the user backs out. */
export async function askForPlayer(): Promise<string | undefined> {
  const title = "Simulate against this player";
  const value = (await vscode.window.showQuickPick(PLAYERS, { title }))?.label;
  if (!value?.includes(" ")) {
    return value;
  }
  return vscode.window.showInputBox({ title, value, valueSelection: [value.indexOf(" ") + 1, value.length] });
}

/** Signals as `NAME=VALUE`, or nothing if the user backs out. */
export async function askForSignals(current: string[]): Promise<string[] | undefined> {
  const answer = await vscode.window.showInputBox({
    title: "Simulate with these signals",
    prompt: "Signals that you leave out keep their starting values.",
    placeHolder: "players: 2, quest_active: true",
    value: current.join(", ").replaceAll("=", ": "),
  });
  return answer
    ?.split(",")
    .map((setting) => setting.trim().replace(/\s*[:=]\s*/, "="))
    .filter(Boolean);
}
