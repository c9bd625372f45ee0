import { expect, test } from "./helpers.js";
import { brightness, colorsAt, huesAt, openStill } from "./picture.js";

function spheres(red, blue, blueRadius = 1) {
  return {
    size: [10, 10, 10],
    materials: { red: { radius: 1, color: "#f00" }, blue: { radius: blueRadius, color: "#00f" } },
    particles: [
      { material: "red", positions: [red] },
      { material: "blue", positions: [blue] },
    ],
  };
}

const face = (page, yaw, pitch = 0) =>
  page.evaluate((angles) => void Object.assign(window.jostle.app.renderer.camera, angles), {
    yaw,
    pitch,
  });

test("the nearer sphere hides the farther, from either side", async ({ page }) => {
  await openStill(page, spheres([5, 5, 8], [5, 5, 2]));
  await face(page, 0);
  expect(await huesAt(page, [5, 5, 5])).toEqual(["red"]);
  await face(page, Math.PI);
  expect(await huesAt(page, [5, 5, 5])).toEqual(["blue"]);
});

test("depth follows the surface: a sphere bulges in front of a nearer centre", async ({ page }) => {
  await openStill(page, spheres([5, 5, 5.4], [6.2, 5, 5], 2));
  await face(page, 0);
  expect(await huesAt(page, [5.3, 5, 6.4], [4.25, 5, 6])).toEqual(["blue", "red"]);
});

test("a sphere casts a shadow on the floor", async ({ page }) => {
  await openStill(page, spheres([3, 3, 7], [8, 8, 2]));
  const [shadow, floor] = await colorsAt(page, [2.6, 0, 6.3], [7.4, 0, 7.4]);
  expect(brightness(shadow)).toBeLessThan(0.85 * brightness(floor));
});

test("after an orbit and a zoom, a ray through a sphere's picture picks it", async ({ page }) => {
  await openStill(page, spheres([3, 6, 7], [7, 4, 3]));
  const { picked, dragged } = await page.evaluate(() => {
    const { renderer, engine } = window.jostle.app;
    renderer.camera.orbit(0.7, -0.6);
    renderer.camera.zoom(1.3);
    const client = renderer.toClient([3, 6, 7]);
    const { origin, direction } = renderer.ray(...client);
    return {
      picked: engine.pick(origin, direction),
      dragged: renderer.toWorld(...client, [3, 6, 7]),
    };
  });
  const centre = [3, 6, 7].map((value) => expect.closeTo(value));
  expect([picked, dragged]).toEqual([centre, centre]);
  expect(await huesAt(page, [3, 6, 7])).toEqual(["red"]);
});
