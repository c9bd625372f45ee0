// How many particles this device holds at full speed. Everything here goes by the time that work
// takes, never by the frame interval, which browsers stretch to save power.

import type { World } from "../engine/types.js";

/** The share of real time for the solver. The rest is for drawing, and for shaking. */
const TARGET_LOAD = 0.35;
/** Above this share, frames begin to be late. */
const OVERLOAD = 0.85;
const PATIENCE_SECONDS = 3;
export const LEAST_DETAIL = 0.2;

const PROBE_SLICE_SECONDS = 1 / 30;
const PROBE_SLICES = 30;
const PROBE_LIMIT_MS = 150;

/** Plays the start of a world, and returns the seconds of work that a simulated second takes. */
export function measureLoad(world: Pick<World, "step">, now = () => performance.now()): number {
  const start = now();
  const marks = [start];
  while (marks.length <= PROBE_SLICES && (marks.length < 5 || now() - start < PROBE_LIMIT_MS)) {
    world.step(PROBE_SLICE_SECONDS);
    marks.push(now());
  }
  // Early slices run before the wasm is optimised and the pile has formed, and other programs can
  // hold up any slice. Pairs of slices are long enough for a clock that ticks in milliseconds.
  const pairs = marks.slice(2).map((mark, index) => mark - marks[index]);
  const late = pairs.slice(pairs.length >> 1).sort((a, b) => a - b);
  return late[(late.length - 1) >> 1] / 1000 / (2 * PROBE_SLICE_SECONDS);
}

/**
 * The factor on the particle count that brings `load` to the target. Smaller particles make a pile
 * more diameters deep, and the solver's rate rises with that, so work grows as count to the 1.5.
 */
export function affordableDetail(load: number): number {
  return (TARGET_LOAD / load) ** (2 / 3);
}

/** Returns a function to call once a second with the load. It is true when overload has lasted. */
export function createOverloadWatch(): (load: number) => boolean {
  let seconds = 0;
  return (load) => {
    seconds = load > OVERLOAD ? (seconds % PATIENCE_SECONDS) + 1 : 0;
    return seconds === PATIENCE_SECONDS;
  };
}
