// A worker gets the compiled module, and then requests, which it answers in order.
import { instantiate } from "./instance";
import type { Reply } from "./protocol";

let ask: ((request: unknown) => Reply) | undefined;

addEventListener("message", ({ data }: MessageEvent<unknown>) => {
  try {
    if (ask) {
      postMessage(ask(data));
    } else {
      ask = instantiate(data as WebAssembly.Module);
    }
  } catch (error) {
    postMessage({ crash: String(error) } satisfies Reply);
  }
});
