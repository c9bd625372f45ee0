import { expect, test } from "./helpers.js";
import { along, brightness, colorsAt, openStill } from "./picture.js";

const legendOf = (page) => page.evaluate(() => window.jostle.app.renderer.legend());

function moving(colorBy, velocities) {
  const positions = along([1, 2], [7, 2], velocities.length);
  const particles = [{ material: "ball", positions, velocities }];
  return {
    positions,
    scene: { materials: { ball: { radius: 0.3 } }, particles, view: { colorBy } },
  };
}

test("faster is lighter, and the legend gives a round range with its unit", async ({ page }) => {
  const { positions, scene } = moving(
    "speed",
    [0, 1.5, -3, 4.6].map((speed) => [0, speed]),
  );
  await openStill(page, scene);
  const levels = (await colorsAt(page, ...positions)).map(brightness);
  expect(levels).toEqual(levels.toSorted((a, b) => a - b));
  expect(levels[3]).toBeGreaterThan(levels[0] + 80);
  expect(await legendOf(page)).toMatchObject({ unit: "m/s", min: 0, max: 5 });
  await expect(page.getByRole("img", { name: "Speed, coloured from 0 to 5 m/s" })).toBeVisible();
});

test("velocity fills the RGB cube on both sides of rest", async ({ page }) => {
  const { positions, scene } = moving("velocity", [
    [0, 0],
    [2, 0],
    [-2, 0],
    [0, 2],
    [0, -2],
  ]);
  await openStill(page, scene);
  const [rest, right, left, up, down] = await colorsAt(page, ...positions);
  expect(Math.max(...rest) - Math.min(...rest)).toBeLessThan(3);
  expect(right[0] - rest[0]).toBeGreaterThan(90);
  expect(left[0] - rest[0]).toBeLessThan(-90);
  expect(up[1] - rest[1]).toBeGreaterThan(90);
  expect(down[1] - rest[1]).toBeLessThan(-90);
  expect(await legendOf(page)).toMatchObject({ min: -2, max: 2 });
});

test("pressure is lighter at the foot of a column", async ({ page }) => {
  const positions = along([0.26, 0.25], [0.26, 4.25], 9);
  await openStill(page, {
    size: [0.52, 5],
    gravity: [0, -9.81],
    materials: { ball: { radius: 0.25 } },
    particles: [{ material: "ball", positions }],
    view: { colorBy: "pressure" },
  });
  await page.evaluate(() => window.jostle.world.step(1));
  const [foot, head] = await colorsAt(page, positions[1], positions[8]);
  expect(brightness(foot)).toBeGreaterThan(brightness(head) + 30);
  expect((await legendOf(page)).unit).toBe("N/m");
});
