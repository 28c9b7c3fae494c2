// @ts-check
// Zooms all charts over time together, and keeps their times and the names on their bars readable.
(() => {
  const charts = document.getElementById("time");
  if (!charts) return;
  const seconds = Number(charts.dataset.seconds);
  const pan = /** @type {HTMLInputElement} */ (document.getElementById("pan"));
  const caption = /** @type {HTMLElement} */ (document.getElementById("view"));
  const hint = caption.textContent;
  const ROUND_SECONDS = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
  const PIXELS_PER_TIME = 90;
  const LEAST_DRAG_PIXELS = 6;
  const LEAST_WIDTH = Math.min(1, Math.max(2 / seconds, 0.001));

  // The part of the run that shows, as shares of it.
  let [from, width] = [0, 1];

  /** @param {string} selector */
  const all = (selector) => [.../** @type {NodeListOf<SVGGraphicsElement>} */ (charts.querySelectorAll(selector))];
  const area = () => all(".zoom").at(-1)?.parentElement?.getBoundingClientRect() ?? new DOMRect();

  /** @param {number} time In seconds. */
  function words(time) {
    const rounded = Math.round(time * 100) / 100;
    const [hours, minutes, rest] = [Math.floor(rounded / 3600), Math.floor(rounded / 60) % 60, +(rounded % 60).toFixed(2)];
    return `${hours ? `${hours}h` : ""}${minutes ? `${minutes}min` : ""}${rest || !rounded ? `${rest}s` : ""}`;
  }

  /** @type {(name: string, attributes: Record<string, string>, text?: string) => SVGElement} */
  function create(name, attributes, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.textContent = text;
    return element;
  }

  function drawTimes() {
    const least = (width * seconds * PIXELS_PER_TIME) / Math.max(area().width, PIXELS_PER_TIME);
    const gap = ROUND_SECONDS.find((it) => it >= least) ?? Math.ceil(least / 3600) * 3600;
    const first = Math.ceil((from * seconds) / gap);
    const count = Math.floor(((from + width) * seconds) / gap + 1e-9) - first + 1;
    const times = Array.from({ length: count }, (_, index) => (first + index) * gap);
    const x = (/** @type {number} */ time) => `${(time / seconds) * 100}%`;
    for (const lines of all(".ticks")) {
      lines.replaceChildren(...times.map((time) => create("line", { class: "grid", x1: x(time), x2: x(time), y2: "100%" })));
    }
    const label = (/** @type {number} */ time) => {
      const across = (time / seconds - from) / width;
      const anchor = across < 0.03 ? "start" : across > 0.96 ? "end" : "middle";
      return create("text", { class: "scale", x: x(time), y: "14", "text-anchor": anchor }, words(time));
    };
    for (const row of all(".times")) row.replaceChildren(...times.map(label));
  }

  /** A name shows whole, or as the number that ends a wave's, or not at all. A bar that starts out of view keeps its name. */
  function fitNames() {
    const { left, right } = area();
    const bars = all(".stay").map((bar) => {
      const text = /** @type {SVGTextElement} */ (bar.querySelector("text"));
      const name = (text.dataset.name ??= text.textContent ?? "");
      const length = Number((text.dataset.length ??= String(text.getComputedTextLength())));
      return { text, name, length, box: /** @type {Element} */ (bar.querySelector("rect")).getBoundingClientRect() };
    });
    for (const { text, name, length, box } of bars) {
      const room = Math.min(box.right, right) - Math.max(box.left, left) - 6;
      const number = text.closest(".rest") ? "" : (/\d+$/.exec(name)?.[0] ?? "");
      const letters = Math.floor((room / length) * name.length) - 2;
      text.textContent = room >= length ? name : number && room >= number.length * 8 ? number : letters >= 6 ? `${name.slice(0, letters)}…` : "";
      text.setAttribute("x", String(4 + Math.max(0, left - box.left)));
    }
  }

  function show(start = from, size = width) {
    width = Math.min(1, Math.max(size, LEAST_WIDTH));
    from = Math.min(1 - width, Math.max(0, start - (width - size) / 2));
    for (const drawing of all(".zoom")) {
      drawing.setAttribute("x", `${(-from / width) * 100}%`);
      drawing.setAttribute("width", `${100 / width}%`);
    }
    pan.hidden = width === 1;
    pan.valueAsNumber = width === 1 ? 0 : from / (1 - width);
    const round = (/** @type {number} */ share) => words(width * seconds > 20 ? Math.round(share * seconds) : share * seconds);
    caption.textContent = width === 1 ? hint : `${round(from)} to ${round(from + width)}`;
    drawTimes();
    fitNames();
  }

  /** @param {number} factor */
  const zoom = (factor) => show(from + (width * (1 - factor)) / 2, width * factor);
  document.getElementById("zoom-in")?.addEventListener("click", () => zoom(0.5));
  document.getElementById("zoom-out")?.addEventListener("click", () => zoom(2));
  document.getElementById("zoom-all")?.addEventListener("click", () => show(0, 1));
  pan.addEventListener("input", () => show(pan.valueAsNumber * (1 - width)));
  document.addEventListener("sections-shown", () => show());
  addEventListener("resize", () => show());

  document.getElementById("curve")?.addEventListener("click", ({ target }) => {
    const part = target instanceof SVGElement && target.dataset.part;
    const bar = part && charts.querySelector(`.stay[data-part="${part}"]`);
    if (!bar) return;
    const [start, size] = ["x", "width"].map((name) => parseFloat(bar.getAttribute(name) ?? "") / 100);
    show(start - size / 2, size * 2);
  });

  charts.addEventListener("pointerdown", (down) => {
    const lane = down.target instanceof Element && down.target.closest(".lane > svg");
    if (!lane || down.button !== 0) return;
    const box = lane.getBoundingClientRect();
    const selection = charts.appendChild(document.createElement("div"));
    selection.id = "selection";
    /** @param {PointerEvent} event */
    const ends = (event) => [down.clientX, Math.min(box.right, Math.max(box.left, event.clientX))].sort((a, b) => a - b);
    const drag = new AbortController();
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [left, right] = ends(event);
      const isDrag = right - left >= LEAST_DRAG_PIXELS;
      Object.assign(selection.style, { left: `${left - charts.getBoundingClientRect().left}px`, width: `${isDrag ? right - left : 0}px` });
      if (event.type === "pointermove") return;
      selection.remove();
      drag.abort();
      if (isDrag && event.type === "pointerup") show(from + ((left - box.left) / box.width) * width, ((right - left) / box.width) * width);
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, follow, { signal: drag.signal });
    }
  });
})();
