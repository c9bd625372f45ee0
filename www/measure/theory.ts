// What kinetic theory predicts for a gas of hard discs or spheres.

/** Means of the first three powers of the radius, over the particles. */
export type RadiusMoments = [first: number, second: number, third: number];

/** The Maxwell–Boltzmann density of speeds. `variance` is that of one component: kT / m. */
export function maxwellDensity(dimension: number, variance: number, speed: number): number {
  const shell =
    dimension === 2 ? speed / variance : (Math.sqrt(2 / Math.PI) * speed ** 2) / variance ** 1.5;
  return shell * Math.exp(-(speed ** 2) / (2 * variance));
}

/** The mean area of a disc, or volume of a sphere. */
export function meanVolume(dimension: number, [, second, third]: RadiusMoments): number {
  return dimension === 2 ? Math.PI * second : (4 / 3) * Math.PI * third;
}

/**
 * P / (n kT) at a packing φ. With equal radii it is Henderson's (1 + φ²/8) / (1 − φ)² in 2D and
 * Carnahan and Starling's (1 + φ + φ² − φ³) / (1 − φ)³ in 3D. With unequal ones it is their usual
 * extensions to mixtures: Santos, Yuste and López de Haro's, and Boublík and Mansoori's.
 */
export function compressibility(
  dimension: number,
  packing: number,
  [first, second, third]: RadiusMoments,
): number {
  const free = 1 - packing;
  if (dimension === 2) {
    const henderson = (1 + packing ** 2 / 8) / free ** 2;
    return 1 / free + (first ** 2 / second) * (henderson - 1 / free);
  }
  const pairs = ((first * second) / third) * ((3 * packing) / free ** 2);
  const triples = (second ** 3 / third ** 2) * ((packing ** 2 * (3 - packing)) / free ** 3);
  return 1 / free + pairs + triples;
}
