import { basename, dirname, resolve } from "node:path";
import * as vscode from "vscode";
import { pathOf, positionIn, runWave } from "../run";
import { BLANK, frame } from "./frame";
import type { FromPage, Place, Status } from "./messages";

// Long enough that a word being typed starts one simulation, not one a letter.
const TYPING_PAUSE_MS = 350;

// With fewer, `wave diff` cannot tell a change from luck.
const LEAST_SEEDS_TO_COMPARE = 30;

/** The report of one level, kept in step with its text. */
export class Preview {
  readonly panel: vscode.WebviewPanel;
  /** As `wave sim --player` takes it. Without one, `wave sim` chooses. */
  player: string | undefined;
  /** Each as `wave sim --signal` takes it. */
  signals: string[] = [];
  /** Whether it shows what has changed since the file was saved, in place of the report. */
  compares = false;
  private status: Status = { state: "running" };
  private hasReport = false;
  private pause: NodeJS.Timeout | undefined;
  private run = new AbortController();

  constructor(
    private document: vscode.TextDocument,
    private readonly extensionFolder: string,
  ) {
    this.panel = vscode.window.createWebviewPanel(
      "wavesmith.preview",
      `Preview ${basename(document.fileName)}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableFindWidget: true, localResourceRoots: [] },
    );
    this.panel.webview.onDidReceiveMessage(async (message: FromPage) => {
      if ("reveal" in message) {
        await this.reveal(message.reveal);
      } else {
        this.show(this.status);
      }
    });
    this.panel.onDidDispose(() => {
      this.cancel();
    });
    this.panel.webview.html = frame(BLANK, extensionFolder);
    this.refresh(0);
  }

  /** Simulates again, unless another call comes within `delay`. */
  refresh(delay = TYPING_PAUSE_MS): void {
    this.cancel();
    this.pause = setTimeout(() => {
      this.simulate(this.run.signal).catch((error: unknown) => {
        this.fail("The level could not be read.", String(error));
      });
    }, delay);
  }

  private cancel(): void {
    clearTimeout(this.pause);
    this.run.abort();
    this.run = new AbortController();
  }

  private async simulate(signal: AbortSignal): Promise<void> {
    this.show({ state: "running" });
    const document = await this.source();
    const seeds = vscode.workspace.getConfiguration("wavesmith", document).get("preview.seeds", 1);
    const options = [
      "--html=-",
      `--seeds=${String(this.compares ? Math.max(seeds, LEAST_SEEDS_TO_COMPARE) : seeds)}`,
      ...(this.player ? [`--player=${this.player}`] : []),
      ...this.signals.map((setting) => `--signal=${setting}`),
    ];
    const { status, stdout, stderr } = await runWave(document, [this.compares ? "diff" : "sim", ...options], signal);
    if (signal.aborted) {
      return;
    }
    if (status === 0) {
      this.hasReport = true;
      this.show({ state: "current" });
      this.panel.webview.html = frame(stdout, this.extensionFolder);
    } else {
      this.fail(status === 1 ? "The level has errors." : "The simulation could not run.", stderr);
    }
  }

  private fail(reason: string, detail: string): void {
    const headline = this.hasReport ? `${reason} This is the last report that worked.` : reason;
    this.show({ state: "failed", headline, detail: detail.trim() });
  }

  private show(status: Status): void {
    this.status = status;
    void this.panel.webview.postMessage(status);
  }

  // The panel outlives the level's editor, and VS Code forgets a document that no editor shows.
  private async source(): Promise<vscode.TextDocument> {
    if (this.document.isClosed) {
      this.document = await vscode.workspace.openTextDocument(this.document.uri);
    }
    return this.document;
  }

  private async reveal({ file, line, column }: Place): Promise<void> {
    const level = await this.source();
    const document = file ? await vscode.workspace.openTextDocument(resolve(dirname(pathOf(level)), file)) : level;
    const position = positionIn(document, line, column);
    const editors = vscode.window.visibleTextEditors;
    const beside = editors.find((editor) => editor.document === document) ?? editors[0];
    const free = this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    await vscode.window.showTextDocument(document, {
      viewColumn: beside?.viewColumn ?? free,
      selection: new vscode.Range(position, position),
    });
  }
}
