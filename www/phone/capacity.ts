// How many particles this device holds at full speed. Everything here goes by the time that work
// takes, never by the frame interval, which browsers stretch to save power.

import type { World } from "../engine/types.js";

/** The solver's share of real time. Tilting and shaking about double it, and drawing needs some. */
const TARGET_LOAD = 0.35;
/** Above this share, frames begin to be late. */
const OVERLOAD = 0.85;
const PATIENCE_SECONDS = 3;
export const LEAST_DETAIL = 0.2;

/** Long enough for a fall and its impact. */
const TRIAL_SECONDS = 1;
/** Trials go on for the shorter time, or for the longer one until there have been enough. */
const SHORT_WAIT_MS = 250;
const LONG_WAIT_MS = 1200;
const ENOUGH_TRIALS = 4;

/**
 * The seconds of work that a simulated second takes, from the best of several identical trials.
 * The first ones run several times slower, until the browser has optimised the wasm.
 */
export async function measureLoad(
  create: () => Promise<Pick<World, "step" | "free">>,
  now = () => performance.now(),
): Promise<number> {
  const opened = now();
  let bestMs = Number.POSITIVE_INFINITY;
  for (let trials = 1; ; trials++) {
    const world = await create();
    const start = now();
    world.step(TRIAL_SECONDS);
    bestMs = Math.min(bestMs, now() - start);
    world.free();
    const waitMs = trials < ENOUGH_TRIALS ? LONG_WAIT_MS : SHORT_WAIT_MS;
    if (now() - opened >= waitMs) return bestMs / 1000 / TRIAL_SECONDS;
    // The optimiser works in the background, and may need this core.
    await new Promise((resolve) => setTimeout(resolve));
  }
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
