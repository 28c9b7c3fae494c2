// The tutorial's text, beside the level that it is about. Each step keeps the user's edits to its own files.
import type { Engine } from "../engine/engine";
import type { Lesson } from "../library";
import { ownId } from "../project/model";
import * as storage from "../project/storage";
import type { Workspace } from "../project/workspace";
import { byId, fill, setText } from "../ui/dom";
import { markdown } from "../ui/markdown";
import { notify } from "../ui/notices";

interface Page {
  engine: Engine;
  workspace: Workspace;
  follow: (href: string) => (() => void) | undefined;
  openGallery: () => void;
}

export function setUpLessons(lessons: [Lesson, ...Lesson[]], { engine, workspace, follow, openGallery }: Page): void {
  const [panel, title, body] = [byId("lesson"), byId("lesson-title"), byId("lesson-text")];
  const [back, next, reset] = [byId("lesson-back", HTMLButtonElement), byId("lesson-next"), byId("lesson-reset")];
  let index = Math.max(
    0,
    lessons.findIndex((it) => it.project.id === storage.setting("lesson")),
  );

  const go = (to: number): void => {
    const lesson = lessons[to];
    if (lesson) {
      workspace.open(lesson.project);
      title.focus();
    } else {
      openGallery();
    }
  };
  byId("tutorial").onclick = () => go(index);
  back.onclick = () => go(index - 1);
  next.onclick = () => go(index + 1);
  reset.onclick = () => {
    const edited = workspace.project;
    workspace.keep({ ...edited, id: ownId() });
    workspace.forget(edited.id);
    go(index);
    notify("This step starts afresh. Your version is in the gallery.");
  };

  workspace.subscribe((now, before) => {
    reset.hidden = !workspace.isEdited;
    if (before) {
      return;
    }
    const lesson = lessons.find((it) => it.project.id === now.id);
    panel.hidden = !lesson;
    if (lesson) {
      index = lessons.indexOf(lesson);
      storage.setSetting("lesson", now.id);
      setText(byId("lesson-number"), `Step ${index + 1} of ${lessons.length}`);
      setText(title, lesson.project.title);
      setText(next, index + 1 < lessons.length ? "Next" : "Gallery");
      back.disabled = index === 0;
      fill(body, markdown(lesson.text, { engine, follow }));
      Object.assign(byId("lesson-fold"), { open: true, scrollTop: 0 });
    }
  });
}
