// The files that a user has picked or dropped, with those inside any folder or zip.
import { unzipSync } from "fflate";

import { MAX_FILES } from "./model";

export const MAX_FILE_MIB = 16;

export interface Chosen {
  path: string;
  contents: Blob;
}

export function isOpenable(path: string): boolean {
  return /\.(wave|calls|jsonl|glb|gltf|obj|bin)$/i.test(path);
}

/** Such as `.git`, and the `._level.wave` that macOS puts in a zip. */
function isHidden(path: string): boolean {
  return /(^|\/)\./.test(path);
}

async function fromZip(zip: File): Promise<Chosen[]> {
  let [count, size] = [0, 0];
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
    filter({ name, originalSize }) {
      const isWanted = isOpenable(name) && !isHidden(name.replaceAll("\\", "/"));
      if (isWanted && (++count > MAX_FILES || (size += originalSize) > MAX_FILE_MIB << 20)) {
        throw new Error(`it holds more than ${MAX_FILES} files or ${MAX_FILE_MIB} MiB`);
      }
      return isWanted;
    },
  });
  return Object.entries(files).map(([name, bytes]) => ({
    path: name.replaceAll("\\", "/"),
    contents: new Blob([new Uint8Array(bytes)]),
  }));
}

async function fromFolder(folder: FileSystemDirectoryEntry): Promise<Chosen[]> {
  const [reader, found] = [folder.createReader(), [] as Chosen[]];
  const read = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  // A browser gives a folder's entries a few at a time.
  for (let entries = await read(); entries.length > 0; entries = await read()) {
    for (const entry of entries.filter((it) => !isHidden(it.name))) {
      if (entry.isDirectory) {
        found.push(...(await fromFolder(entry as FileSystemDirectoryEntry)));
      } else if (isOpenable(entry.name)) {
        const contents = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        found.push({ path: entry.fullPath.slice(1), contents });
      }
    }
  }
  return found;
}

/** Leaves out the folders that all the files are in, so that a level's path does not depend on what was zipped. */
function withoutCommonFolder(files: Chosen[]): Chosen[] {
  const folder = /^[^/]*\//.exec(files[0]?.path ?? "")?.[0];
  return folder !== undefined && files.every((it) => it.path.startsWith(folder))
    ? withoutCommonFolder(files.map((it) => ({ ...it, path: it.path.slice(folder.length) })))
    : files;
}

export async function unpack(items: (File | FileSystemDirectoryEntry)[]): Promise<Chosen[]> {
  const filesOf = async (item: File | FileSystemDirectoryEntry): Promise<Chosen[]> => {
    if (item instanceof File && !/\.zip$/i.test(item.name)) {
      return [{ path: item.name, contents: item }];
    }
    try {
      const files = await (item instanceof File ? fromZip(item) : fromFolder(item));
      if (files.length === 0) {
        throw new Error("it has no `.wave` file");
      }
      return files.sort((a, b) => a.path.localeCompare(b.path, "en"));
    } catch (error) {
      throw new Error(`cannot open \`${item.name}\`: ${error instanceof Error ? error.message : String(error)}`);
    }
  };
  return withoutCommonFolder((await Promise.all(items.map(filesOf))).flat());
}
