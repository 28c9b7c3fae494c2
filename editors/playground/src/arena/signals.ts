// A control for each of the level's signals. It shows the present value, which the level may change too.
import type { Signal } from "../engine/protocol";
import { byId, el, fill, setText } from "../ui/dom";
import { report } from "../ui/notices";
import type { Playback } from "./playback";

const MAX_SHOWN = 60;

interface Control {
  element: HTMLElement;
  show(signal: Signal): void;
}

export function setUpSignals(playback: Playback): void {
  const list = byId("signals");
  let [controls, shown] = [[] as Control[], ""];
  playback.subscribe(() => {
    const signals = playback.run?.frame.signals.slice(0, MAX_SHOWN) ?? [];
    const key = JSON.stringify(signals.map((it) => [it.name, it.control]));
    if (key !== shown) {
      [controls, shown] = [signals.map((it) => control(it, playback)), key];
      fill(list, el("span", { className: "caption" }, "Signals"), ...controls.map((it) => it.element));
      list.hidden = signals.length === 0;
    }
    signals.forEach((signal, index) => controls[index]?.show(signal));
  });
}

function control({ name, control: sort }: Signal, playback: Playback): Control {
  const input = el("input", {
    type: { switch: "checkbox", share: "range", number: "number", text: "text" }[sort],
    step: sort === "number" ? "any" : "1",
  });
  const percent = el("span", { className: "percent", ariaHidden: "true" });
  /** A value that is being typed, or is on its way to the director, must not be overwritten. */
  let [isTyping, requests] = [false, 0];

  const send = (): void => {
    const value = { switch: String(input.checked), share: `${input.value}%`, number: input.value, text: input.value }[
      sort
    ];
    isTyping = false;
    requests++;
    playback
      .setSignal(name, value === "" ? "0" : value)
      .catch(report)
      .finally(() => {
        requests--;
        const signal = playback.run?.frame.signals.find((it) => it.name === name);
        if (signal) {
          show(signal);
        }
      });
  };
  const show = ({ number, text }: Signal): void => {
    if (!isTyping && requests === 0) {
      const value = sort === "share" ? String(Math.round(number * 100)) : text;
      input.checked = number !== 0;
      if (input.value !== value) {
        input.value = value;
      }
      setText(percent, `${Math.round(number * 100)}%`);
    }
  };
  input.oninput = sort === "share" ? send : () => (isTyping = true);
  input.onchange = sort === "share" ? null : send;
  input.onblur = () => (isTyping = false);
  return { element: el("label", {}, el("code", {}, name), input, sort === "share" && percent), show };
}
