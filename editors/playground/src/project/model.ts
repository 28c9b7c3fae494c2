// A project is some files and the stand-in game that plays them. Storage and links are checked against these schemas.
import * as v from "valibot";

export const MAX_FILES = 200;
export const MAX_SEED = 2 ** 32 - 1;

export function isSource(path: string): boolean {
  return /\.wave$/i.test(path);
}

/** Says what is wrong with a file's path, if anything. It must be spelt as the compiler will spell it. */
export function pathProblem(path: string): string | undefined {
  if (path.length > 200 || /[\\:\p{Cc}\p{Cs}]/u.test(path) || path.split("/").some((part) => /^\.{0,2}$/.test(part))) {
    return "write a name such as `bestiary.wave` or `shared/rooms.wave`";
  }
  return undefined;
}

/** The editor counts a line end as one character, so the compiler must be given the same text. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

const Path = v.pipe(
  v.string(),
  v.check((path) => pathProblem(path) === undefined),
);

const File = v.union([
  v.object({ path: Path, text: v.pipe(v.string(), v.transform(withPlainLineEnds)) }),
  v.object({
    path: v.pipe(
      Path,
      v.check((path) => !isSource(path)),
    ),
    base64: v.pipe(
      v.string(),
      v.check((text) => !/[^A-Za-z0-9+/=]/.test(text)),
    ),
  }),
]);

const Game = v.object({
  seed: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_SEED)),
  player: v.string(),
  /** Starting values, as `--signal` takes them. */
  signals: v.record(v.string(), v.string()),
});

/** All that a link carries. */
export const Contents = v.pipe(
  v.object({
    title: v.pipe(
      v.string(),
      v.transform((title) => title.slice(0, 200)),
    ),
    files: v.pipe(v.array(File), v.maxLength(MAX_FILES)),
    /** The file in the editor. */
    open: v.string(),
    /** The file that plays. */
    level: v.string(),
    game: Game,
    /** Whether the arena shows enemies walking to the player. */
    chase: v.boolean(),
  }),
  v.check(({ files, open, level }) => {
    const texts = files.filter((file) => "text" in file).map((file) => file.path);
    return (
      new Set(files.map((file) => file.path)).size === files.length && texts.includes(open) && texts.includes(level)
    );
  }),
);

export type Contents = v.InferOutput<typeof Contents>;
export type ProjectFile = v.InferOutput<typeof File>;
export type Game = v.InferOutput<typeof Game>;

export interface Project extends Contents {
  /** `example:NAME` until it is edited, `lesson:NAME`, or `own:` and a random text. */
  id: string;
}

export function ownId(): string {
  return `own:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
}

export function textOf({ files }: Contents, path: string): string | undefined {
  const file = files.find((it) => it.path === path);
  return file && "text" in file ? file.text : undefined;
}

/** A project whose first file is the level. */
export function contentsOf(title: string, files: [ProjectFile, ...ProjectFile[]], game: Partial<Game> = {}): Contents {
  const { path } = files[0];
  return {
    title,
    files,
    open: path,
    level: path,
    game: { seed: 0, player: "lifetime 6s", signals: {}, ...game },
    chase: true,
  };
}
