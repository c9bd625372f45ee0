import { expect, test } from "vitest";
import { affordableDetail, createOverloadWatch, measureLoad } from "../../www/phone/capacity.ts";
import { fitScene } from "../../www/phone/fit-scene.ts";

const square = {
  version: 1,
  size: [4, 4],
  materials: { ball: { radius: 0.04 } },
  particles: [{ material: "ball", region: { min: [0, 2], max: [4, 4] }, count: 100 }],
  bodies: [
    { name: "wheel", circle: 0.3, position: [1, 1] },
    {
      line: [
        [0, 0],
        [4, 2],
      ],
    },
  ],
  pins: [{ bodies: ["wheel"], position: [1, 1] }],
};

test("fitting keeps the area and the share that is filled, and leaves the source alone", () => {
  const before = JSON.stringify(square);
  const fitted = fitScene(square, 4 / 9, 4);
  expect(fitted.size).toEqual([2.667, 6]);
  expect(fitted.materials.ball.radius).toBe(0.02);
  expect(fitted.particles[0]).toMatchObject({
    count: 400,
    region: { min: [0, 3], max: fitted.size },
  });
  expect(fitted.bodies[0]).toMatchObject({ circle: 0.3, position: [0.6667, 1.5] });
  expect(fitted.bodies[1].line[1]).toEqual([2.667, 3]);
  expect(fitted.pins[0].position).toEqual(fitted.bodies[0].position);
  expect(JSON.stringify(square)).toBe(before);
});

test.each([0, Number.NaN, 1e-3, Number.POSITIVE_INFINITY])(
  "an aspect of %d gives a usable box",
  (aspect) => {
    expect(Math.min(...fitScene(square, aspect, 1).size)).toBeGreaterThan(2.5);
  },
);

async function runTrials(msOfTrial) {
  const counts = { clock: 0, trials: 0, freed: 0 };
  const world = {
    step() {
      counts.clock += msOfTrial(counts.trials++);
    },
    free: () => counts.freed++,
  };
  const load = await measureLoad(
    async () => world,
    () => counts.clock,
  );
  return { load, ...counts };
}

test("the trials see past a cold start and an interruption", async () => {
  const { load, trials, freed } = await runTrials((trial) => [100, 60, 20, 20][trial] ?? 200);
  expect(load).toBeCloseTo(0.02);
  expect([trials, freed]).toEqual([5, 5]);
});

test("a slow device is not kept waiting", async () => {
  expect(await runTrials(() => 700)).toMatchObject({ load: 0.7, trials: 2 });
});

test("a device eight times as fast gets four times the particles", () => {
  expect(affordableDetail(0.01) / affordableDetail(0.08)).toBeCloseTo(4);
});

test("33 ms frames with 3 ms of work are no overload", () => {
  const lasted = createOverloadWatch();
  expect(Array.from({ length: 60 }, () => lasted(3 / 33))).not.toContain(true);
});

test("only three overloaded seconds in a row count", () => {
  const loads = [1, 1, 0.3, 1, 1, 1, 1, 1, 1];
  expect(loads.map(createOverloadWatch()).map(Number)).toEqual([0, 0, 0, 0, 0, 1, 0, 0, 1]);
});
