import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { engineOf } from "../../www/engine/world.ts";
import { open } from "./worlds.js";

const folder = new URL("../../scenes/", import.meta.url);

test.each(readdirSync(folder).filter((name) => name.endsWith(".json")))(
  "%s loads, runs and reopens",
  async (name) => {
    const world = await open(readFileSync(new URL(name, folder)));
    const { title, description } = engineOf(world).scene;
    expect([title, description]).toEqual([expect.any(String), expect.any(String)]);
    world.step(0.1);
    expect(world.stats().kineticEnergy).toBeLessThan(Infinity);
    const reopened = await open(world.save());
    expect([reopened.bodies(), reopened.count]).toEqual([world.bodies(), world.count]);
  },
);

test("the hourglass runs out, and every grain goes through its neck", async () => {
  const world = await open(readFileSync(new URL("hourglass.json", folder)));
  world.step(20);
  expect(world.stats().gateCounts).toEqual([world.count]);
});
