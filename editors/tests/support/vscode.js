// Real VS Code: code-server with the packaged extension, seen through Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { eventually, PATIENCE_MS } from "./eventually.js";
import { editors, emptyHome, scratch } from "./files.js";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

const ONE_TRY_MS = 10_000;

const SERVER_FLAGS = ["--auth", "none", "--disable-telemetry", "--disable-update-check"];

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    server.stdout.on("data", (chunk) => {
      log += chunk;
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log);
      if (address) resolve(address[1]);
    });
    server.on("error", reject).on("exit", () => reject(new Error(`code-server ended:\n${log}`)));
  });
}

export class VsCode {
  /** By default the extension has `wave` inside, and PATH has none. With `bundled: false`, it is the other way round. */
  constructor({ bundled = true } = {}) {
    const folders = process.env.PATH.split(delimiter);
    this.path = folders.filter((folder) => !bundled || !existsSync(join(folder, "wave"))).join(delimiter);
    this.vsix = join(editors, "vscode", bundled ? "wavesmith-with-wave.vsix" : "wavesmith.vsix");
  }

  /** Opens a window on a folder that holds `files`. */
  async start(files, settings = {}) {
    this.folder = scratch(files);
    this.data = scratch();
    this.settings = SETTINGS;
    this.configure(settings);

    const env = { ...emptyHome(), EXTENSIONS_GALLERY: "{}", SHELL: "/bin/sh", PATH: this.path, TEST_PATH: this.path };
    // VS Code takes its PATH from a login shell.
    writeFileSync(join(env.HOME, ".profile"), 'PATH="$TEST_PATH"\n');
    const data = ["--user-data-dir", this.data];
    execFileSync("code-server", [...data, "--install-extension", this.vsix], { env });
    // In a process group of its own, so that `stop` also ends its extension host.
    const options = { env, detached: true, stdio: ["ignore", "pipe", "ignore"] };
    const trust = this.settings["security.workspace.trust.enabled"] ? [] : ["--disable-workspace-trust"];
    this.server = spawn("code-server", [...data, "--bind-addr", "127.0.0.1:0", ...SERVER_FLAGS, ...trust], options);
    const address = await addressOf(this.server);

    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    this.browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 800 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}/?folder=${encodeURIComponent(this.folder)}`);
    await this.page.getByRole("treeitem").first().waitFor();
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
  }

  configure(settings) {
    this.settings = { ...this.settings, ...settings };
    // code-server reads a setting such as a path from the machine's file alone.
    for (const scope of ["User", "Machine"]) {
      mkdirSync(join(this.data, scope), { recursive: true });
      writeFileSync(join(this.data, scope, "settings.json"), JSON.stringify(this.settings));
    }
  }

  async theme(kind) {
    this.configure({ "workbench.colorTheme": { light: "Light Modern", dark: "Dark Modern" }[kind] });
    await this.page.locator(`.monaco-workbench.${{ light: "vs", dark: "vs-dark" }[kind]}`).waitFor();
  }

  async open(name) {
    await this.page.getByRole("treeitem", { name }).first().dblclick();
    this.editor = this.page.locator(`.monaco-editor[data-uri$="/${name}"]`).first();
    await this.editor.locator(".view-line").first().click();
  }

  /** Runs a command from the palette, by its title. */
  command(title) {
    return this.#choose(`>${title}`, title);
  }

  async goTo(line, column) {
    let tries = 0;
    await eventually(async () => {
      // Just after a click in the preview, the focus may still be on its way back to the editor.
      if (tries++ > 0) await this.editor.locator(".view-line").first().click({ timeout: ONE_TRY_MS });
      await this.#tryToChoose(`:${line}:${column}`, new RegExp(`line ${line}\\b`));
      await this.cursorAt(line, column, ONE_TRY_MS);
    });
  }

  /** Types `start` and takes the first suggestion, which must be `label`. */
  async complete(start, label) {
    await this.page.keyboard.insertText(start);
    await this.command("Trigger Suggest");
    await this.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: label }).waitFor();
    await this.page.keyboard.press("Tab");
  }

  cursorAt(line, column, timeout = PATIENCE_MS) {
    return this.page.locator(".statusbar").getByText(new RegExp(`Ln ${line}, Col ${column}\\b`)).waitFor({ timeout });
  }

  /** The palette closes whenever something else takes the focus, and is then opened again. */
  #choose(text, row) {
    return eventually(() => this.#tryToChoose(text, row));
  }

  async #tryToChoose(text, row) {
    const timeout = ONE_TRY_MS;
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(text, { timeout });
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first().click({ timeout });
  }

  /** The visible text of the open file, with its inlay hints. */
  text() {
    return this.editor.locator(".view-lines").first().evaluate((view) =>
      [...view.children]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  shows(pattern) {
    return eventually(async () => assert.match(await this.text(), pattern));
  }

  get hover() {
    return this.page.locator(".monaco-hover:visible");
  }

  /** Saves a picture, for people to look at, in the folder that SCREENSHOTS names. */
  async screenshot(name) {
    if (process.env.SCREENSHOTS) {
      const path = join(process.env.SCREENSHOTS, `${name.replaceAll(/\W+/g, "-")}.png`);
      await this.page.screenshot({ path, animations: "disabled" });
    }
  }
}
