import AxeBuilder from "@axe-core/playwright";
import { expect, openPage } from "./helpers.js";
import { emulatePhone, gravityIn, near, TILTING, test } from "./phone-helpers.js";

const cornerOnPage = (page) => page.evaluate(() => window.jostle.app.renderer.toClient([0, 0]));

test("the page opens on a toy shaped to the screen, which stays fixed to the glass", async ({
  page,
}) => {
  const phone = await emulatePhone(page);
  await phone.rotateScreen(0);
  await openPage(page, { query: "paused" });
  const [width, height] = await page.evaluate(() => window.jostle.app.scene.size);
  expect(height / width).toBeCloseTo(2, 0);
  const secondsToFall = Math.sqrt((2 * height) / Math.hypot(...(await gravityIn(page)())));
  expect(secondsToFall).toBeCloseTo(1, 0.5);
  const [x, y] = await cornerOnPage(page);
  expect([x < 120, y > 240]).toEqual([true, true]);

  // With the phone's top to the left, the box's bottom left corner is at the page's bottom right.
  await phone.hold({ beta: 0, gamma: -90 });
  await phone.rotateScreen(90);
  await expect.poll(gravityIn(page)).toEqual(near([-9.81, 0]));
  await expect
    .poll(async () => (await cornerOnPage(page)).map((at, axis) => at > [240, 120][axis]))
    .toEqual([true, true]);
});

test("other scenes turn with the screen", async ({ page }) => {
  const phone = await emulatePhone(page, { beta: 0, gamma: -90 });
  await phone.rotateScreen(0);
  await openPage(page, { scene: TILTING, query: "paused" });
  await expect.poll(gravityIn(page)).toEqual(near([-10, 0]));
  await phone.rotateScreen(90);
  await expect.poll(gravityIn(page)).toEqual(near([0, -10]));
  expect((await cornerOnPage(page))[0]).toBeLessThan(240);
});

for (const [shape, viewport] of Object.entries({
  tall: { width: 320, height: 760 },
  wide: { width: 900, height: 340 },
})) {
  test(`one tap fills a ${shape} box with sand, water, jelly or balls`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await openPage(page, { query: "paused" });
    const contents = () =>
      page.evaluate(() => {
        const { world, app } = window.jostle;
        if (world.softBodies().length > 0) return "Jelly";
        const [material] = Object.values(app.scene.materials);
        if (world.count < 300) return "next to nothing";
        return material.kind === "fluid" ? "Water" : material.friction > 0 ? "Sand" : "Balls";
      });
    for (const name of ["Sand", "Water", "Jelly", "Balls"]) {
      const button = page.getByRole("button", { name, exact: true });
      await button.click();
      await expect(button).toHaveAttribute("aria-pressed", "true");
      expect(await contents()).toBe(name);
    }
  });
}

test("a slower device gets fewer particles", async ({ page }) => {
  // Each reading of the clock, except the engine's own, moves it on by a trial's time.
  await page.addInitScript(() => {
    const trialMs = Number(new URLSearchParams(location.search).get("trial"));
    let clock = 0;
    performance.now = () => {
      if (!new Error().stack.includes("wasm")) clock += trialMs;
      return clock;
    };
  });
  const countAt = async (trialMs) => {
    await openPage(page, { query: `embed&paused&trial=${trialMs}` });
    return page.evaluate(() => window.jostle.world.count);
  };
  expect((await countAt(100)) / (await countAt(175))).toBeCloseTo(1.75 ** (2 / 3), 1);
});

test("the toy is thinned by lasting overload, and not by a low frame rate", async ({ page }) => {
  await openPage(page, { query: "paused" });
  const shareLeftAfter = (load) =>
    page.evaluate((load) => {
      const { app, world } = window.jostle;
      const { count } = world;
      const second = {
        count,
        load,
        speed: 0.9,
        framesPerSecond: 30,
        frameMs: 33 * load,
        stepMs: 0.1,
        stepsPerSecond: 900,
      };
      for (let seconds = 0; seconds < 3; seconds++) app.emit("second", second);
      return world.count / count;
    }, load);
  expect(await shareLeftAfter(3 / 33)).toBe(1);
  expect(await shareLeftAfter(0.95)).toBeCloseTo(0.8, 2);
});

test("axe finds nothing in the toy's controls on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.addInitScript(() => {
    DeviceOrientationEvent.requestPermission = async () => "prompt";
  });
  await openPage(page, { query: "paused" });
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("button", { name: "Enable tilt" })).toBeVisible();
  await expect(page.getByRole("slider", { name: "Tilt" })).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});
