import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BEASTS, CAVE, Game, crlf, eventually } from "./game.mjs";

const LEVEL = "levels/Deep Cave.wave";
const SHARED = "shared/beasts.wave";

const escaped = (path) => path.split(/[/\\]/).map(encodeURIComponent).join("/");
/** An editor takes these as one file, whatever is escaped and whichever case the drive has. */
const plain = (uri) => decodeURIComponent(uri).replace("///C:", "///c:");

/** The game's folder, as each editor writes it. */
const FOLDERS = {
  "VS Code": (game) => `file:///c%3A${escaped(game.path.slice(2))}`,
  Neovim: (game) => `file:///C:${escaped(game.path.slice(2))}`,
  "a network share": (game, t) => {
    const server = join(process.env.WINEPREFIX, "dosdevices/unc/studio");
    cpSync(game.folder, join(server, "game"), { recursive: true });
    t.after(() => rmSync(server, { recursive: true }));
    game.folder = join(server, "game");
    return "file://studio/game";
  },
};

class Editor {
  #received = [];
  #ids = 0;

  constructor(server, folder) {
    Object.assign(this, { server, folder });
    let bytes = Buffer.alloc(0);
    server.stdout.on("data", (chunk) => {
      bytes = Buffer.concat([bytes, chunk]);
      for (;;) {
        const head = /^Content-Length: (\d+)\r\n\r\n/.exec(bytes.toString("latin1"));
        const end = head && head[0].length + Number(head[1]);
        if (!head || bytes.length < end) return;
        this.#received.push(JSON.parse(bytes.subarray(head[0].length, end)));
        bytes = bytes.subarray(end);
      }
    });
  }

  uri(name) {
    return `${this.folder}/${escaped(name)}`;
  }

  tell(method, params, id) {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    this.server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  async ask(method, params) {
    const id = ++this.#ids;
    this.tell(method, params, id);
    const { result, error } = await eventually(() => this.#received.find((it) => it.id === id && !it.method) ?? assert.fail(method));
    assert.equal(error, undefined);
    return result;
  }

  askAt(method, name, line, character, more = {}) {
    return this.ask(`textDocument/${method}`, { textDocument: { uri: this.uri(name) }, position: { line, character }, ...more });
  }

  open(name, text) {
    this.tell("textDocument/didOpen", { textDocument: { uri: this.uri(name), languageId: "wave", version: 1, text: crlf(text) } });
  }

  change(name, text) {
    const textDocument = { uri: this.uri(name), version: ++this.#ids };
    this.tell("textDocument/didChange", { textDocument, contentChanges: [{ text: crlf(text) }] });
  }

  /** Waits until an open file's errors are on these lines. */
  errorsAre(name, lines) {
    return eventually(() => {
      const last = this.#received.findLast((it) => it.params?.diagnostics && it.params.uri === this.uri(name));
      const errors = last.params.diagnostics.filter((it) => it.severity === 1);
      assert.deepEqual(errors.map((it) => it.range.start.line), lines, JSON.stringify(errors));
    });
  }
}

for (const [name, folderOf] of Object.entries(FOLDERS)) {
  test(`the server works with the URIs of ${name}`, async (t) => {
    const game = new Game({ "levels/pit.wave": CAVE });
    const folder = folderOf(game, t);
    const editor = new Editor(game.start(t, ["lsp"]), folder);
    await editor.ask("initialize", { capabilities: {}, workspaceFolders: [{ uri: folder, name: "game" }] });
    editor.tell("initialized", {});

    editor.open(LEVEL, CAVE.replace("table: beasts", "table: beast"));
    await editor.errorsAre(LEVEL, [3]);
    editor.change(LEVEL, CAVE);
    await editor.errorsAre(LEVEL, []);

    const [definition] = [await editor.askAt("definition", LEVEL, 3, 11)].flat();
    assert.equal(plain(definition.uri), plain(editor.uri(SHARED)));
    assert.deepEqual(definition.range.start, { line: 2, character: 6 });

    const { changes } = await editor.askAt("rename", LEVEL, 3, 11, { newName: "pack" });
    assert.deepEqual(Object.keys(changes).map(plain).sort(), [LEVEL, "levels/pit.wave", SHARED].map((it) => plain(editor.uri(it))));

    game.write(SHARED, BEASTS.replace("beasts", "pack"));
    editor.tell("workspace/didChangeWatchedFiles", { changes: [{ uri: editor.uri(SHARED), type: 2 }] });
    await editor.errorsAre(LEVEL, [3]);
    // An import's unsaved text counts, in place of the disk's.
    editor.open(SHARED, BEASTS);
    await editor.errorsAre(LEVEL, []);

    editor.change(LEVEL, 'import "../shared/"\n');
    const offered = await editor.askAt("completion", LEVEL, 0, 18);
    assert.match(JSON.stringify(offered), /beasts\.wave/);

    editor.change(LEVEL, "spawn   3 bat {\nevery:1s\n}\n");
    const edits = await editor.askAt("formatting", LEVEL, 0, 0, { options: { tabSize: 2, insertSpaces: true } });
    assert.ok(edits.length > 0 && edits.every((it) => !/(?<!\r)\n/.test(it.newText)), JSON.stringify(edits));

    await editor.ask("shutdown");
    editor.tell("exit");
    assert.deepEqual(await once(editor.server, "exit"), [0, null]);
  });
}
