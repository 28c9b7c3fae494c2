import * as vscode from "vscode";
import { withoutLinks } from "./notification";
import { positionIn, runWave } from "./run";
import { tune } from "./tune";

const RUN_COMMAND = "wavesmith.runExpectation";
const TUNE_COMMAND = "wavesmith.tune";

// A lens drops an ordinary space after an icon.
const TITLES = {
  unknown: "$(play)\u00a0Run",
  running: "$(loading~spin)\u00a0Running",
  passed: "$(pass)\u00a0Passed",
  failed: "$(error)\u00a0Failed",
};

/** What is known of one version of one document. An edit ends it. */
interface Results {
  /** By the line of `expect`. */
  verdicts: Map<number, { state: keyof typeof TITLES; failures: vscode.Diagnostic[] }>;
  runs: AbortController;
}

/** A line of `wave test --format json`. */
interface Finding {
  severity: string;
  code: string;
  message: string;
  help: string | null;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** Puts a lens above each `expect`, which runs it and marks the checks that fail. A failure gets one more, to tune. */
export class Expectations implements vscode.CodeLensProvider {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changed.event;
  private readonly results = new Map<vscode.TextDocument, Results>();
  private readonly marks = vscode.languages.createDiagnosticCollection("wave test");

  register(watcher: vscode.FileSystemWatcher, serverStarted: vscode.Event<void>): vscode.Disposable {
    return vscode.Disposable.from(
      this.marks,
      vscode.languages.registerCodeLensProvider({ language: "wave" }, this),
      vscode.commands.registerCommand(RUN_COMMAND, this.run.bind(this)),
      vscode.commands.registerCommand(TUNE_COMMAND, async (document: vscode.TextDocument, line: number) => {
        if (await tune(document)) {
          await this.run(document, line);
        }
      }),
      vscode.workspace.onDidCloseTextDocument(this.forget.bind(this)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) {
          this.forget(document);
        }
      }),
      // The saved file may be an import of any other.
      watcher.onDidChange((saved) => {
        for (const document of this.results.keys()) {
          if (document.uri.toString() !== saved.toString()) {
            this.forget(document);
          }
        }
      }),
      serverStarted(() => {
        this.changed.fire();
      }),
    );
  }

  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
      "vscode.executeDocumentSymbolProvider",
      document.uri,
    );
    // The server gives expectations, and nothing else, the kind Event.
    return (symbols ?? [])
      .filter(({ kind }) => kind === vscode.SymbolKind.Event)
      .flatMap(({ selectionRange }) => {
        const { line } = selectionRange.start;
        const verdict = this.results.get(document)?.verdicts.get(line);
        const reason = verdict?.failures[0]?.message.split("\n")[0];
        const title = TITLES[verdict?.state ?? "unknown"] + (reason ? `: ${reason.replaceAll("`", "")}` : "");
        const lens = (command: vscode.Command): vscode.CodeLens =>
          new vscode.CodeLens(selectionRange, { ...command, arguments: [document, line] });
        const run = lens({ title, tooltip: "Play the level and test this expectation", command: RUN_COMMAND });
        const tooltip = "Search for a value with which all expectations pass";
        // It comes first, since the reason for a failure can be longer than the window is wide.
        return verdict?.state === "failed" ? [lens({ title: "Tune a constant…", tooltip, command: TUNE_COMMAND }), run] : [run];
      });
  }

  private async run(document: vscode.TextDocument, line: number): Promise<void> {
    const results: Results = this.results.get(document) ?? { verdicts: new Map(), runs: new AbortController() };
    if (results.verdicts.get(line)?.state === "running") {
      return;
    }
    this.results.set(document, results);
    const record = (state: keyof typeof TITLES, failures: vscode.Diagnostic[] = []): void => {
      results.verdicts.set(line, { state, failures });
      this.marks.set(document.uri, [...results.verdicts.values()].flatMap((verdict) => verdict.failures));
      this.changed.fire();
    };

    record("running");
    const { signal } = results.runs;
    const outcome = await runWave(document, ["test", "--line", String(line + 1), "--format", "json"], signal);
    if (signal.aborted) {
      return;
    }
    const findings = findingsIn(outcome.stdout);
    const failures = findings.filter(({ code }) => code === "check-failed").map((finding) => mark(finding, document));
    if (outcome.status === 0) {
      record("passed");
    } else if (failures.length > 0) {
      record("failed", failures);
    } else {
      record("unknown");
      const reason = findings.find(({ severity }) => severity === "error")?.message ?? outcome.stderr;
      void vscode.window.showErrorMessage(withoutLinks(`The expectation could not run: ${reason}`));
    }
  }

  private forget(document: vscode.TextDocument): void {
    this.results.get(document)?.runs.abort();
    if (this.results.delete(document)) {
      this.marks.delete(document.uri);
      this.changed.fire();
    }
  }
}

function findingsIn(output: string): Finding[] {
  return output.split("\n").flatMap((line) => {
    try {
      return [JSON.parse(line) as Finding];
    } catch {
      return [];
    }
  });
}

function mark(finding: Finding, document: vscode.TextDocument): vscode.Diagnostic {
  const start = positionIn(document, finding.line, finding.column);
  const end = positionIn(document, finding.end_line, finding.end_column);
  const message = finding.help ? `${finding.message}\nhelp: ${finding.help}` : finding.message;
  return Object.assign(new vscode.Diagnostic(new vscode.Range(start, end), message), { source: "wave test" });
}
