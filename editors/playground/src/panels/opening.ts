// Opening files from the user's computer, by the picker or by dropping them.
import type { Engine } from "../engine/engine";
import { toBase64 } from "../project/bytes";
import { type Chosen, MAX_FILE_MIB, isOpenable, unpack } from "../project/chosen";
import { MAX_FILES, type ProjectFile, contentsOf, isSource, pathProblem, withPlainLineEnds } from "../project/model";
import type { Workspace } from "../project/workspace";
import { byId } from "../ui/dom";
import { run } from "../ui/notices";

type Item = File | FileSystemDirectoryEntry;

export function setUpOpening(workspace: Workspace, engine: Engine): void {
  const picker = byId("file-picker", HTMLInputElement);
  let isAdding = false;
  const pick = (adding: boolean): void => {
    isAdding = adding;
    picker.click();
  };
  byId("open").onclick = () => pick(false);
  byId("upload-file").onclick = () => pick(true);
  picker.onchange = () => {
    run(openFiles([...(picker.files ?? [])], isAdding, workspace, engine));
    picker.value = "";
  };

  // While capturing, or the editor would paste a dropped file into the open one.
  const onFiles = (action: (data: DataTransfer) => void) => (event: DragEvent) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      event.stopPropagation();
      action(event.dataTransfer);
    }
  };
  addEventListener(
    "dragover",
    onFiles(() => undefined),
    { capture: true },
  );
  addEventListener(
    "drop",
    onFiles((data) => run(openFiles(dropped(data), false, workspace, engine))),
    { capture: true },
  );
}

function dropped({ items }: DataTransfer): Item[] {
  return [...items].flatMap<Item>((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
}

async function read({ path: name, contents: file }: Chosen, engine: Engine): Promise<ProjectFile> {
  const path = name.normalize();
  try {
    if (!isOpenable(path) || pathProblem(path) !== undefined) {
      throw new Error("the playground opens `.wave` files, and the meshes and calls that they name");
    }
    if (file.size > MAX_FILE_MIB << 20) {
      throw new Error(`it is larger than ${MAX_FILE_MIB} MiB`);
    }
    const base64 = toBase64(new Uint8Array(await file.arrayBuffer()));
    return /\.(wave|calls|jsonl)$/i.test(path)
      ? { path, text: withPlainLineEnds(await engine.ask("decode", base64)) }
      : { path, base64 };
  } catch (error) {
    throw new Error(`cannot open \`${path}\`: ${error instanceof Error ? error.message : String(error)}`);
  }
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Levels make a new project. Other files, and any that the user asked to add, join the open one. */
async function openFiles(items: Item[], isAdding: boolean, workspace: Workspace, engine: Engine): Promise<void> {
  const files = await Promise.all((await unpack(items)).map((file) => read(file, engine)));
  const sources = files.filter((it) => isSource(it.path));
  const isImported = ({ path }: ProjectFile): boolean =>
    sources.some((it) => "text" in it && it.text.includes(`${nameOf(path)}"`));
  const level = isAdding ? undefined : (sources.find((it) => !isImported(it)) ?? sources[0]);
  const all = level ? files : [...workspace.project.files, ...files];
  const twice = all.find((file, index) => all.findIndex((it) => it.path === file.path) < index);
  if (twice) {
    throw new Error(`there is already a file called \`${twice.path}\`; rename or delete that one first`);
  } else if (all.length > MAX_FILES) {
    throw new Error(`a project has at most ${MAX_FILES} files`);
  } else if (level) {
    const title = ((items.length === 1 ? items[0]?.name : undefined) ?? nameOf(level.path)).replace(/\.(wave|zip)$/i, "");
    workspace.create(contentsOf(title, [level, ...files.filter((it) => it !== level)]));
  } else if (files.length > 0) {
    workspace.update({ files: all });
  }
}
