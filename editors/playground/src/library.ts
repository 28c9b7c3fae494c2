// What scripts/library.ts gathers from the manual and the examples, when the page is built.
import type { Project } from "./project/model";

export interface Example {
  project: Project;
  summary: string;
}

export interface Lesson extends Example {
  /** In Markdown. */
  text: string;
}

export interface Library {
  lessons: [Lesson, ...Lesson[]];
  recipes: Example[];
  examples: Example[];
  /** docs/language.md and docs/language/, as one page in Markdown. */
  reference: string;
}
