// From the phone's axes to the screen's, and from the screen's to a scene's gravity.
// All three have x right, y up and z toward the viewer.

export type Vector = [x: number, y: number, z: number];

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** The unit vector toward the ground, in the phone's axes. The compass heading plays no part. */
export function downFromAngles(betaDegrees: number, gammaDegrees: number): Vector {
  const beta = betaDegrees * RADIANS_PER_DEGREE;
  const gamma = gammaDegrees * RADIANS_PER_DEGREE;
  return [Math.cos(beta) * Math.sin(gamma), -Math.sin(beta), -Math.cos(beta) * Math.cos(gamma)];
}

/** Turns a vector counter-clockwise about z. By the screen's angle, that gives screen axes. */
export function turned([x, y, z]: Vector, degrees: number): Vector {
  const cos = Math.cos(degrees * RADIANS_PER_DEGREE);
  const sin = Math.sin(degrees * RADIANS_PER_DEGREE);
  return [x * cos - y * sin, x * sin + y * cos, z];
}

interface Rotatable {
  orientation?: unknown;
  screen?: { orientation?: { angle: number } };
}

/**
 * How far the page is turned on the glass, in degrees. The deprecated `window.orientation` comes
 * first because an iPad's `screen.orientation.angle` is mirrored.
 */
export function screenAngle(host: Rotatable): number {
  if (typeof host.orientation === "number") return host.orientation;
  return host.screen?.orientation?.angle ?? 0;
}

/**
 * Scales and turns `felt` (in g) so that an upright phone, (0, -1, 0), gives the scene's `own`
 * gravity. A flat scene keeps only the part that lies in the screen.
 */
export function sceneGravity([x, y, z]: Vector, own: readonly number[]): number[] {
  const [ownX = 0, ownY = 0, ownZ = 0] = own;
  // Pitch about x until "down" leans out of the screen as far as `own` does, then roll about z.
  const inScreen = Math.hypot(ownX, ownY);
  const pitched: Vector = [
    x * Math.hypot(inScreen, ownZ),
    y * inScreen + z * ownZ,
    z * inScreen - y * ownZ,
  ];
  const roll = inScreen > 0 ? Math.atan2(ownX, -ownY) / RADIANS_PER_DEGREE : 0;
  return turned(pitched, roll).slice(0, own.length);
}
