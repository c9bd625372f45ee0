import { encode } from "uqr";

/** What the largest QR code holds, in bytes, at the lowest error correction. */
export const LONGEST_QR_TEXT = 2953;
/** Scanners need this many light modules around a code. */
const QUIET_ZONE = 4;
/** In CSS pixels. A phone's camera needs modules at least this wide on a monitor. */
const SMALLEST_MODULE = 2;
const USUAL_WIDTH = 230;

/** Draws `text` as a QR code, dark on light in either theme. Returns false if it does not fit. */
export function drawQr(canvas: HTMLCanvasElement, text: string): boolean {
  const context = canvas.getContext("2d");
  if (!context || new TextEncoder().encode(text).length > LONGEST_QR_TEXT) return false;
  const { data, size } = encode(text, { ecc: "L", border: QUIET_ZONE });
  const module = Math.max(SMALLEST_MODULE, Math.floor(USUAL_WIDTH / size));
  canvas.width = canvas.height = size * module;
  context.scale(module, module);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, size, size);
  context.fillStyle = "#000";
  for (const [y, row] of data.entries()) {
    for (const [x, dark] of row.entries()) if (dark) context.fillRect(x, y, 1, 1);
  }
  return true;
}
