// The pointer and the keyboard in the arena: killing, moving the focus, and asking what a member is.
import type { Point } from "../engine/protocol";
import { byId, el, fill } from "../ui/dom";
import { coalesced } from "../ui/scheduling";
import { distance } from "./camera";
import type { Sprite } from "./motion";
import type { Playback } from "./playback";
import type { ArenaView } from "./view";

const STEP_PIXELS = 16;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function setUpInput(view: ArenaView, playback: Playback): void {
  const { canvas } = view.surface;
  const card = byId("member");

  const nearest = (at: Point): Sprite | undefined =>
    view.sprites.reduce<Sprite | undefined>(
      (best, it) => (best && distance(best.at, at) <= distance(it.at, at) ? best : it),
      undefined,
    );
  const under = ({ offsetX, offsetY, pointerType }: PointerEvent): Sprite | undefined => {
    const sprite = nearest([offsetX, offsetY]);
    return sprite && distance(sprite.at, [offsetX, offsetY]) < sprite.radius + (pointerType === "touch" ? 16 : 7)
      ? sprite
      : undefined;
  };
  const moveFocus = ([x, y]: Point): void => {
    const { width, height } = view.surface;
    if (playback.run) {
      playback.setFocus(view.camera.toLevel([Math.max(0, Math.min(width, x)), Math.max(0, Math.min(height, y))]));
    }
  };

  const describe = coalesced(async (sprite: Sprite) => {
    const found = await playback.request(playback.engine.ask("arena.inspect", { member: sprite.member.id }));
    if (found && view.pointedAt === sprite.key) {
      const title = found.stage === null ? found.kind : `${found.kind}, stage ${found.stage}`;
      fill(
        card,
        el("strong", {}, title),
        ...found.properties.slice(0, 8).map((it) => el("code", {}, it)),
        found.source !== null && el("span", { className: "faint" }, found.source),
      );
      card.hidden = false;
    }
  });
  const pointAt = (sprite: Sprite | undefined): void => {
    if (sprite?.key !== view.pointedAt) {
      [view.pointedAt, card.hidden] = [sprite?.key, true];
      canvas.classList.toggle("aiming", sprite !== undefined);
      view.wake();
      if (sprite) {
        describe(sprite);
      }
    }
  };
  playback.subscribe(() => {
    if (!view.sprites.some((it) => it.key === view.pointedAt)) {
      pointAt(undefined);
    }
  });

  canvas.onpointerdown = (event) => {
    const sprite = under(event);
    if (event.button !== 0) {
      return;
    } else if (sprite) {
      playback.kill(sprite.member.id);
    } else if (event.pointerType !== "touch") {
      view.isDragging = true;
      canvas.setPointerCapture(event.pointerId);
      moveFocus([event.offsetX, event.offsetY]);
    } else {
      // A finger that drags is scrolling the page, and then never comes up here.
      canvas.onpointerup = ({ offsetX, offsetY }) => moveFocus([offsetX, offsetY]);
    }
  };
  canvas.onpointermove = (event) => {
    if (view.isDragging) {
      moveFocus([event.offsetX, event.offsetY]);
    } else {
      pointAt(under(event));
    }
  };
  canvas.onlostpointercapture = () => {
    [view.isDragging, canvas.onpointerup] = [false, null];
  };
  canvas.onpointerleave = canvas.onblur = () => pointAt(undefined);

  canvas.onkeydown = (event) => {
    const [arrow, { focus, sprites }] = [ARROWS[event.key], view];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (arrow) {
      const step = Math.max(STEP_PIXELS, view.camera.scale);
      moveFocus([focus[0] + arrow[0] * step, focus[1] + arrow[1] * step]);
    } else if (event.key === " ") {
      playback.setPlaying(!playback.isPlaying);
    } else if (event.key.toLowerCase() === "n") {
      pointAt(sprites[(sprites.findIndex((it) => it.key === view.pointedAt) + 1) % sprites.length]);
    } else if (event.key === "Enter") {
      const victim = sprites.find((it) => it.key === view.pointedAt) ?? nearest(focus);
      if (victim) {
        playback.kill(victim.member.id);
      }
    } else {
      return;
    }
    event.preventDefault();
  };
}
