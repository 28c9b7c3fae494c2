// @ts-check
// Swaps in the sections of the chosen seed. The other scripts set sections up when they hear "sections-shown".
(() => {
  const announce = () => document.dispatchEvent(new Event("sections-shown"));
  const choice = /** @type {HTMLSelectElement | null} */ (document.getElementById("seed"));
  if (choice) {
    /** @type {Map<string | undefined, Element[]>} */
    const sections = new Map();
    for (const template of document.querySelectorAll("template")) {
      const own = [...template.content.children];
      sections.set(template.dataset.seed, own);
      sections.set(choice.value, own.flatMap(({ id }) => document.getElementById(id) ?? []));
    }
    choice.addEventListener("change", () => {
      for (const section of sections.get(choice.value) ?? []) document.getElementById(section.id)?.replaceWith(section);
      announce();
    });
  }
  announce();
})();
