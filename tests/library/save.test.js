import { expect, test } from "vitest";
import { shortDecimal } from "../../www/engine/decimal.ts";
import { engineOf } from "../../www/engine/world.ts";
import { open, pit, scene } from "./worlds.js";

const stateOf = (world) => ({
  positions: world.positions(),
  velocities: world.velocities(),
  radii: world.radii(),
  bodies: world.bodies(),
  softBodies: world.softBodies(),
  gravity: world.gravity,
});

test.each(["grains", "spheres", "everything"])(
  "%s reopens bit for bit, at time 0",
  async (name) => {
    const world = await open(scene(name));
    for (const seconds of [0, 0.3, 1.2]) {
      world.step(seconds);
      const saved = world.save();
      const reopened = await open(JSON.stringify(saved));
      expect(reopened.time).toBe(0);
      expect(stateOf(reopened)).toEqual(stateOf(world));
      expect(reopened.stats().kineticEnergy).toBeCloseTo(world.stats().kineticEnergy, 3);
      expect(reopened.save().particles).toEqual(saved.particles);
    }
  },
);

test("a save holds the present parameters, and what emitters have left", async () => {
  const world = await open(scene("grains"));
  world.step(1);
  world.gravity = [1, 2];
  Object.assign(engineOf(world), { restitution: 0.3, drag: 0.7 });
  expect(engineOf(world).growParticles(-0.01)).toBe(true);
  const saved = world.save();
  expect(saved).toMatchObject({
    gravity: [1, 2],
    drag: 0.7,
    walls: { restitution: 0.3 },
    materials: {
      ball: { radius: expect.closeTo(0.04, 6), restitution: 0.3, color: ["#f00", "#0000ff"] },
    },
    emitters: [{ count: expect.closeTo(150, -0.5) }],
    gates: scene("grains").gates,
  });
  expect(stateOf(await open(saved))).toEqual(stateOf(world));
});

test("a save shares nothing with its world", async () => {
  const world = await open(scene("grains"));
  const before = JSON.stringify(world.save());
  const saved = world.save();
  saved.size[0] = 99;
  saved.materials.sand.density = 1;
  expect(JSON.stringify(world.save())).toBe(before);
});

test("a million particles fill, save and reopen", async () => {
  const world = await open(pit(1_000_000, 20_000));
  const reopened = await open(JSON.stringify(world.save()));
  expect([reopened.count, reopened.hash()]).toEqual([1_000_000, world.hash()]);
});

test("short decimals keep every bit", () => {
  expect([0.1, -9.81, 1e-6, 260, -0].map((x) => shortDecimal(Math.fround(x)))).toEqual([
    0.1, -9.81, 1e-6, 260, 0,
  ]);
  const bits = Uint32Array.from({ length: 100_000 }, (_, i) => Math.imul(i, 0x9e3779b1));
  const floats = new Float32Array(bits.buffer).filter(Number.isFinite);
  expect(floats.filter((x) => Math.fround(shortDecimal(x)) !== x)).toHaveLength(0);
});
