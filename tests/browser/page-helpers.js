import { expect } from "./helpers.js";

/** Wide enough for the desktop layout, and no larger. */
export const DESKTOP = { width: 800, height: 520 };
export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const expectState = (page, state) =>
  expect(page.locator("html")).toHaveAttribute("data-state", state);

export const countOf = (page) => page.evaluate(() => window.jostle.world.count);
export const timeOf = (page) => page.evaluate(() => window.jostle.world.time);
export const savedOf = (page) => page.evaluate(() => window.jostle.world.save());
export const positionsOf = (page) => page.evaluate(() => [...window.jostle.world.positions()]);
export const advance = (page, seconds) =>
  page.evaluate((by) => window.jostle.world.step(by), seconds);

/** Where a point of the world is on the screen, once the layout has settled. */
export const onScreen = (page, point) =>
  page.evaluate(async (inWorld) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return window.jostle.app.renderer.toClient(inWorld);
  }, point);

/** Presses the mouse at the first point of the world, drags through the rest, and lets go. */
export async function stroke(page, first, ...rest) {
  await page.mouse.move(...(await onScreen(page, first)));
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...(await onScreen(page, point)));
  await page.mouse.up();
}

/** Returns a function that sends real touches: `touch("touchStart", [x, y], [x, y])`. */
export async function touchscreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}
