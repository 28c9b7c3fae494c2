// @ts-check
// Shows titles at once, beside the pointer. Without this script, the browser shows them after a pause.
(() => {
  const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));
  /** @type {PointerEvent | undefined} */
  let pointer;

  function takeTitles() {
    for (const title of document.querySelectorAll("svg title")) {
      title.parentElement?.setAttribute("aria-label", title.textContent ?? "");
      title.parentElement?.setAttribute("data-tip", title.textContent ?? "");
      title.remove();
    }
    for (const element of document.querySelectorAll("main [title]")) {
      element.setAttribute("data-tip", element.getAttribute("title") ?? "");
      element.removeAttribute("title");
    }
  }

  /** @param {PointerEvent | undefined} event */
  function show(event) {
    pointer = event;
    const { clientX = 0, clientY = 0 } = event ?? {};
    // Not the event's target: scrolling moves the page under a pointer that stays still.
    const text = event && document.elementFromPoint(clientX, clientY)?.closest("[data-tip]")?.getAttribute("data-tip");
    tip.hidden = !text;
    if (!text) return;
    tip.textContent = text;
    const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
    const above = clientY - tip.offsetHeight - 12;
    tip.style.left = `${Math.max(4, Math.min(clientX + 12, room))}px`;
    tip.style.top = `${above < 0 ? clientY + 20 : above}px`;
  }

  document.addEventListener("sections-shown", takeTitles);
  document.addEventListener("pointermove", show);
  document.addEventListener("pointerdown", show);
  document.addEventListener("scroll", () => show(pointer));
  document.documentElement.addEventListener("pointerleave", () => show(undefined));
})();
