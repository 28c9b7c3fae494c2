// "wavesmith/vite": imports `.wave` files, shows their errors, and hands edits to the running game.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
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

const PACKAGE_SCRIPTS = realpathSync(fileURLToPath(new URL(".", import.meta.url)));

/** The package may be installed as a link, and a server adds a query to an id. */
function isInPackage(id: string): boolean {
  const folder = dirname(id.replace(/\?.*/, ""));
  return existsSync(folder) && realpathSync(folder) === PACKAGE_SCRIPTS;
}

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
  return `import { Level, LiveLevel, init } from "wavesmith";

await init();
const asset = atob("${Buffer.from(asset).toString("base64")}");
const level = Level.fromBytes(Uint8Array.from(asset, (byte) => byte.charCodeAt(0)));
const live = import.meta.hot?.data.live ?? new LiveLevel(level);
export default live;

if (import.meta.hot) {
  const canReload = ${String(canReload)};
  import.meta.hot.data.live = live;
  import.meta.hot.accept((edited) => {
    if (edited && !(canReload && live.hasListeners)) import.meta.hot.invalidate();
  });
  if (canReload && live.level !== level) live.update(level);
}
`;
}

export default function wavesmith({ constants = {}, runtime = "full" }: Options = {}): Plugin {
  if (!["full", "small"].includes(runtime)) throw new RangeError(`Wavesmith's \`runtime\` is "full" or "small", not ${JSON.stringify(runtime)}`);
  let root = "";
  let canAwait = true;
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
    config: () => ({
      // Pre-bundling would move the package's script away from its .wasm file.
      optimizeDeps: { exclude: ["wavesmith"] },
      // A build bundles each worker with plugins of its own.
      worker: { plugins: () => [wavesmith({ constants, runtime })] },
    }),

    configResolved(config): void {
      root = config.root;
      canAwait = !config.isWorker || config.worker.format === "es";
      // A linked package lies outside the folders that the server gives out.
      config.server.fs.allow.push(normalizePath(PACKAGE_SCRIPTS));
    },

    configureServer(started): void {
      server = started;
    },

    resolveId: {
      order: "pre",
      filter: { id: /^\.\/runtime-url\.js$/ },
      handler(_, importer): Promise<Rolldown.ResolvedId | null> | undefined {
        const isSwapped = runtime === "small" && importer !== undefined && isInPackage(importer);
        return isSwapped ? this.resolve("./runtime-small-url.js", importer) : undefined;
      },
    },

    async load(id): Promise<Rolldown.LoadResult> {
      // With a query, such as `?raw`, the id ends otherwise, and Vite itself loads the file.
      if (!id.endsWith(".wave") || id.startsWith("\0")) return undefined;
      if (!canAwait) return this.error('a worker that imports a .wave file needs `worker: { format: "es" }` in the Vite config');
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
