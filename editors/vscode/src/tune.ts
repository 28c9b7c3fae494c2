import * as vscode from "vscode";
import { withoutLinks } from "./notification";
import { positionIn, runWave } from "./run";

/** What `wave tune --format json` prints. */
interface Tuning {
  result: "found" | "conflict" | "unconfirmed";
  values: TunedValue[];
  checks: { check: string }[];
}

interface TunedValue {
  name: string;
  value: string;
  low: string;
  high: string;
  old: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

interface Constant extends vscode.QuickPickItem {
  amount: number;
  unit: string;
}

/** The range on offer goes from the present value over this to the present value times this. */
const RANGE_FACTOR = 4;

/** Asks for a constant and a range, and edits in a value with which all expectations pass. Says whether it did. */
export async function tune(document: vscode.TextDocument): Promise<boolean> {
  const vary = await askWhatToVary(document);
  if (!vary) {
    return false;
  }
  const { version } = document;
  const stop = new AbortController();
  const progress = { location: vscode.ProgressLocation.Notification, title: withoutLinks(`Tuning ${vary}`), cancellable: true };
  const { stdout, stderr } = await vscode.window.withProgress(progress, (_, cancellation) => {
    cancellation.onCancellationRequested(() => {
      stop.abort();
    });
    return runWave(document, ["tune", `--vary=${vary}`, "--format=json"], stop.signal);
  });
  if (stop.signal.aborted) {
    return false;
  }
  const tuning = stdout ? (JSON.parse(stdout) as Tuning) : undefined;
  const tuned = tuning?.result === "found" ? tuning.values[0] : undefined;
  if (!tuned) {
    void vscode.window.showWarningMessage(withoutLinks(tuning ? refusal(tuning, vary) : `Could not tune: ${stderr}`));
    return false;
  }
  const isApplied = document.version === version && (await apply(tuned, document));
  const { name, value, low, high } = tuned;
  const verdict = isApplied ? `${name} is now ${value}` : `The text has changed, so set ${name} to ${value} yourself`;
  void vscode.window.showInformationMessage(withoutLinks(`${verdict}. The expectations pass from ${low} to ${high}.`));
  return isApplied;
}

function refusal({ result, checks }: Tuning, vary: string): string {
  const list = checks.map(({ check }) => check).join("; ");
  return result === "conflict"
    ? `No value in ${vary} meets ${checks.length > 1 ? "all of " : ""}this: ${list}`
    : `With ${vary}, this passes only by luck: ${list}`;
}

/** Gives `NAME=LOW..HIGH`, or nothing if the user backs out. */
async function askWhatToVary(document: vscode.TextDocument): Promise<string | undefined> {
  const constants = await constantsOf(document);
  if (constants.length === 0) {
    void vscode.window.showInformationMessage("Give the number to tune a name first, as in: const pace: 2/s");
    return undefined;
  }
  const chosen = await vscode.window.showQuickPick(constants, { title: "Tune this constant" });
  if (!chosen) {
    return undefined;
  }
  const { label, amount, unit } = chosen;
  const ends = amount === 0 ? [0, 10] : [amount / RANGE_FACTOR, amount * RANGE_FACTOR].sort((a, b) => a - b);
  const range = await vscode.window.showInputBox({
    title: `Search this range of ${label}`,
    value: ends.map((end) => `${String(Number(end.toFixed(6)))}${unit}`).join(".."),
  });
  return range && `${label}=${range}`;
}

/** The file's own constants whose values are a single number, duration or rate. */
async function constantsOf(document: vscode.TextDocument): Promise<Constant[]> {
  const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
    "vscode.executeDocumentSymbolProvider",
    document.uri,
  );
  return (symbols ?? [])
    .filter(({ kind }) => kind === vscode.SymbolKind.Constant)
    .flatMap(({ name, range }) => {
      const [, written, minutes, digits, unit = ""] =
        /:\s*((?:(\d+)min)?(-?\d[\d_.]*)(%|\/?(?:min|ms|[sht]))?)$/.exec(document.getText(range).trim()) ?? [];
      const amount = Number(minutes ?? 0) * 60 + Number(digits?.replaceAll("_", ""));
      return written && Number.isFinite(amount) ? [{ label: name, description: written, amount, unit }] : [];
    });
}

/** Edits the text and not the file, so that Undo takes it back. */
async function apply(tuned: TunedValue, document: vscode.TextDocument): Promise<boolean> {
  const range = new vscode.Range(
    positionIn(document, tuned.line, tuned.column),
    positionIn(document, tuned.end_line, tuned.end_column),
  );
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, range, tuned.value);
  return document.getText(range) === tuned.old && vscode.workspace.applyEdit(edit);
}
