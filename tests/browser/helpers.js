import { deflateRawSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { serveFolder } from "../../cli/server.js";
import { root } from "../../scripts/lib/paths.js";

export { expect };

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  baseURL: ({}, use) => use(process.env.JOSTLE_TEST_URL),

  /** An uncaught exception in the page fails the test. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    await use(page);
    expect(errors, "uncaught exceptions in the page").toEqual([]);
  },

  /** The site's address on another origin: a sub-path of a static host that sends no special headers. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  plainHost: async ({}, use) => {
    const server = await serveFolder(`${root}dist`, { headers: {} });
    await use(`http://127.0.0.1:${server.port}/site/`);
    await server.close();
  },
});

/** The `#scene=` part of an address that holds a whole scene. */
export const sceneHash = (scene) =>
  `#scene=${deflateRawSync(JSON.stringify(scene)).toString("base64url")}`;

/** Opens the page, with a gallery name or a scene object if given, and waits until it has loaded. */
export async function openPage(page, { scene, query = "", site = "./" } = {}) {
  const named = typeof scene === "string";
  const search = [named && `scene=${scene}`, query].filter(Boolean).join("&");
  await page.goto(`${site}${search && `?${search}`}${scene && !named ? sceneHash(scene) : ""}`);
  await expect(page.locator("html")).toHaveAttribute("data-state", /running|paused|asleep|error/);
}

/** What a locator or page shows, as `{ width, height, data }` with four bytes a pixel, top row first. */
export async function pixelsOf(target) {
  const page = target.page?.() ?? target;
  const png = (await target.screenshot()).toString("base64");
  const { width, height, base64 } = await page.evaluate(async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d", {
      willReadFrequently: true,
    });
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    let text = "";
    for (let i = 0; i < data.length; i += 8192)
      text += String.fromCharCode(...data.subarray(i, i + 8192));
    return { width: image.width, height: image.height, base64: btoa(text) };
  }, png);
  return { width, height, data: Buffer.from(base64, "base64") };
}
