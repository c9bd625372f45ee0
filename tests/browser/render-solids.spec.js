import { expect, test } from "./helpers.js";
import { along, colorsAt, hue, huesAt, openStill, setView } from "./picture.js";

const marked = async (page, points) =>
  (await huesAt(page, ...points)).filter((name) => name !== "white").length;

test("a concave body is filled to its outline, and its hollow stays empty", async ({ page }) => {
  const polygon = [
    [0, 0],
    [3, 0],
    [3, 3],
    [2.5, 3],
    [2.5, 0.5],
    [0.5, 0.5],
    [0.5, 3],
    [0, 3],
  ];
  await openStill(page, { bodies: [{ polygon, position: [1, 1], color: "#f00" }] });
  expect(await huesAt(page, [1.2, 3.8], [2.5, 1.2], [3.8, 3.8])).toEqual(["red", "red", "red"]);
  expect(await marked(page, along([1.6, 1.6], [3.4, 3.9], 12))).toBe(0);
});

test("boxes, circles and lines are drawn where they are, and follow their bodies", async ({
  page,
}) => {
  await openStill(page, {
    bodies: [
      { box: [2, 0.4], position: [2, 3], spin: Math.PI / 2, fixed: true, color: "#f00" },
      { circle: 0.5, position: [5, 3], velocity: [2, 0], color: "#0f0" },
      {
        line: [
          [1, 0.5],
          [4, 1],
        ],
        color: "#00f",
      },
    ],
  });
  const points = [
    [2.8, 3],
    [2, 3.8],
    [5, 3],
    [7, 3],
    [2.5, 0.75],
  ];
  expect(await huesAt(page, ...points)).toEqual(["red", "white", "green", "white", "blue"]);
  await page.evaluate(() => window.jostle.world.step(1));
  expect(await huesAt(page, ...points)).toEqual(["white", "red", "white", "green", "blue"]);
});

test("soft bodies are solid shapes with no nodes showing", async ({ page }) => {
  await openStill(page, {
    soft: [
      { kind: "jelly", box: [2, 2], position: [2, 2.5], color: "#f00" },
      { kind: "balloon", circle: 1, position: [6, 2.5], color: "#00f" },
    ],
  });
  expect(new Set(await huesAt(page, ...along([1.1, 2], [2.9, 2], 30)))).toEqual(new Set(["red"]));
  expect(new Set(await huesAt(page, ...along([5.1, 2.4], [6.9, 2.4], 30)))).toEqual(
    new Set(["blue"]),
  );
  expect(await huesAt(page, [3.2, 2.5], [6.85, 3.35])).toEqual(["white", "white"]);
});

test("pins, rods, springs, emitters, drains and gates all show", async ({ page }) => {
  await openStill(page, {
    materials: { sand: { radius: 0.05, color: "#0f0" } },
    bodies: [{ name: "bob", circle: 0.4, position: [2, 2], color: "#f00" }],
    pins: [{ bodies: ["bob"], position: [2, 1] }],
    springs: [
      { bodies: ["bob"], from: [2, 2], to: [2, 4.5] },
      { bodies: ["bob"], from: [2, 2], to: [5, 2], frequency: 1 },
    ],
    emitters: [{ material: "sand", position: [6, 4], rate: 1 }],
    drains: [{ region: { min: [6, 0.5], max: [7, 1.5] } }],
    gates: [{ from: [3, 3], to: [5, 3] }],
  });
  expect(await marked(page, along([1.9, 1], [2.1, 1], 16)), "pin").toBeGreaterThan(3);
  expect(await marked(page, along([2, 2.6], [2, 4.4], 10)), "rod").toBe(10);
  expect(await marked(page, along([2.6, 2.04], [4.6, 2.04], 100)), "coils").toBeGreaterThan(10);
  expect(await huesAt(page, [6, 4]), "emitter").toEqual(["green"]);
  expect(await marked(page, along([6.1, 1], [6.9, 1], 10)), "drain").toBe(10);
  expect(await huesAt(page, ...along([3.2, 3], [4.8, 3], 30)), "gate").toEqual(
    expect.arrayContaining(["blue", "white"]),
  );
});

test("marks are drawn over the world until they are taken away", async ({ page }) => {
  await openStill(page, {});
  const square = [
    [1, 1],
    [3, 1],
    [3, 3],
    [1, 3],
  ];
  await setView(page, {
    marks: [
      { points: square, closed: true, color: "#f00" },
      { points: [[6, 2]], radius: 1 },
    ],
  });
  await expect.poll(() => huesAt(page, [1, 2], [7, 2], [4, 2])).toEqual(["red", "blue", "white"]);
  await setView(page, { marks: [] });
  expect(
    await marked(page, [
      [1, 2],
      [7, 2],
    ]),
  ).toBe(0);
});

test("the debug view shows a contact", async ({ page }) => {
  await openStill(page, {
    gravity: [0, -9.81],
    bodies: [
      { circle: 1, position: [4, 2], color: "#0f0" },
      { box: [4, 1], position: [4, 0.5], fixed: true },
    ],
  });
  await page.evaluate(() => window.jostle.world.step(0.5));
  expect(await huesAt(page, [4.01, 1])).not.toEqual(["red"]);
  await setView(page, { debug: true });
  await expect.poll(() => huesAt(page, ...along([3.97, 1], [4.03, 1], 7))).toContain("red");
});

test("the Minkowski difference holds the origin exactly when the shapes overlap", async ({
  page,
}) => {
  const tintBesideOrigin = async (gap) => {
    await page.goto("about:blank");
    await openStill(page, {
      bodies: [1, 2 + gap].map((x) => ({ box: [1, 1], position: [x, 1], fixed: true })),
      view: { overlay: "gjk" },
    });
    const [color] = await colorsAt(page, [4.1, 1.8]);
    return hue(color);
  };
  expect(await tintBesideOrigin(0.3)).toBe("white");
  expect(await tintBesideOrigin(-0.3)).not.toBe("white");
});
