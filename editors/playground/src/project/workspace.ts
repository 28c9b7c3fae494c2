import { type Contents, type Project, type ProjectFile, ownId } from "./model";
import * as storage from "./storage";

/** `before` is missing when another project has been opened. */
type Listener = (now: Project, before: Project | undefined) => void;

/** The project that is open. Every edit is stored at once, so opening another one loses nothing. */
export class Workspace {
  private readonly listeners: Listener[] = [];
  /** Work that the browser would not store, by id. It lasts as long as the page. */
  readonly unstored = new Map<string, Project>();
  /** An example or a lesson is stored only once it has been edited. */
  private isKept = false;

  constructor(public project: Project) {
    this.open(project);
    storage.watch(({ id, files, title, open, level }) => {
      if (id === this.project.id && !this.unstored.has(id) && !sameFiles(files, this.project.files)) {
        const has = (path: string): boolean => files.some((file) => file.path === path);
        const own = this.project;
        this.isKept = true;
        this.announce(
          { ...own, files, title, open: has(own.open) ? own.open : open, level: has(own.level) ? own.level : level },
          own,
        );
      }
    });
  }

  /** Calls the listener now, and after each change. */
  subscribe(listener: Listener): void {
    this.listeners.push(listener);
    listener(this.project, undefined);
  }

  /** Opens the user's own version of a project, if there is one. */
  open(project: Project): void {
    const own = this.unstored.get(project.id) ?? storage.load(project.id);
    this.isKept = own !== undefined;
    storage.setSetting("project", project.id);
    this.announce(own ?? project, undefined);
  }

  /** Opens files as a project of the user's. If one of those has the same files, it takes that one's place. */
  create(contents: Contents): void {
    const same = this.saved().find(
      (it) => it.id.startsWith("own:") && it.title === contents.title && sameFiles(it.files, contents.files),
    );
    const project = { ...contents, id: same?.id ?? ownId() };
    this.keep(project);
    this.open(project);
  }

  update(changes: Partial<Contents>): void {
    const project = { ...this.project, ...changes };
    this.isKept ||= "files" in changes || "title" in changes;
    if (this.isKept) {
      if (project.id.startsWith("example:")) {
        project.id = ownId();
        storage.setSetting("project", project.id);
      }
      this.keep(project);
    }
    this.announce(project, this.project);
  }

  write(texts: ReadonlyMap<string, string>): void {
    const written = (file: ProjectFile): ProjectFile => {
      const text = texts.get(file.path);
      return text === undefined ? file : { path: file.path, text };
    };
    this.update({ files: this.project.files.map(written) });
  }

  get isEdited(): boolean {
    return this.isKept;
  }

  saved(): (Project & { time?: number })[] {
    return [...this.unstored.values(), ...storage.all().filter((it) => !this.unstored.has(it.id))];
  }

  keep(project: Project): void {
    if (storage.save(project)) {
      this.unstored.delete(project.id);
    } else {
      this.unstored.set(project.id, project);
    }
  }

  forget(id: string): void {
    storage.remove(id);
    this.unstored.delete(id);
  }

  private announce(project: Project, before: Project | undefined): void {
    this.project = project;
    for (const listener of this.listeners) {
      listener(project, before);
    }
  }
}

function sameFiles(a: readonly ProjectFile[], b: readonly ProjectFile[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
