import AxeBuilder from "@axe-core/playwright";
import { expect, openPage, test } from "./helpers.js";
import { DESKTOP, PHONE, press, savedOf } from "./page-helpers.js";

const SCENE = {
  version: 1,
  title: "A ball",
  size: [4, 3],
  tilt: true,
  materials: { balls: { radius: 0.1 } },
  particles: [{ material: "balls", positions: [[1, 1]] }],
  view: { colorBy: "speed" },
};

async function expectNoViolations(page, where) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
  expect.soft(found, where).toEqual([]);
}

for (const [name, options] of Object.entries({
  "a light desktop": { viewport: DESKTOP, colorScheme: "light" },
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test.describe(name, () => {
    test.use(options);

    test("axe finds nothing in any section or dialog", async ({ page }) => {
      await openPage(page, { scene: SCENE, query: "paused" });
      if (options.isMobile) await press(page, "Controls");
      for (const section of ["Look", "Physics", "Tilt", "Draw"]) {
        await press(page, section);
        if (section === "Draw") await press(page, "Fill");
        await expectNoViolations(page, section);
      }
      for (const opener of ["Keys and help", "Scenes: A ball"]) {
        await press(page, opener);
        await expect(page.getByRole("dialog")).toBeVisible();
        await expectNoViolations(page, opener);
        await page.keyboard.press("Escape");
      }
    });
  });
}

test("axe finds nothing in an error", async ({ page }) => {
  await openPage(page, { scene: "nowhere" });
  await expectNoViolations(page, "error");
});

test("a wall can be drawn with the keyboard alone", async ({ page }) => {
  await page.setViewportSize(DESKTOP);
  await openPage(page, { scene: SCENE, query: "paused" });
  const tabTo = async (locator, key) => {
    const focused = () => locator.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 40 && !(await focused()); presses++)
      await page.keyboard.press(key);
    await expect(locator).toBeFocused();
  };
  await tabTo(page.getByRole("button", { name: "Draw", exact: true }), "Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Wall" })).toHaveAttribute("aria-pressed", "true");
  await tabTo(page.locator("#canvas"), "Shift+Tab");
  for (const key of ["Enter", "Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  await expect.poll(async () => (await savedOf(page)).bodies?.[0].line).toHaveLength(2);
  expect((await savedOf(page)).gravity).toEqual([0, -9.81]);
});
