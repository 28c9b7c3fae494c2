// The row of files above the editor, and adding, renaming and deleting them.
import { MAX_FILES, type Project, type ProjectFile, isSource, pathProblem } from "../project/model";
import type { Workspace } from "../project/workspace";
import { askForText } from "../ui/dialogs";
import { button, byId, el, fill } from "../ui/dom";
import { notify } from "../ui/notices";

export function setUpFiles(workspace: Workspace, focusEditor: () => void): void {
  const list = byId("files");
  let shown = "";
  workspace.subscribe(({ files, open, level }) => {
    const key = JSON.stringify([files.map((it) => it.path), open, level]);
    if (key === shown) {
      return;
    }
    shown = key;
    const hadFocus = list.contains(document.activeElement);
    fill(list, ...files.map((file) => tab(file, workspace)));
    const current = list.querySelector<HTMLElement>("[aria-current=true]");
    if (current) {
      list.scrollTop = Math.max(
        Math.min(list.scrollTop, current.offsetTop),
        current.offsetTop + current.offsetHeight - list.clientHeight,
      );
    }
    if (hadFocus) {
      current?.focus();
    }
  });

  byId("add-file").onclick = () =>
    askForText({
      title: "Add a file",
      label: "Name",
      value: "bestiary.wave",
      verb: "Add",
      accept(name) {
        const path = freePath(name, workspace.project);
        if (workspace.project.files.length >= MAX_FILES) {
          throw new Error(`a project has at most ${MAX_FILES} files`);
        }
        return () => {
          workspace.update({ files: [...workspace.project.files, { path, text: "" }], open: path });
          focusEditor();
        };
      },
    });
  byId("rename-file").onclick = () => rename(workspace);
  byId("delete-file").onclick = () => remove(workspace.project.open, workspace);
}

function tab(file: ProjectFile, workspace: Workspace): HTMLElement {
  const { path } = file;
  const { open, level, files } = workspace.project;
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const label = el("span", {}, el("span", { className: "faint" }, folder), path.slice(folder.length));
  const isMarked = path === level && files.length > 1;
  const select = (): void => {
    if ("text" in file) {
      workspace.update({ open: path });
    } else {
      notify(`\`${path}\` is a mesh for volumes, and cannot be edited here.`, [
        "Delete it",
        () => remove(path, workspace),
      ]);
    }
  };
  return button(label, select, {
    ariaCurrent: String(path === open),
    className: isMarked ? "playing" : "",
    title: isMarked ? "This level is playing" : "",
  });
}

function freePath(name: string, { files }: Project): string {
  const path = /\.(wave|calls|jsonl)$/i.test(name) ? name : `${name}.wave`;
  const isTaken = files.some((it) => it.path.toLowerCase() === path.toLowerCase());
  const problem = pathProblem(path) ?? (isTaken ? `there is already a file called \`${path}\`` : undefined);
  if (problem !== undefined) {
    throw new Error(problem);
  }
  return path;
}

function rename(workspace: Workspace): void {
  const old = workspace.project.open;
  askForText({
    title: "Rename this file",
    label: "Name",
    value: old,
    verb: "Rename",
    accept(name) {
      const { files, level } = workspace.project;
      const path = freePath(name, { ...workspace.project, files: files.filter((it) => it.path !== old) });
      if (isSource(old) && !isSource(path)) {
        throw new Error("its name must end in `.wave`");
      }
      return () =>
        workspace.update({
          files: files.map((it) => (it.path === old ? { ...it, path } : it)),
          open: path,
          level: level === old ? path : level,
        });
    },
  });
}

function remove(path: string, workspace: Workspace): void {
  const { files, open, level } = workspace.project;
  const [removed, rest] = [files.filter((it) => it.path === path), files.filter((it) => it.path !== path)];
  const other = rest.find((it) => it.path === level) ?? rest.find((it) => isSource(it.path));
  if (!other) {
    notify("A project needs at least one `.wave` file.");
    return;
  }
  workspace.update({ files: rest, open: open === path ? other.path : open, level: other.path });
  const owner = workspace.project;
  const undo = (): void => {
    workspace.open(owner);
    const { files: present } = workspace.project;
    const restored = present.some((it) => it.path === path)
      ? removed.map((it) => ({ ...it, path: `restored/${path}` }))
      : removed;
    workspace.update({ files: [...present, ...restored] });
  };
  notify(`Deleted \`${path}\`.`, ["Undo", undo]);
}
