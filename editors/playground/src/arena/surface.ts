import { onThemeChange } from "../ui/theme";

/** A canvas that keeps the size of its element, is sharp on any screen, and has the style sheet's colours. */
export class Surface {
  readonly context: CanvasRenderingContext2D;
  width = 0;
  height = 0;
  private readonly colours = new Map<string, string>();

  constructor(
    readonly canvas: HTMLCanvasElement,
    redraw: () => void,
  ) {
    const context = canvas.getContext("2d");
    if (!context) {
      throw new Error("this browser cannot draw on a canvas");
    }
    this.context = context;
    new ResizeObserver(() => {
      [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
      redraw();
    }).observe(canvas);
    onThemeChange(() => {
      this.colours.clear();
      redraw();
    });
  }

  clear(): void {
    const [width, height] = [Math.round(this.width * devicePixelRatio), Math.round(this.height * devicePixelRatio)];
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.context.reset();
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.font = "11px system-ui, sans-serif";
  }

  /** A canvas cannot read `var(…)` or `light-dark(…)`, so its element resolves them. */
  colour(name: string): string {
    let colour = this.colours.get(name);
    if (colour === undefined) {
      this.canvas.style.color = `var(--${name})`;
      colour = getComputedStyle(this.canvas).color;
      this.colours.set(name, colour);
    }
    return colour;
  }

  /** Sets the colour of both lines and fills. */
  pen(name: string, alpha = 1, lineWidth = 1): CanvasRenderingContext2D {
    const colour = this.colour(name);
    return Object.assign(this.context, { fillStyle: colour, strokeStyle: colour, globalAlpha: alpha, lineWidth });
  }

  /** Begins a path that is a circle. */
  circle([x, y]: readonly [number, number], radius: number): CanvasRenderingContext2D {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this.context;
  }
}
