// "wavesmith/vite": imports `.wave` files, shows their errors, and hands edits to the running game.

import { readFileSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { type EnvironmentModuleNode, type Plugin, type Rolldown, type ViteDevServer, normalizePath } from "vite";

import { Compiler } from "./compiler.js";

export interface Options {
  /** Replaces top-level constants in every level, as `wave build --set` does. */
  readonly constants?: Readonly<Record<string, string | number | boolean>>;
  /**
   * Which runtime the game downloads. "small" plays every level, but has no saves, reload, forecasts or debugging, so an edit
   * reloads the page. The default is "full".
   */
  readonly runtime?: "full" | "small";
}

const RUNTIME_SCRIPT = normalizePath(fileURLToPath(new URL("./runtime.js", import.meta.url)));

/** A level may name any path, and reading a pipe or a device might never end. */
function readFile(path: string): Uint8Array | undefined {
  try {
    return statSync(path).isFile() ? readFileSync(path) : undefined;
  } catch {
    // The compiler says that the file is missing, at the place that names it.
    return undefined;
  }
}

/** No text of the level gets into this code: the asset is in Base64. */
function moduleFor(asset: Uint8Array, canReload: boolean): string {
  const loading = `import { Level, LiveLevel, init } from "wavesmith";

await init();
const asset = atob("${Buffer.from(asset).toString("base64")}");
const level = Level.fromBytes(Uint8Array.from(asset, (byte) => byte.charCodeAt(0)));
const live = import.meta.hot?.data.live ?? new LiveLevel(level);
export default live;
`;
  const reloading = `
if (import.meta.hot) {
  import.meta.hot.data.live = live;
  import.meta.hot.accept((edited) => {
    if (edited && !live.hasListeners) import.meta.hot.invalidate();
  });
  if (live.level !== level) live.update(level);
}
`;
  return canReload ? loading + reloading : loading;
}

export default function wavesmith({ constants = {}, runtime = "full" }: Options = {}): Plugin {
  if (!["full", "small"].includes(runtime)) throw new RangeError(`Wavesmith's \`runtime\` is "full" or "small", not ${JSON.stringify(runtime)}`);
  let root = "";
  let server: ViteDevServer | undefined;
  let loading: Promise<Compiler> | undefined;
  /** For each level, the files that it is made from, and whether it has ever compiled. */
  const levels = new Map<string, { files: string[]; hasLoaded: boolean }>();

  async function loadCompiler(): Promise<Compiler> {
    const compiler = await Compiler.load();
    for (const [name, value] of Object.entries(constants)) compiler.setConstant(name, value);
    return compiler;
  }

  return {
    name: "wavesmith",
    // Pre-bundling would move the package's script away from its .wasm file.
    config: () => ({ optimizeDeps: { exclude: ["wavesmith"] } }),

    configResolved(config): void {
      root = config.root;
    },

    configureServer(started): void {
      server = started;
    },

    resolveId: {
      order: "pre",
      filter: { id: /^\.\/runtime-url\.js$/ },
      handler(_, importer): Promise<Rolldown.ResolvedId | null> | undefined {
        const isSwapped = runtime === "small" && importer?.split("?")[0] === RUNTIME_SCRIPT;
        return isSwapped ? this.resolve("./runtime-small-url.js", importer) : undefined;
      },
    },

    async load(id): Promise<Rolldown.LoadResult> {
      // With a query, such as `?raw`, the id ends otherwise, and Vite itself loads the file.
      if (!id.endsWith(".wave") || id.startsWith("\0")) return undefined;
      const compiler = await (loading ??= loadCompiler());
      const inRoot = (path: string): string => normalizePath(resolve(root, path));
      const source = readFile(id);
      if (!source) return undefined;
      const { asset, diagnostics, inputs } = compiler.compile(normalizePath(relative(root, id)), source, (path) => readFile(inRoot(path)));

      const files = [id, ...inputs.map((input) => inRoot(input.path))];
      levels.set(id, { files, hasLoaded: asset !== undefined || levels.get(id)?.hasLoaded === true });
      if (server) server.watcher.add(files);
      else for (const file of files) this.addWatchFile(file);

      const errors = diagnostics.filter((it) => it.severity === "error");
      const first = errors[0];
      if (!asset) {
        return this.error({
          message: first?.message ?? "the level has errors",
          loc: first && { file: inRoot(first.file), line: first.line, column: first.column },
          // Vite's overlay shows a frame only if its margin is drawn in ASCII.
          frame: errors.map((it) => it.rendered.replace(/^([\d ]+)│/gm, "$1|")).join("\n\n"),
          // The plugin's own stack would tell a designer nothing.
          stack: "",
        });
      }
      for (const warning of diagnostics) this.warn(warning.rendered);
      return { code: moduleFor(asset, runtime === "full"), map: { mappings: "" }, moduleType: "js" };
    },

    hotUpdate({ file, modules }): EnvironmentModuleNode[] | undefined {
      const { moduleGraph, hot } = this.environment;
      const edited = [...levels].filter(([, level]) => level.files.includes(file));
      const affected = edited.flatMap(([id]) => moduleGraph.getModuleById(id) ?? []);
      if (affected.length === 0) return undefined;
      // A page whose level never compiled has no game that could take the edit.
      if (edited.some(([, level]) => !level.hasLoaded)) hot.send({ type: "full-reload" });
      return [...new Set([...modules, ...affected])];
    },
  };
}
