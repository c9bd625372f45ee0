// Shows that Firefox and WebKit draw each gallery scene, and reach the hash that Node reaches.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serveFolder } from "../../cli/server.js";
import { aptInstall } from "../../scripts/lib/chromium.js";
import { buildDist } from "../../scripts/lib/dist.js";
import { findProgram, galleryNames, siteDir } from "../../scripts/lib/paths.js";
import { run, TaskError, task } from "../../scripts/lib/process.js";
import { findFirefox, findWebKitDriver, startFirefox, startWebKit } from "./drivers.js";

const SECONDS = 0.25;
/** An empty box, with its outline, has far fewer. */
const LEAST_COLORS = 50;

const needsDisplay = process.platform === "linux" && !process.env.DISPLAY;

function useBrowsers() {
  const missing = [
    !findFirefox() && "firefox-esr",
    !findWebKitDriver() && "webkit2gtk-driver",
    ...(needsDisplay && !findProgram("xvfb-run")
      ? ["xvfb", "xauth", "libgl1-mesa-dri", "libegl1", "libgles2"]
      : []),
  ].filter(Boolean);
  if (missing.length > 0 && !aptInstall(missing)) {
    throw new TaskError(
      `Install these Debian packages, or their like, and try again: ${missing.join(" ")}`,
    );
  }
}

/** Runs in the page. */
async function playAndLook({ text, seconds }) {
  const state = () => document.documentElement.dataset.state;
  while (!window.jostle || state() === "loading")
    await new Promise((resolve) => setTimeout(resolve, 50));
  if (state() === "error") return { error: document.body.textContent };

  // By its text, since by name some scenes are fitted to the window.
  const { app } = window.jostle;
  await app.load(text);
  app.world.step(seconds);
  app.renderer.draw();
  const { width, height } = app.canvas;
  const copy = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  copy.drawImage(app.canvas, 0, 0);
  const colors = new Set(new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer)).size;
  return { hash: app.world.hash(), threads: app.world.threads, colors };
}

async function expectations(names) {
  const { createWorld } = await import("../../dist/lib/index.js");
  const expected = [];
  for (const name of names) {
    const text = readFileSync(join(siteDir, "scenes", `${name}.json`), "utf8");
    const world = await createWorld(text);
    world.step(SECONDS);
    expected.push({ name, text, hash: world.hash() });
    world.free();
  }
  return expected;
}

/** Prints a line for each scene, and returns how many failed. */
async function check(label, browser, url, expected) {
  let failures = 0;
  await browser.goto(`${url}?paused`);
  for (const { name, text, hash } of expected) {
    const seen = await browser.evaluate(playAndLook, { text, seconds: SECONDS });
    const fault =
      seen.error ||
      (seen.hash !== hash && `Node reached ${hash}`) ||
      (seen.colors < LEAST_COLORS && "nothing was drawn");
    const facts = `hash ${seen.hash}, ${seen.colors} colours, threads ${seen.threads}`;
    console.log(
      `${fault ? "FAIL" : "ok  "} ${label} ${name.padEnd(18)} ${facts}${fault ? `: ${fault}` : ""}`,
    );
    if (fault) failures++;
  }
  return failures;
}

await task(async () => {
  useBrowsers();
  const chosen = process.argv.slice(2);
  if (needsDisplay) {
    return run(
      "xvfb-run",
      ["--auto-servernum", process.execPath, fileURLToPath(import.meta.url), ...chosen],
      { results: true },
    );
  }
  const unknown = chosen.find((name) => !galleryNames().includes(name));
  if (unknown) throw new TaskError(`The gallery has no scene "${unknown}".`);
  await buildDist(["site", "lib"]);
  const expected = await expectations(chosen.length > 0 ? chosen : galleryNames());

  const server = await serveFolder(siteDir);
  let failures = 0;
  for (const [label, start] of [
    ["Firefox", startFirefox],
    ["WebKit ", startWebKit],
  ]) {
    const browser = await start();
    failures += await check(label, browser, server.url, expected).finally(browser.close);
  }
  await server.close();
  if (failures > 0) throw new TaskError(`${failures} of ${2 * expected.length} checks failed.`);
});
