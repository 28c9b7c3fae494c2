import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";
import { findWave, isWavesmith, PATH_SETTING } from "./locate";
import { withoutLinks } from "./notification";

/** Keeps at most one `wave lsp` running, and tells the user when there is none. */
export class Server {
  private client: LanguageClient | undefined;
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly inputsChanged = new vscode.EventEmitter<void>();
  /** Fires when an import or a mesh of an open level changes on disk, wherever it is. */
  readonly onDidChangeInputs = this.inputsChanged.event;
  // Starts and stops take turns, so that quick edits of the setting leave one process.
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly log: vscode.OutputChannel,
    private readonly watcher: vscode.FileSystemWatcher,
    private readonly status: vscode.LanguageStatusItem,
  ) {}

  restart(): Promise<void> {
    void this.stop();
    return this.queue(() => this.start());
  }

  stop(): Promise<void> {
    return this.queue(async () => {
      const client = this.client;
      this.client = undefined;
      if (client?.needsStop()) {
        await client.dispose();
      }
    });
  }

  private queue(step: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(step).catch((error: unknown) => {
      this.log.appendLine(String(error));
    });
    return this.turn;
  }

  private async start(): Promise<void> {
    const found = await findWave();
    if ("problem" in found) {
      void this.complain(found.problem);
      return;
    }
    // The client library waits for ever on a program that exits without a word.
    if (!(await isWavesmith(found.command))) {
      void this.complain(`"${found.command}" has no language server. Is it Wavesmith's wave command?`);
      return;
    }
    this.log.appendLine(`Starting ${found.command} lsp`);
    const client = this.connect(found.command);
    this.client = client;
    client.onDidChangeState(({ newState }) => {
      this.showStatus(newState !== State.Stopped, found.command);
    });
    client.onNotification("wavesmith/inputsChanged", () => {
      this.inputsChanged.fire();
    });
    try {
      await client.start();
      this.started.fire();
    } catch (error) {
      this.log.appendLine(String(error));
      void this.complain(`"${found.command} lsp" did not start. The Wavesmith output panel has the reason.`);
    }
  }

  private connect(command: string): LanguageClient {
    return new LanguageClient(
      "wavesmith",
      "Wavesmith",
      { command, args: ["lsp"] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "wave" })),
        synchronize: { fileEvents: this.watcher },
        // The server cannot tell from a client's name whether it draws SVG: forks rename it.
        initializationOptions: { svgHovers: true, inputsChanged: true },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
  }

  private showStatus(running: boolean, detail: string): void {
    const { Information, Error } = vscode.LanguageStatusSeverity;
    this.status.text = running ? "Wavesmith" : "Wavesmith is not running";
    this.status.severity = running ? Information : Error;
    this.status.detail = detail;
  }

  private async complain(problem: string): Promise<void> {
    this.log.appendLine(problem);
    this.showStatus(false, problem);
    const choice = await vscode.window.showErrorMessage(
      `${withoutLinks(problem)} Without it, .wave files have colours but no checks or previews.`,
      "Open Setting",
      "Try Again",
    );
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}
