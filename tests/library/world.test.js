import { expect, test } from "vitest";
import { createWorld } from "../../www/engine/index.ts";
import { engineOf } from "../../www/engine/world.ts";
import { open, pit, scene } from "./worlds.js";

const balls = (positions, rest) => ({
  version: 1,
  size: [10, 10],
  materials: { ball: { radius: 0.1 } },
  particles: [{ material: "ball", positions }],
  ...rest,
});

test("a version and a size are enough", async () => {
  const world = await open({ version: 1, size: [4, 3] });
  world.step(1);
  expect([world.count, world.time, world.threads, world.gravity]).toEqual([0, 1, 1, [0, -9.81]]);
  expect([world.bodies(), world.softBodies(), world.positions().length]).toEqual([[], [], 0]);
  expect(world.grab([1, 1])).toBe(false);
  expect((await open({ version: 1, size: [4, 3, 2] })).gravity).toEqual([0, -9.81, 0]);
});

test("step runs whole steps and keeps the remainder", async () => {
  const world = await open(balls([[5, 5]], { rate: 100 }));
  const stepsAfter = (seconds) => {
    world.step(seconds);
    return world.stats().steps;
  };
  expect([0, 0.004, 0.004, 0.004, 0.028].map(stepsAfter)).toEqual([0, 0, 0, 1, 4]);
  expect(world.time).toBeCloseTo(0.04, 12);
});

test("stepAtMost drops the time that does not fit", async () => {
  const world = await open(balls([[5, 5]], { rate: 100 }));
  expect([engineOf(world).stepAtMost(5, 3), engineOf(world).stepAtMost(0, 3)]).toEqual([3, 0]);
  engineOf(world).stepOnce();
  expect(world.stats().steps).toBe(4);
});

test("gravity, drag and mass mean what they say", async () => {
  const world = await open(balls([[5, 9]], { rate: 1000 }));
  world.gravity = [1 / 3, -2];
  world.step(1);
  expect(world.gravity).toEqual([1 / 3, -2]);
  expect([...world.velocities()]).toEqual([expect.closeTo(1 / 3, 3), expect.closeTo(-2, 3)]);
  expect(world.stats().kineticEnergy).toBeCloseTo(0.5 * 1000 * Math.PI * 0.01 * (4 + 1 / 9), 1);

  world.gravity = [0, 0];
  engineOf(world).drag = 2;
  world.step(1);
  expect(world.velocities()[1]).toBeCloseTo(-2 * Math.exp(-2), 3);
});

test("getters are copies, in order of creation, and ids outlast removals", async () => {
  const positions = [9, 1, 7, 3, 5].map((x) => [x, 5]);
  const drains = [{ region: { min: [6, 0], max: [8, 10] } }];
  const world = await open(balls(positions, { gravity: [0, 0], drains }));
  world.positions().fill(0);
  expect([...world.positions()]).toEqual(positions.flat());
  world.step(0.1);
  expect([...world.ids()]).toEqual([0, 1, 3, 4]);
  expect([...world.positions()]).toEqual([9, 5, 1, 5, 3, 5, 5, 5]);
  expect(world.radii()).toEqual(new Float32Array(4).fill(0.1));
});

test("a region gives its count, radii within the spread, and one speed", async () => {
  const world = await open(scene("grains"));
  const radii = world.radii().subarray(1, 601);
  expect(world.count).toBe(631);
  expect([Math.min(...radii), Math.max(...radii)]).toEqual([
    expect.closeTo(0.016, 3),
    expect.closeTo(0.024, 3),
  ]);
  const velocities = world.velocities();
  for (let i = 1; i <= 600; i++)
    expect(Math.hypot(velocities[2 * i], velocities[2 * i + 1])).toBeCloseTo(1, 5);
});

test.each([
  [[0.3, 0.7], 15 * 35],
  [[0.3, 0.2, 0.1], 15 * 10 * 5],
])("fluid fills %j on a lattice", async (max, count) => {
  const world = await open({
    version: 1,
    size: max.map(() => 1),
    materials: { water: { kind: "fluid", radius: 0.01 } },
    particles: [{ material: "water", region: { min: max.map(() => 0), max } }],
  });
  expect(world.count).toBe(count);
  for (const x of world.positions()) expect((x / 0.01) % 2).toBeCloseTo(1, 3);
});

test("a bad argument throws and changes nothing", async () => {
  const [world, twin] = [await open(scene("grains")), await open(scene("grains"))];
  const engine = engineOf(world);
  for (const seconds of [Number.NaN, -1, Infinity, "1", undefined, null]) {
    expect(() => world.step(seconds)).toThrow(/seconds must/);
  }
  for (const point of [
    [1],
    [1, 2, 3],
    [1, Number.NaN],
    [1e30, 0],
    ["1", 1],
    "12",
    null,
    undefined,
  ]) {
    expect(() => Object.assign(world, { gravity: point })).toThrow(/gravity must/);
    expect(() => world.grab(point)).toThrow(/point must/);
    expect(() => world.dragTo(point)).toThrow(/point must/);
  }
  expect(() => engine.release(10)).toThrow(/hand must/);
  expect(() => engine.pour(0, { material: 2, position: [1, 1], rate: 1, speed: 1 })).toThrow(
    /material must/,
  );
  expect(() => Object.assign(engine, { restitution: 2 })).toThrow(/restitution must/);
  for (const threads of [0, 1.5, "2"]) {
    await expect(createWorld(scene("grains"), { threads })).rejects.toThrow(/threads must/);
  }
  world.step(0.2);
  twin.step(0.2);
  expect(world.hash()).toBe(twin.hash());
});

test("a freed world throws, and others carry on", async () => {
  const [world, other] = [await open(scene("grains")), await open(scene("grains"))];
  world.free();
  for (const name of ["time", "count", "gravity", "threads"])
    expect(() => world[name]).toThrow(/freed/);
  for (const name of [
    "positions",
    "velocities",
    "radii",
    "ids",
    "bodies",
    "softBodies",
    "release",
    "stats",
    "save",
    "hash",
  ]) {
    expect(world[name]).toThrow(/freed/);
  }
  expect(() => world.step(1)).toThrow(/freed/);
  other.step(0.1);
  expect(other.time).toBeCloseTo(0.1);
});

test("a view is kept from frame to frame, and made anew when memory grows", async () => {
  const world = await open(pit(1000, 50));
  const engine = engineOf(world);
  expect(engine.motion()).toBe(engine.motion());
  const before = [...engine.motion()];
  (await open(pit(100_000, 2000))).step(0.01);
  expect([...engine.motion()]).toEqual(before);
});

test("phases are timed", async () => {
  const world = await open(pit(5000, 100));
  world.step(0.5);
  const { gridMs, solveMs } = engineOf(world).timings();
  expect(Math.min(gridMs, solveMs)).toBeGreaterThan(0);
});
