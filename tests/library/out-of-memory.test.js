// This file uses up its module's memory, so it holds no other test.
import { expect, test } from "vitest";
import init from "../../pkg/jostle.js";
import { createWorld } from "../../www/engine/index.ts";
import { pit } from "./worlds.js";

test("running out of memory is a clear error, and spares other worlds", async () => {
  const [small, large] = [await createWorld(pit(100, 20)), await createWorld(pit(200_000, 4000))];
  small.step(2);
  // Pages that the allocator did not ask for are lost to it. They are never touched, so cost nothing.
  const { memory } = await init();
  memory.grow(65_536 - memory.buffer.byteLength / 65_536);

  expect(() => large.step(1)).toThrow(/out of memory/);
  expect(() => large.positions()).toThrow(/out of memory/);
  large.free();
  await expect(createWorld(pit(1_000_000, 20_000))).rejects.toThrow(/out of memory/);
  small.step(1);
  expect(small.time).toBeCloseTo(3);
});
