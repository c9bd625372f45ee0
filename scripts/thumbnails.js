// Usage: node scripts/thumbnails.js [NAME...]   Renders the gallery's thumbnails from its scenes.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { serveFolder } from "../cli/server.js";
import { launchChromium, useChromium } from "./lib/chromium.js";
import { buildDist } from "./lib/dist.js";
import { root, siteDir } from "./lib/paths.js";
import { TaskError, task } from "./lib/process.js";

const SIZE = { width: 480, height: 300 };
const USUAL_SECONDS = 2;
/**
 * When a scene looks most like itself, where that is not at the usual time.
 * @type {Record<string, number>}
 */
const SECONDS = {};

/**
 * Runs in the page, and returns a data URL.
 * @param {number} seconds
 */
function render(seconds) {
  const { world, renderer, canvas } = window.jostle.app;
  world.step(seconds);
  renderer.view.insets = { top: 8, right: 8, bottom: 8, left: 8 };
  renderer.draw();
  return canvas.toDataURL("image/webp", 0.8);
}

await task(async () => {
  const gallery = readdirSync(join(root, "scenes"))
    .filter((file) => file.endsWith(".json"))
    .map((file) => basename(file, ".json"));
  const names = process.argv.length > 2 ? process.argv.slice(2) : gallery;
  const unknown = names.find((name) => !gallery.includes(name));
  if (unknown)
    throw new TaskError(`There is no scene "${unknown}". Choose from: ${gallery.join(", ")}.`);

  await buildDist(["site"]);
  useChromium();
  const folder = join(root, "www/public/thumbnails");
  mkdirSync(folder, { recursive: true });
  const server = await serveFolder(siteDir);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: SIZE, colorScheme: "dark" });
    for (const name of names) {
      await page.goto(`${server.url}?embed&paused&scene=${name}`);
      await page.waitForSelector("html[data-state=paused]");
      const url = await page.evaluate(render, SECONDS[name] ?? USUAL_SECONDS);
      const image = Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
      writeFileSync(join(folder, `${name}.webp`), image);
      console.log(`${name}.webp  ${(image.length / 1000).toFixed(1)} KB`);
    }
  } finally {
    await browser.close();
    await server.close();
  }
});
