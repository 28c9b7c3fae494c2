// How each kind is drawn. As in the balance report, 7 colours and 6 shapes tell 42 kinds apart, never by colour alone.
const COLOURS = 7;
const SHAPES = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  "M-4.3-4.3h8.6v8.6h-8.6z",
  "M0-5.8L5.6 4.2H-5.6z",
  "M0-6L6 0 0 6-6 0z",
  "M-2-5.4h4v3.4h3.4v4H2v3.4h-4V2h-3.4v-4H-2z",
  "M0 5.8L5.6-4.2H-5.6z",
];
const PATHS = SHAPES.map((shape) => new Path2D(shape));

/** The name of a colour in the style sheet. */
export function colourOf(kind: number): string {
  return `kind-${kind % COLOURS}`;
}

/** About 10 across, around the origin. */
export function shapeOf(kind: number): Path2D {
  return PATHS[kind % PATHS.length] ?? new Path2D();
}

export function icon(kind: number): SVGElement {
  const [svg, path] = [
    document.createElementNS("http://www.w3.org/2000/svg", "svg"),
    document.createElementNS("http://www.w3.org/2000/svg", "path"),
  ];
  svg.setAttribute("viewBox", "-6 -6 12 12");
  svg.ariaHidden = "true";
  path.setAttribute("d", SHAPES[kind % SHAPES.length] ?? "");
  path.style.fill = `var(--${colourOf(kind)})`;
  svg.append(path);
  return svg;
}
