// Puts the page together. Whatever may take long has a worker of its own, so that it holds up nothing else.
import { setUpGameControls } from "./arena/game-controls";
import { setUpInput } from "./arena/input";
import { Playback } from "./arena/playback";
import { setUpSignals } from "./arena/signals";
import { setUpStatus } from "./arena/status";
import { setUpTransport } from "./arena/transport";
import { ArenaView } from "./arena/view";
import { setUpWhy } from "./arena/why";
import { analyseEdits } from "./editor/analysis";
import { Editor } from "./editor/editor";
import { Engine } from "./engine/engine";
import { loadModule } from "./engine/module";
import type { Replay } from "./engine/protocol";
import type { Library } from "./library";
import { balance } from "./panels/balance";
import { setUpDownloads } from "./panels/downloads";
import { expectations } from "./panels/expectations";
import { setUpFiles } from "./panels/files";
import { openGallery } from "./panels/gallery";
import { setUpHeader } from "./panels/header";
import { setUpLessons } from "./panels/lesson";
import { keepMeasured } from "./panels/measured";
import { setUpOpening } from "./panels/opening";
import { Problems } from "./panels/problems";
import { Reference } from "./panels/reference";
import { openLink, setUpLinks } from "./panels/sharing";
import type { Project } from "./project/model";
import * as storage from "./project/storage";
import { Workspace } from "./project/workspace";
import { byId, sentence, setText } from "./ui/dom";
import { Tabs } from "./ui/tabs";
import { setUpTheme } from "./ui/theme";

declare const LIBRARY: Library;

function lastProject(): Project {
  const id = storage.setting("project") ?? "";
  const all = [...LIBRARY.lessons, ...LIBRARY.recipes, ...LIBRARY.examples];
  return storage.load(id) ?? (all.find((it) => it.project.id === id) ?? LIBRARY.lessons[0]).project;
}

function setUpArena(engine: Engine, editor: Editor): Playback {
  const { workspace } = editor;
  const playback = new Playback(engine, workspace);
  setUpInput(new ArenaView(playback, workspace), playback);
  setUpStatus(playback);
  setUpTransport(playback);
  setUpGameControls(workspace, playback);
  setUpSignals(playback);
  setUpWhy(playback, (place) => editor.reveal(place));
  new Tabs("moment-tabs");
  playback.subscribe((change) => {
    if (change === "played" && playback.run && playback.refusal === undefined) {
      editor.flash(playback.run.frame.spawning);
    }
  });
  return playback;
}

async function start(): Promise<void> {
  setUpTheme();
  const workspace = new Workspace(lastProject());
  const [module] = await Promise.all([loadModule(), openLink(workspace)]);
  const newEngine = (): Engine => new Engine(module, () => workspace.project.files);

  const engine = newEngine();
  const editor = new Editor(engine, workspace);
  const problems = new Problems(editor);
  analyseEdits(editor, (all) => problems.show(all));
  const playback = setUpArena(newEngine(), editor);

  const tabs = new Tabs("view-tabs");
  tabs.subscribe(() => (byId("game").hidden = tabs.selected !== "play" && tabs.selected !== "balance"));
  workspace.subscribe((_, before) => {
    if (!before) {
      tabs.select("play");
    }
  });
  const watch = ({ game, seconds }: Replay): void => {
    workspace.update({ game });
    playback.start(seconds);
    playback.setPlaying(true);
    tabs.show("play");
  };
  const [simulator, tester] = [newEngine(), newEngine()];
  keepMeasured(balance(simulator, editor), simulator, workspace, tabs);
  keepMeasured(expectations(tester, editor, watch), tester, workspace, tabs);
  const reference = new Reference(LIBRARY.reference, engine, workspace, tabs);

  /** A lesson links to a tab as `#balance`, and to the reference as `language.md#segments` or `language/rules.md#rules`. */
  const follow = (href: string): (() => void) | undefined => {
    const [page = "", anchor = ""] = href.split("#");
    return page.startsWith("language")
      ? () => reference.show(anchor)
      : tabs.has(anchor)
        ? () => tabs.show(anchor)
        : undefined;
  };
  const showGallery = (): void => openGallery(LIBRARY, workspace);
  byId("gallery").onclick = showGallery;
  setUpLessons(LIBRARY.lessons, { engine, workspace, follow, openGallery: showGallery });
  setUpHeader(workspace);
  setUpFiles(workspace, () => editor.view.focus());
  setUpOpening(workspace, engine);
  setUpDownloads(workspace, newEngine());
  setUpLinks(workspace);
  byId("loading").remove();
  byId("app").hidden = false;
}

start().catch((error: unknown) => {
  setText(
    byId("loading"),
    `The playground could not start. ${sentence(error)} It needs a recent browser, with WebAssembly.`,
  );
});
