// A link holds a whole project after its `#`, which a browser never sends. Gzip's checksum shows up any damage.
import * as v from "valibot";

import { fromBase64, gunzip, gzip, toBase64 } from "./bytes";
import { Contents } from "./model";

const PREFIX = "#level=";
const MAX_MIB = 8;

class TooLarge extends Error {}

export function isLink(hash: string): boolean {
  return hash.startsWith(PREFIX);
}

export async function toHash({ title, files, open, level, game, chase }: Contents): Promise<string> {
  const json = JSON.stringify({ title, files, open, level, game, chase } satisfies Contents);
  if (new Blob([json]).size > MAX_MIB << 20) {
    throw new Error(`a link cannot hold more than ${MAX_MIB} MiB; download the files instead`);
  }
  return (
    PREFIX +
    toBase64(await gzip(json))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "")
  );
}

export async function fromHash(hash: string): Promise<Contents> {
  let json: string;
  try {
    // Mail wraps long lines, and a sentence may end right after a link.
    const base64 = decodeURIComponent(hash.slice(PREFIX.length)).replace(/\s|[.,;:!?)>\]]+$/g, "");
    const bytes = fromBase64(base64.replaceAll("-", "+").replaceAll("_", "/"));
    json = await readText(gunzip(bytes));
  } catch (error) {
    throw new Error(
      error instanceof TooLarge
        ? `this link holds more than ${MAX_MIB} MiB, which is too much to open`
        : "this link is damaged, perhaps because only a part of it was copied; ask for it again",
    );
  }
  const contents = v.safeParse(v.pipe(v.string(), v.parseJson(), Contents), json);
  if (!contents.success) {
    throw new Error("this link does not hold a level that this playground can read");
  }
  return contents.output;
}

async function readText(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const [reader, chunks] = [stream.getReader(), [] as BlobPart[]];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_MIB << 20) {
      await reader.cancel();
      throw new TooLarge();
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}
