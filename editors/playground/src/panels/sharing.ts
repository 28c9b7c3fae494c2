// The Share dialog, and opening a link.
import { fromHash, isLink, toHash } from "../project/link";
import type { Workspace } from "../project/workspace";
import { openDialog } from "../ui/dialogs";
import { button, byId, el, prose } from "../ui/dom";
import { notify, report, run } from "../ui/notices";

/** Chat and mail programs cut longer links. */
const LONG_LINK = 4000;

export function setUpLinks(workspace: Workspace): void {
  byId("share").onclick = () => run(share(workspace));
  addEventListener("hashchange", () => void openLink(workspace));
}

async function share(workspace: Workspace): Promise<void> {
  const link = new URL(await toHash(workspace.project), location.href).href;
  const input = el("input", { value: link, readOnly: true, ariaLabel: "Link", onfocus: () => input.select() });
  const status = el("p", { role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      status.textContent = "Copied.";
    } catch {
      input.focus();
      status.textContent = "The browser would not copy it. It is selected, so copy it by hand.";
    }
  };
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
  const notes = [
    "The link holds your files as they are now, with the player, the seed and the signals. Nothing is uploaded.",
    isLocal &&
      "This playground is on your own computer. Others can open the link by putting the part from `#` after the address of theirs.",
    link.length > LONG_LINK &&
      `It has ${link.length.toLocaleString("en")} characters, and some programs cut long links.`,
  ];
  openDialog(
    "Share",
    "small",
    el(
      "div",
      { className: "row" },
      input,
      button("Copy", () => void copy(), { className: "primary", autofocus: true }),
    ),
    status,
    ...notes.map((note) => note && el("p", { className: "faint" }, ...prose(note))),
  );
}

/** Opens the link in the address, if there is one, as a new project. */
export async function openLink(workspace: Workspace): Promise<void> {
  const { hash } = location;
  if (!isLink(hash)) {
    return;
  }
  // Or a reload would bring the link back, in place of the edits made since.
  history.replaceState(null, "", location.href.slice(0, -hash.length));
  try {
    const hadWork = workspace.isEdited;
    workspace.create(await fromHash(hash));
    if (hadWork) {
      notify("Opened the link. What you were working on is in the gallery.");
    }
  } catch (error) {
    report(error);
  }
}
