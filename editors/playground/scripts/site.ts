import { readFile } from "node:fs/promises";
import { type Server, createServer } from "node:http";
import { extname, join } from "node:path";
import { buffer } from "node:stream/consumers";

import lzma from "lzma-native";

export const DIST = join(import.meta.dirname, "../dist");

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".txt": "text/plain",
};

/** The WebAssembly of the built site. */
export async function builtModule(): Promise<WebAssembly.Module> {
  const base64 = (await readFile(join(DIST, "engine.js"), "utf8")).split('"')[1] ?? "";
  return WebAssembly.compile(new Uint8Array(await buffer(lzma.createDecompressor().end(Buffer.from(base64, "base64")))));
}

/** Serves the built site to this machine only, as any static host would. */
export async function serve(port: number): Promise<Server> {
  const server = createServer(({ url = "/" }, response) => {
    const name = /^\/([\w.-]*)(\?|$)/.exec(url)?.[1]?.replace(/^$/, "index.html") ?? "";
    readFile(join(DIST, name)).then(
      (bytes) =>
        response
          .writeHead(200, { "content-type": `${TYPES[extname(name)] ?? "text/plain"}; charset=utf-8` })
          .end(bytes),
      () => response.writeHead(404).end("There is no such page."),
    );
  });
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", resolve));
  return server;
}
