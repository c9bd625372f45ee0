/** The smallest module that uses SIMD: one function that returns `i8x16.splat(0)`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
];

/** Throws a plain message where the engine cannot run. The renderer does the same for WebGL2. */
export function requireWasmSimd(): void {
  if (typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return;
  throw new Error(
    "This browser lacks WebAssembly SIMD, which Jostle needs. Chrome 91, Firefox 89, Safari 16.4 and later versions have it.",
  );
}
