// "wavesmith/compiler". It has a module of its own, so a game that ships compiled levels never loads it.

import { DiagnosticLayout, InputLayout, Result, severityNames } from "./abi.js";
import { type Bytes, bytesOf } from "./arguments.js";
import { Handle } from "./handle.js";
import { Native, type WasmSource } from "./native.js";

/** An error or a warning. Lines and columns count from 1, and columns count characters. */
export interface Diagnostic {
  readonly severity: (typeof severityNames)[number];
  /** What `wave explain` takes, such as "missing-unit". */
  readonly code: string;
  readonly message: string;
  readonly help: string | undefined;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** As `wave check` shows it, with the lines at fault. */
  readonly rendered: string;
  /** As `wave check --format json` prints it, with its labels and fixes. */
  readonly json: string;
}

/** What a {@link Compiler} made of a source. */
export interface Compilation {
  /** The bytes of a `.wavec` file, for `Level.fromBytes`; undefined if there is an error. */
  readonly asset: Uint8Array<ArrayBuffer> | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** The imports and meshes that it asked for, and whether each was there: those to watch, or to fetch. */
  readonly inputs: readonly { readonly path: string; readonly found: boolean }[];
}

/** Gives an import or a mesh, if there is one. A level may name any path, so answer only for files that you mean to share. */
export type ReadFile = (path: string) => string | Bytes | undefined;

const encoded = (contents: string | Bytes): Uint8Array =>
  typeof contents === "string" ? new TextEncoder().encode(contents) : bytesOf(contents, "contents");

/** Compiles `.wave` source. Keep one for a level that is being edited: it bakes only the volumes that changed. */
export class Compiler {
  readonly #native: Native;
  readonly #handle: Handle;
  #last: { path: string; inputs: string[] } | undefined;

  /** @param source `compiler.wasm`, if it does not lie beside this script. */
  static async load(source?: WasmSource): Promise<Compiler> {
    const native = await Native.load(source ?? new URL("./compiler.wasm", import.meta.url));
    if (!native.call.wavesmith_has_compiler()) throw new Error("this is Wavesmith's runtime, and not its compiler.wasm");
    return new Compiler(native);
  }

  private constructor(native: Native) {
    native.check(native.call.wavesmith_compiler_new(native.out));
    this.#native = native;
    this.#handle = new Handle(native.u32(native.out), native.call.wavesmith_compiler_free, "compiler");
  }

  /** Replaces the value of a top-level constant, by text such as "2s", in every level that it compiles from now on. */
  setConstant(name: string, value: string | number | boolean): void {
    const native = this.#native;
    native.withText(name, (nameText) =>
      native.withText(String(value), (valueText) =>
        native.check(native.call.wavesmith_compiler_set_constant(this.#handle.address, nameText, valueText)),
      ),
    );
  }

  /**
   * Compiles `source` as the file at `path`, and bakes its volumes. Mistakes in it are diagnostics, and never throw.
   *
   * @param read is asked for the path that the level wrote, joined to the folder of the file that wrote it.
   */
  compile(path: string, source: string | Bytes, read: ReadFile = () => undefined): Compilation {
    const native = this.#native;
    const asked = new Set<string>();
    const supply = (input: string): boolean => {
      const contents = asked.has(input) ? undefined : read(input);
      asked.add(input);
      if (contents !== undefined) this.#insert(input, encoded(contents));
      return contents !== undefined;
    };
    try {
      // The library never calls back, so each pass says which files the next needs. An edit mostly needs the same again.
      if (this.#last?.path === path) this.#last.inputs.forEach(supply);
      for (;;) {
        const compilation = this.#compileOnce(path, encoded(source));
        this.#last = { path, inputs: compilation.inputs.map((input) => input.path) };
        if (!this.#last.inputs.map(supply).includes(true)) return compilation;
      }
    } finally {
      for (const input of asked) {
        native.withText(input, (text) => native.check(native.call.wavesmith_compiler_remove_file(this.#handle.address, text)));
      }
    }
  }

  #insert(path: string, contents: Uint8Array): void {
    const native = this.#native;
    native.withText(path, (text) =>
      native.withBytes(contents, (address, length) =>
        native.check(native.call.wavesmith_compiler_insert_file(this.#handle.address, text, address, length)),
      ),
    );
  }

  #compileOnce(path: string, source: Uint8Array): Compilation {
    const native = this.#native;
    const { call, out, count } = native;
    const compiler = this.#handle.address;
    const result = native.withText(path, (text) =>
      native.withBytes(source, (address, length) => call.wavesmith_compiler_compile(compiler, text, address, length, out)),
    );
    let asset;
    if (result !== Result.ErrorCompile && native.check(result)) {
      const level = native.u32(out);
      native.check(call.wavesmith_level_to_bytes(level, out));
      asset = native.takeBuffer();
      call.wavesmith_level_free(level);
    }
    native.check(call.wavesmith_compiler_diagnostics(compiler, out, count));
    const diagnostics = native.answers(DiagnosticLayout.Size, (at) => readDiagnostic(native, at));
    native.check(call.wavesmith_compiler_inputs(compiler, out, count));
    const inputs = native.answers(InputLayout.Size, (at) => ({
      path: native.text(native.u32(at + InputLayout.Path)),
      found: native.bool(at + InputLayout.Found),
    }));
    return { asset, diagnostics, inputs };
  }
}

function readDiagnostic(native: Native, at: number): Diagnostic {
  const text = (field: DiagnosticLayout): string => native.text(native.u32(at + field));
  return {
    severity: native.name(severityNames, at + DiagnosticLayout.Severity),
    code: text(DiagnosticLayout.Code),
    message: text(DiagnosticLayout.Message),
    help: text(DiagnosticLayout.Help) || undefined,
    file: text(DiagnosticLayout.File),
    line: native.u32(at + DiagnosticLayout.Line),
    column: native.u32(at + DiagnosticLayout.Column),
    endLine: native.u32(at + DiagnosticLayout.EndLine),
    endColumn: native.u32(at + DiagnosticLayout.EndColumn),
    rendered: text(DiagnosticLayout.Rendered),
    json: text(DiagnosticLayout.Json),
  };
}
