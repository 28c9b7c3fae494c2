// Gathers the gallery, the tutorial and the reference from the repository, so that the playground has no copy of them.
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

import type { Example, Lesson, Library } from "../src/library";
import { type Game, type ProjectFile, contentsOf, isSource } from "../src/project/model";

const REPOSITORY = join(import.meta.dirname, "../../..");

/** The examples that have several files. The others are each `.wave` file in examples/ itself. */
const FOLDERS = [
  {
    name: "campaign",
    level: "levels/2-catacombs.wave",
    summary: "Three levels that share their kinds, rooms, boss and checks.",
    player: "damage 40/s",
    chase: true,
  },
  {
    name: "reef-and-beach",
    level: "reef-and-beach.wave",
    summary: "Volumes, baked from a mesh of the shore.",
    player: "idle",
    chase: false,
  },
];

function read(path: string): string {
  return readFileSync(join(REPOSITORY, path), "utf8").replaceAll("\r\n", "\n");
}

function sections(page: string): { title: string; body: string }[] {
  return page
    .split(/^## /m)
    .slice(1)
    .map((it) => ({ title: it.slice(0, it.indexOf("\n")), body: it.slice(it.indexOf("\n")).trim() }));
}

function firstLevel(body: string): string | undefined {
  return /^```wave\n(.*?)^```/ms.exec(body)?.[1];
}

function firstSentence(text: string): string {
  return /^.*?[.!?](?= |$)/.exec(text.replace(/\s+/g, " ").trim())?.[0] ?? "";
}

function titleOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** The player and the signals of the command that a level suggests. An `instant` player would leave nothing to see. */
function suggestedGame(text: string): Partial<Game> {
  const player = /--player "(.*?)"/.exec(text)?.[1] ?? /--(lifetime \S+)/.exec(text)?.[1];
  const signals = Object.fromEntries(
    [...text.matchAll(/--signal (\w+)=(\S+)/g)].map(([, name = "", value = ""]) => [name, value]),
  );
  return player === undefined ? { signals } : { player, signals };
}

function lessons(): Lesson[] {
  const manual = sections(read("docs/tutorial.md")).map(({ body }) => firstLevel(body));
  return sections(read("editors/playground/lessons.md")).map(({ title, body }) => {
    const [comment = "", json = ""] = /<!-- (.*?) -->/.exec(body) ?? [];
    const { summary, player, manual: step } = JSON.parse(json) as { summary: string; player: string; manual?: number };
    const named = /^```wave (\S+)\n(.*?)^```/gms;
    const own = [...body.matchAll(named)].map(([, path = "", text = ""]) => ({ path, text }));
    const text = manual.slice(0, step ?? 0).findLast((it) => it !== undefined);
    const [level, ...imports] = text === undefined ? own : [{ path: "keep.wave", text }];
    if (!level) {
      throw new Error(`the lesson "${title}" has no level`);
    }
    const project = { ...contentsOf(title, [level, ...imports], { player }), id: `lesson:${title}` };
    return { project, summary, text: body.replace(comment, "").replace(named, "").trim() };
  });
}

function recipes(): Example[] {
  return [...sections(read("docs/genres.md")), ...sections(read("docs/recipes.md"))].flatMap(({ title, body }) => {
    const [text, command] = [firstLevel(body), /^wave run (\S+).*/m.exec(body)];
    if (text === undefined || !command?.[1]) {
      return [];
    }
    const contents = contentsOf(title, [{ path: command[1], text }], suggestedGame(command[0]));
    return { project: { ...contents, id: `example:recipe-${command[1]}` }, summary: firstSentence(body) };
  });
}

function examples(): Example[] {
  const single = readdirSync(join(REPOSITORY, "examples"))
    .filter(isSource)
    .map((path) => {
      const text = read(`examples/${path}`);
      const contents = contentsOf(titleOf(basename(path, ".wave")), [{ path, text }], suggestedGame(text));
      return { project: { ...contents, id: `example:${path}` }, summary: firstSentence(text.replace(/^\/\//gm, "")) };
    });
  const folders = FOLDERS.map(({ name, level, summary, player, chase }) => {
    const folder = `examples/${name}`;
    const file = (path: string): ProjectFile =>
      isSource(path)
        ? { path, text: read(`${folder}/${path}`) }
        : { path, base64: readFileSync(join(REPOSITORY, folder, path), "base64") };
    const paths = readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: "utf8" }).map((it) =>
      it.replaceAll("\\", "/"),
    );
    const files = paths
      .filter((it) => /\.(wave|glb)$/.test(it))
      .sort()
      .map(file);
    return {
      project: { ...contentsOf(titleOf(name), [file(level)], { player }), files, chase, id: `example:${name}` },
      summary,
    };
  });
  return [...single, ...folders].sort((a, b) => a.project.title.localeCompare(b.project.title, "en"));
}

/** The language's pages as one, in the order of the core page's index. The title of each becomes a section. */
function reference(): string {
  const core = read("docs/language.md");
  const topics = [...core.matchAll(/^\| \[.*?\]\((language\/.*?)\)/gm)].map(([, path = ""]) => ({
    path,
    text: read(`docs/${path}`).replace(/^#/gm, "##"),
  }));
  const titles = new Map(topics.map(({ path, text }) => [basename(path), /^## (.*)/.exec(text)?.[1] ?? ""]));
  titles.set("language.md", "the wave language");
  const link = (whole: string, folder: string, page: string, anchor: string | undefined): string => {
    const title = folder === "../" && page !== "language.md" ? undefined : titles.get(page);
    return title === undefined ? whole : `](${anchor ?? `#${title.toLowerCase().replaceAll(" ", "-")}`})`;
  };
  return [core, ...topics.map((it) => it.text)]
    .join("\n")
    .replace(/\]\((\.\.\/|language\/|)([\w-]+\.md)(#[\w-]+)?\)/g, link)
    .replace(/<sup>(.*?)<\/sup>/g, "^$1");
}

export function gatherLibrary(): Library {
  const [first, ...rest] = lessons();
  if (!first) {
    throw new Error("lessons.md has no lessons");
  }
  return { lessons: [first, ...rest], recipes: recipes(), examples: examples(), reference: reference() };
}
