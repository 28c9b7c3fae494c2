// @ts-check
// Shows as many of the labels under the curve as fit whole, and opens the row of a wave that is clicked.
(() => {
  const labels = [.../** @type {NodeListOf<SVGTextElement>} */ (document.querySelectorAll(".stops text"))];
  const chart = labels[0]?.ownerSVGElement;
  if (!chart) return;

  new ResizeObserver(() => {
    const widest = Math.max(...labels.map((label) => label.getComputedTextLength())) + 10;
    const needed = widest / (chart.getBoundingClientRect().width / labels.length);
    const stride = [1, 2, 3, 5, 10, 20].find((it) => it >= needed) ?? Math.ceil(needed);
    // Rounds are numbered from 1, so this keeps the round numbers.
    const first = stride >= 5 && stride < labels.length ? stride - 1 : 0;
    labels.forEach((label, index) => label.classList.toggle("crowded", index % stride !== first));
  }).observe(/** @type {Element} */ (chart.parentElement));

  document.getElementById("curve")?.addEventListener("click", ({ target }) => {
    const part = target instanceof SVGElement && target.dataset.part;
    if (part) document.querySelector(`details[data-part="${part}"]`)?.setAttribute("open", "");
  });
})();
