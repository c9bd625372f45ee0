// Checks on what callers pass, made before the engine sees any of it.
import type { Vector } from "./scene.js";

/** The scene format's bound on coordinates, speeds and accelerations. */
export const LARGEST = 1e9;

export function checkedNumber(name: string, value: number, least: number, most = LARGEST): number {
  if (typeof value !== "number") {
    throw new TypeError(`${name} must be a number, but its type is ${typeof value}`);
  }
  if (!(value >= least && value <= most)) {
    throw new RangeError(`${name} must be from ${least} to ${most}, but is ${value}`);
  }
  return value;
}

export function checkedInteger(name: string, value: number, least: number, most: number): number {
  if (!Number.isInteger(checkedNumber(name, value, least, most))) {
    throw new RangeError(`${name} must be a whole number, but is ${value}`);
  }
  return value;
}

/** x, y and z, which is 0 in 2D. */
export function checkedVector(
  name: string,
  value: Vector,
  dimension: number,
): [number, number, number] {
  if (typeof value !== "object" || value?.length !== dimension) {
    throw new TypeError(`${name} must be an array of ${dimension} numbers`);
  }
  return [
    checkedNumber(name, value[0], -LARGEST),
    checkedNumber(name, value[1], -LARGEST),
    dimension === 3 ? checkedNumber(name, value[2], -LARGEST) : 0,
  ];
}
