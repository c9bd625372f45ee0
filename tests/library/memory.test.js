// Memory never shrinks, so these tests have a module to themselves, and their order matters.
import { expect, test } from "vitest";
import { createWorld } from "../../www/engine/index.ts";
import { wasmMemoryBytes } from "../../www/engine/wasm.ts";
import { open, pit } from "./worlds.js";

test("a huge, nearly empty box needs no huge grid", async () => {
  for (const size of [
    [65_000, 65_000],
    [65_000, 65_000, 65_000],
  ]) {
    const region = { min: size.map(() => 0), max: size };
    const world = await open({
      ...pit(1, 1),
      size,
      particles: [{ material: "ball", region, count: 1000 }],
    });
    world.step(0.2);
  }
  expect(wasmMemoryBytes()).toBeLessThan(8e6);
});

test("100,000 particles take at most 400 bytes each, and free gives them back", async () => {
  const peaks = [];
  for (let round = 0; round < 2; round++) {
    const world = await createWorld(pit(100_000, 5000));
    world.step(2);
    world.free();
    peaks.push(wasmMemoryBytes());
  }
  expect(peaks[0] / 100_000).toBeLessThanOrEqual(400);
  expect(peaks[1]).toBeLessThan(1.05 * peaks[0]);
});
