// Keeps projects in the browser, each under a key of its own, so that two tabs never overwrite each other's.
import * as v from "valibot";

import { Contents, type Project } from "./model";

const PROJECT = "wavesmith.project.";
const SETTING = "wavesmith.setting.";

const Stored = v.pipe(v.string(), v.parseJson(), v.object({ time: v.number(), contents: Contents }));

type Setting = "project" | "lesson" | "theme";

export interface Saved extends Project {
  time: number;
}

/** A browser may forbid storage, or have none left. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Returns whether it was stored. */
export function save({ id, ...contents }: Project): boolean {
  const write = (): boolean => {
    localStorage.setItem(PROJECT + id, JSON.stringify({ time: Date.now(), contents }));
    return true;
  };
  return attempt(write) ?? false;
}

export function load(id: string): Saved | undefined {
  const stored = v.safeParse(
    Stored,
    attempt(() => localStorage.getItem(PROJECT + id)),
  );
  return stored.success ? { id, time: stored.output.time, ...stored.output.contents } : undefined;
}

export function remove(id: string): void {
  attempt(() => localStorage.removeItem(PROJECT + id));
}

/** The latest first. */
export function all(): Saved[] {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PROJECT));
  return keys.flatMap((key) => load(key.slice(PROJECT.length)) ?? []).sort((a, b) => b.time - a.time);
}

/** Calls `listener` with each project that another tab saves. */
export function watch(listener: (project: Project) => void): void {
  addEventListener("storage", ({ key }) => {
    const project = key?.startsWith(PROJECT) ? load(key.slice(PROJECT.length)) : undefined;
    if (project) {
      listener(project);
    }
  });
}

/** This tab's own choice, or else the last of any tab. */
export function setting(name: Setting): string | undefined {
  return attempt(() => sessionStorage.getItem(SETTING + name) ?? localStorage.getItem(SETTING + name)) ?? undefined;
}

export function setSetting(name: Setting, value: string): void {
  attempt(() => sessionStorage.setItem(SETTING + name, value));
  attempt(() => localStorage.setItem(SETTING + name, value));
}
