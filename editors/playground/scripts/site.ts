import { readFile } from "node:fs/promises";
import { type Server, createServer } from "node:http";
import { extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../dist");

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".txt": "text/plain",
};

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
