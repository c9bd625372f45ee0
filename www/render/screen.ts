import { Gpu } from "./gpu.js";

const FIRST_RETRY_MS = 100;

/** The canvas: its size in device pixels, and a WebGL context that may come and go. */
export class Screen {
  /** In CSS pixels. */
  width: number;
  height: number;
  private deviceSize: ResizeObserverSize | undefined;
  private gl: WebGL2RenderingContext | null = null;
  private gpu: Gpu | null = null;
  private switcher: WEBGL_lose_context | null = null;
  private visible = true;
  /** A context can be asked back only once its loss has been announced. */
  private restorable = false;
  private retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly redraw: () => void,
  ) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      this.width = entry.contentRect.width;
      this.height = entry.contentRect.height;
      this.deviceSize = entry.devicePixelContentBoxSize?.[0];
      redraw();
    });
    try {
      observer.observe(canvas, { box: "device-pixel-content-box" });
    } catch {
      observer.observe(canvas); // Safari
    }

    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.gpu = null;
      this.restorable = true;
      // Chromium paints a broken-image icon on a canvas whose context is lost.
      canvas.style.opacity = "0";
      // A context evicted by a newer one never returns unasked. Waiting longer each time stops
      // more canvases than the browser allows from evicting each other for ever.
      setTimeout(() => this.restore(), this.retryMs);
      this.retryMs *= 2;
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.restorable = false;
      canvas.style.opacity = "";
      if (this.visible) redraw();
      else this.switcher?.loseContext();
    });
  }

  /** Browsers allow 8 or 16 contexts a page, so a canvas that nobody sees gives its own up. */
  setVisible(visible: boolean): void {
    if (visible === this.visible) return;
    this.visible = visible;
    this.retryMs = FIRST_RETRY_MS;
    if (visible) {
      this.restore();
      this.redraw();
    } else if (!this.gl?.isContextLost()) this.switcher?.loseContext();
  }

  /** Sizes the canvas and returns what draws on it, or null while nothing can be drawn. */
  acquire(): Gpu | null {
    if (!this.visible || !this.width || !this.height) return null;
    const { canvas } = this;
    const width = devicePixels(this.width, this.deviceSize?.inlineSize);
    const height = devicePixels(this.height, this.deviceSize?.blockSize);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;

    if (!this.gl) {
      // Shaders smooth their own edges, which costs less than multisampling.
      this.gl = canvas.getContext("webgl2", { alpha: false, antialias: false, stencil: true });
      if (!this.gl)
        throw new Error("Jostle draws with WebGL2, which this browser lacks or has turned off.");
      this.switcher = this.gl.getExtension("WEBGL_lose_context");
    }
    if (this.gl.isContextLost()) return null;
    this.gpu ??= new Gpu(this.gl);
    return this.gpu;
  }

  private restore(): void {
    if (this.visible && this.restorable) this.switcher?.restoreContext();
  }
}

/** The browser's own count is exact where it has one, but it ignores an emulated pixel ratio. */
function devicePixels(cssPixels: number, reported = -1): number {
  const expected = cssPixels * devicePixelRatio;
  return Math.max(1, Math.abs(reported - expected) < 1 ? reported : Math.round(expected));
}
