import { expect, test } from "vitest";
import { engineOf } from "../../www/engine/world.ts";
import { open, scene } from "./worlds.js";

const close = (...numbers) => numbers.map((number) => expect.closeTo(number, 4));

test("bodies are listed in scene order, fixed ones too, and a fixed one spins steadily", async () => {
  const world = await open(scene("everything"));
  expect(world.bodies().map(({ name }) => name)).toEqual(
    scene("everything").bodies.map(({ name }) => name),
  );
  expect(world.bodies()[0]).toEqual({
    name: "raft",
    position: close(1.5, 1.2),
    angle: expect.closeTo(0.1),
    velocity: close(0.2, 0),
    spin: 1,
  });
  world.step(0.25);
  expect(world.bodies()[4]).toMatchObject({
    position: close(2.2, 0.4),
    angle: expect.closeTo(0.5),
    spin: 2,
  });
});

test("each soft body has its own outline", async () => {
  const [jelly, balloon] = (await open(scene("everything"))).softBodies();
  for (const [x, y] of jelly.outline)
    expect(Math.max(Math.abs(x - 1.5), Math.abs(y - 2.5))).toBeCloseTo(0.2, 1);
  for (const [x, y] of balloon.outline) expect(Math.hypot(x - 1.6, y - 1.8)).toBeCloseTo(0.2, 1);
  expect(Math.min(jelly.outline.length, balloon.outline.length)).toBeGreaterThan(8);
});

test("links and debug lines have each of their kinds", async () => {
  const world = await open(scene("everything"));
  const engine = engineOf(world);
  expect([...engine.links()]).toEqual(
    close(0.35, 2.25, 0.35, 2.25, 0, 2.5, 2.5, 2.2, 2.9, 1, 1.5, 1.2, 0.6, 2.22, 2),
  );
  world.step(0.7);
  expect(new Set(engine.debugLines().filter((_, i) => i % 5 === 4))).toEqual(new Set([0, 1, 2, 3]));
});

test("the gjk overlay holds bodies still and measures them", async () => {
  const squares = async (x) => {
    const bodies = [2, x].map((at) => ({ box: [1, 1], position: [at, 2] }));
    const world = await open({ version: 1, size: [6, 4], bodies, view: { overlay: "gjk" } });
    world.step(0.5);
    return engineOf(world).gjk(0, 1);
  };
  expect(await squares(4)).toMatchObject({ distance: expect.closeTo(1), penetration: null });
  const { distance, penetration, difference } = await squares(2.75);
  expect([distance, penetration]).toEqual([0, close(0.25, 0)]);
  expect(difference).toContainEqual(close(0.25, 1));
});

test("particles can be picked, erased, added, removed and poured", async () => {
  const world = await open(scene("spheres"));
  const engine = engineOf(world);
  expect(engine.pick([1, 5, 1], [0, -1, 0])).toEqual([1, 1, 1]);
  expect(engine.pick([1, 5, 1], [0, 1, 0])).toBeNull();
  expect([engine.erase([1, 1, 1], 9), world.count, engine.removeParticle()]).toEqual([
    701,
    0,
    false,
  ]);
  expect([engine.addParticle(), [...world.ids()]]).toEqual([true, [701]]);
  engine.pour(3, { material: 0, position: [1, 1, 1], rate: 100, speed: 1 });
  world.step(0.5);
  engine.stopPour(3);
  world.step(0.5);
  expect(Math.abs(world.count - 51)).toBeLessThanOrEqual(2);
});

test("a saved spring keeps its length, and a saved pin its place on the body", async () => {
  const world = await open(scene("everything"));
  world.step(0.4);
  const saved = world.save();
  expect(saved.springs.map(({ length }) => length)).toEqual(close(0.5, 1.2));
  const before = [...engineOf(world).links()].map((x) => expect.closeTo(x, 2));
  expect([...engineOf(await open(saved)).links()]).toEqual(before);

  saved.soft[0].nodes.positions.pop();
  await expect(open(saved)).rejects.toMatchObject({ path: "soft[0].nodes" });
});
