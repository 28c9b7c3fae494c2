// @ts-check
// Replays a seed on the map: each mark grows with its living members, and a line on the charts shows the moment.
(() => {
  const FRAME_MILLISECONDS = 50;
  /** However long a run is, playing it takes no more steps than this. */
  const MOST_STEPS = 800;
  const prepared = new WeakSet();
  let leave = () => {};

  /** @param {number} seconds */
  const stamp = (seconds) => `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;

  /** @param {HTMLInputElement} scrubber */
  function prepare(scrubber) {
    const [map, play, whole, moment] = ["map", "play", "whole", "moment"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
    const charts = /** @type {HTMLElement} */ (document.getElementById("time"));
    const marks = [.../** @type {NodeListOf<SVGElement>} */ (map.querySelectorAll("[data-frames]"))].map((mark) => ({
      mark,
      changes: [...(mark.dataset.frames ?? "").matchAll(/(\d+):(\d+)(\+?)/g)].map(([, frame, alive, sign]) => ({ frame: +frame, alive: +alive, spawned: sign === "+" })),
    }));
    const stride = Math.ceil(Number(scrubber.max) / MOST_STEPS);
    /** @type {ReturnType<typeof setInterval> | undefined} */
    let timer;

    function show() {
      const now = scrubber.valueAsNumber;
      const seconds = now * Number(scrubber.dataset.seconds);
      let total = 0;
      for (const { mark, changes } of marks) {
        const last = changes.findLast(({ frame }) => frame <= now);
        const alive = last?.alive ?? 0;
        total += alive;
        mark.classList.toggle("empty", alive === 0);
        mark.classList.toggle("fresh", last !== undefined && last.spawned && now - last.frame < stride);
        mark.style.setProperty("--size", String(Math.min(Math.sqrt(alive), 5) || 1));
      }
      map.classList.add("replaying");
      whole.toggleAttribute("disabled", false);
      moment.textContent = `${stamp(seconds)}, ${total} alive`;
      for (const lane of charts.querySelectorAll(".zoom:has(.ticks)")) {
        const line = lane.querySelector(".now") ?? lane.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "line"));
        const x = `${Math.min(seconds / Number(charts.dataset.seconds), 1) * 100}%`;
        for (const [name, value] of Object.entries({ class: "now", x1: x, x2: x, y2: "100%" })) line.setAttribute(name, value);
      }
    }

    function pause() {
      timer = void clearInterval(timer);
      play.textContent = "Play";
    }

    function showWholeRun() {
      pause();
      map.classList.remove("replaying");
      whole.toggleAttribute("disabled", true);
      moment.textContent = "";
      for (const line of charts.querySelectorAll(".now")) line.remove();
    }

    play.addEventListener("click", () => {
      if (timer !== undefined) return pause();
      if (scrubber.value === scrubber.max) scrubber.valueAsNumber = 0;
      play.textContent = "Pause";
      leave = showWholeRun;
      timer = setInterval(() => {
        scrubber.valueAsNumber += stride;
        show();
        if (scrubber.value === scrubber.max) pause();
      }, FRAME_MILLISECONDS);
    });
    scrubber.addEventListener("input", () => {
      leave = showWholeRun;
      show();
    });
    whole.addEventListener("click", showWholeRun);
  }

  // In the capture phase, so that the old seed's charts are still there to be tidied.
  document.addEventListener("change", ({ target }) => target === document.getElementById("seed") && leave(), true);
  document.addEventListener("sections-shown", () => {
    const scrubber = /** @type {HTMLInputElement | null} */ (document.getElementById("scrubber"));
    if (scrubber && !prepared.has(scrubber)) {
      prepared.add(scrubber);
      prepare(scrubber);
    }
  });
})();
