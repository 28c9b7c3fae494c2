// The gallery: the user's own projects, the tutorial's steps, the recipes and the examples.
import type { Example, Library } from "../library";
import { type Project, contentsOf } from "../project/model";
import type { Workspace } from "../project/workspace";
import { openDialog } from "../ui/dialogs";
import { type Child, button, counted, el, fill, prose } from "../ui/dom";

export function openGallery(library: Library, workspace: Workspace): void {
  const card = (title: string, note: string, action: () => void, ...others: Child[]): HTMLElement => {
    const choose = (): void => {
      dialog.close();
      action();
    };
    const label = el("span", {}, el("strong", {}, title), el("span", { className: "faint" }, ...prose(note)));
    return el("li", {}, button(label, choose, { className: "card" }), ...others);
  };
  const section = (title: string, list: HTMLElement): HTMLElement => el("section", {}, el("h3", {}, title), list);
  const examples = (all: Example[], isNumbered = false): HTMLElement =>
    el(
      "ul",
      {},
      ...all.map(({ project, summary }, index) =>
        card(`${isNumbered ? `${index + 1}. ` : ""}${project.title}`, summary, () => workspace.open(project)),
      ),
    );

  const own = (project: Project & { time?: number }): HTMLElement => {
    const time =
      project.time === undefined
        ? "not saved"
        : new Date(project.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const isOpen = project.id === workspace.project.id;
    const remove = (): void => {
      workspace.forget(project.id);
      const undo = (): void => {
        workspace.keep(project);
        const restored = own(project);
        gone.replaceWith(restored);
        restored.querySelector("button")?.focus();
      };
      const gone = el(
        "li",
        { className: "deleted" },
        el("span", {}, `Deleted ${project.title}.`),
        button("Undo", undo),
      );
      item.replaceWith(gone);
      gone.querySelector("button")?.focus();
    };
    const bin =
      !isOpen &&
      button("", remove, { className: "icon delete quiet", ariaLabel: `Delete ${project.title}`, title: "Delete" });
    const item = card(
      project.title,
      `${isOpen ? "Open now" : time} · ${counted(project.files.length, "file")}`,
      () => workspace.open(project),
      bin,
    );
    return item;
  };

  const mine = el("ul");
  const blank = contentsOf("Untitled", [{ path: "level.wave", text: "" }]);
  fill(
    mine,
    card("+ New level", "Start from an empty file.", () => workspace.create(blank)),
    ...workspace
      .saved()
      .filter(({ id }) => !library.lessons.some((it) => it.project.id === id))
      .map(own),
  );
  const dialog = openDialog(
    "Gallery",
    "gallery",
    section("Your levels", mine),
    section("Tutorial", examples(library.lessons, true)),
    section("Recipes", examples(library.recipes)),
    section("Examples", examples(library.examples)),
  );
}
