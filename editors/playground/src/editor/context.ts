import type { Engine } from "../engine/engine";
import type { Edit, Place } from "../engine/protocol";
import type { Workspace } from "../project/workspace";

/** What the editor's extensions may use. The engine always has the text that is in the editor. */
export interface EditorContext {
  readonly engine: Engine;
  readonly workspace: Workspace;
  /** Opens a file, and selects a range of it. */
  reveal(place: Place): void;
  /** Makes edits in any of the files. */
  apply(edits: Edit[]): void;
}

/** Gives the answer to a request, or `undefined` if the text has changed or another file has been opened meanwhile. */
export async function ifCurrent<T>({ workspace }: EditorContext, answer: Promise<T>): Promise<T | undefined> {
  const { files, open } = workspace.project;
  const value = await answer;
  return workspace.project.files === files && workspace.project.open === open ? value : undefined;
}
