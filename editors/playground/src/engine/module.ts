import { XzReadableStream } from "xz-decompress";

import { fromBase64 } from "../project/bytes";

declare global {
  /**
   * Set by engine.js, since a page that is opened from disk can load only scripts. It is the WebAssembly in base64, after
   * xz, which leaves it a quarter smaller than gzip does.
   */
  var wavesmithModule: string;
}

export async function loadModule(): Promise<WebAssembly.Module> {
  await new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "engine.js", onload: resolve });
    script.onerror = () => reject(new Error("engine.js could not be loaded"));
    document.head.append(script);
  });
  const headers = { "content-type": "application/wasm" };
  const bytes = new XzReadableStream(new Blob([fromBase64(wavesmithModule)]).stream());
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}
