const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The short decimal that reads back as the same 32-bit float: 0.1, not 0.10000000149011612. */
export function shortDecimal(float: number): number {
  // Arithmetic, because `toPrecision` would take seconds over a million particles.
  const leading = Math.floor(Math.log10(Math.abs(float)));
  for (let figures = 6; figures <= 9; figures++) {
    const scale = POWERS_OF_TEN[figures - 1 - leading];
    const decimal = Math.round(float * scale) / scale;
    if (Math.fround(decimal) === float) return decimal;
  }
  // Zero, and sizes for which the table has no exact power. Adding zero drops the sign of -0.
  return float + 0;
}
