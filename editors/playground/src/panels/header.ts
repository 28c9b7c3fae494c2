// The project's title, whether it is saved, and the list of keys.
import type { Workspace } from "../project/workspace";
import { openDialog } from "../ui/dialogs";
import { byId, el, setText } from "../ui/dom";
import { report } from "../ui/notices";

const MOD = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

const KEYS: Record<string, [keys: string, meaning: string][]> = {
  "In the editor": [
    ["Ctrl Space", "List what can be written here"],
    [`${MOD} I`, "Show what this does, with its chart"],
    [`${MOD} .`, "Fix the problem on this line"],
    ["F8", "Go to the next problem"],
    [`${MOD} S`, "Tidy the layout; saving is automatic"],
    [`${MOD} B`, "Go to where this name is declared"],
    ["F2", "Rename it in every file"],
    [`${MOD} /`, "Turn lines into comments, or back"],
    [`${MOD} F`, "Find and replace"],
    ["Tab", "Leave the editor"],
  ],
  "In the arena": [
    ["Space", "Play or pause"],
    ["← ↑ → ↓", "Move the player, who is the focus"],
    ["N", "Pick the next enemy, and show what it is"],
    ["Enter", "Kill that enemy, or else the nearest"],
  ],
  "On the scrubber": [
    ["← →", "A second back or on; with Shift, a tick"],
    ["PgDn PgUp", "Ten seconds back or on"],
  ],
};

export function setUpHeader(workspace: Workspace): void {
  const [title, saved] = [byId("title", HTMLInputElement), byId("saved")];
  title.onchange = () => workspace.update({ title: title.value.trim() || "Untitled" });

  workspace.subscribe((now, before) => {
    if (now.title !== before?.title) {
      title.value = now.title;
      document.title = `${now.title} · Wavesmith playground`;
    }
    const isUnstored = workspace.unstored.has(now.id);
    if (isUnstored && saved.className !== "error") {
      report(
        "this browser would not save your work: its storage is full or turned off. Download your files before you leave",
      );
    }
    setText(saved, isUnstored ? "Not saved" : workspace.isEdited ? "Saved in this browser" : "");
    saved.className = isUnstored ? "error" : "faint";
  });
  addEventListener("beforeunload", (event) => {
    if (workspace.unstored.size > 0) {
      event.preventDefault();
    }
  });

  byId("keys").onclick = () => {
    const row = ([keys, meaning]: [string, string]): HTMLElement[] => [
      el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
      el("dd", {}, meaning),
    ];
    openDialog(
      "Keys",
      "small keys",
      ...Object.entries(KEYS).flatMap(([where, rows]) => [el("h3", {}, where), el("dl", {}, ...rows.flatMap(row))]),
    );
  };
}
