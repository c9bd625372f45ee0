import { expect, sceneHash } from "./helpers.js";
import {
  emulatePhone,
  expectState,
  gravityIn,
  loadedFrame,
  near,
  SMALL,
  TILTING,
  test,
  timeIn,
} from "./phone-helpers.js";

const RECORD = `<script>
  const heard = [];
  addEventListener("message", (event) => heard.push(event.data));
</script>`;
const element = (site, scene, attributes = "") =>
  `<script src="${site}embed.js"></script>
  <jostle-sim style="width:360px" scene="${scene}" ${attributes}></jostle-sim>`;
const heard = (page, kind) => () =>
  page.evaluate((kind) => heard.filter((message) => message.jostle === kind), kind);

test("the element makes its frame only when the reader nears it", async ({
  page,
  openArticle,
  plainHost,
}) => {
  await openArticle(
    `<div style="height:3000px"></div>${element(plainHost, "tilt-sand", 'paused label="Sand"')}`,
  );
  await page.evaluate(() => {
    document.querySelector("jostle-sim").set("gravity", 3);
    return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  await expect(page.locator("iframe")).toHaveCount(0);

  await page.locator("jostle-sim").scrollIntoViewIfNeeded();
  await expect(page.locator("iframe")).toHaveAttribute("title", "Sand");
  const frame = await loadedFrame(page);
  await expectState(frame, "paused");
  await expect.poll(gravityIn(frame)).toEqual([0, -3]);
});

test("the article drives the figure and hears its statistics", async ({
  page,
  openArticle,
  baseURL,
}) => {
  await openArticle(element(baseURL, baseURL + sceneHash(SMALL)));
  const sim = page.locator("jostle-sim");
  const frame = await loadedFrame(page);
  const stats = await sim.evaluate(
    (sim) =>
      new Promise((resolve) =>
        sim.addEventListener("jostle-stats", ({ detail }) => detail.time > 0 && resolve(detail)),
      ),
  );
  expect(stats).toMatchObject({ count: 80, kineticEnergy: expect.any(Number) });

  await sim.evaluate((sim) => {
    sim.pause();
    sim.reset();
  });
  await expect.poll(() => timeIn(frame)).toBe(0);
  await sim.evaluate((sim) => sim.play());
  await expect.poll(() => timeIn(frame)).toBeGreaterThan(0);

  await sim.evaluate(
    (sim, scene) => sim.setAttribute("scene", scene),
    sceneHash({ ...SMALL, title: "Other" }),
  );
  expect(await (await loadedFrame(page)).title()).toBe("Other");
});

test("only the parent is heard, and a bad command is answered and changes nothing", async ({
  page,
  openArticle,
  figure,
}) => {
  await openArticle(`${RECORD}${figure(SMALL)}<iframe srcdoc="A neighbour"></iframe>`);
  const frame = await loadedFrame(page);
  await expect.poll(heard(page, "ready")).toHaveLength(1);
  await page.frames()[2].evaluate(() => parent.frames[0].postMessage({ jostle: "pause" }, "*"));
  await frame.evaluate(() => postMessage({ jostle: "pause" }, "*"));
  await page.evaluate(() => {
    const messages = [
      null,
      "pause",
      { jostle: "set", name: "gravity", value: "3" },
      { jostle: "stop" },
    ];
    for (const message of messages) frames[0].postMessage(message, "*");
  });
  await expect.poll(heard(page, "error")).toEqual([
    { jostle: "error", message: "The value of gravity must be a number from -50 to 50." },
    { jostle: "error", message: expect.stringContaining("must be one of") },
  ]);
  await expectState(frame, "running");
  expect(await gravityIn(frame)()).toEqual([0, -10]);
  expect(await heard(page, "stats")()).toEqual([]);
});

test("a scene that cannot load is reported to the article", async ({
  page,
  openArticle,
  baseURL,
}) => {
  await openArticle(RECORD + element(baseURL, "no-such-scene"));
  await expect
    .poll(heard(page, "error"))
    .toEqual([{ jostle: "error", message: expect.stringContaining("no-such-scene") }]);
});

test("tilt is relayed to a frame that the browser keeps it from", async ({
  page,
  openArticle,
  baseURL,
}) => {
  // As in Firefox: the frame's listeners are never called.
  await page.addInitScript(() => {
    if (parent === window) return;
    for (const type of ["deviceorientation", "devicemotion"]) {
      addEventListener(type, (event) => event.stopImmediatePropagation());
    }
  });
  const phone = await emulatePhone(page, { beta: 0, gamma: -90 });
  await openArticle(element(baseURL, sceneHash(TILTING)));
  const frame = await loadedFrame(page);
  await expect.poll(gravityIn(frame)).toEqual(near([-10, 0]));
  await phone.hold({ shake: [-9.81, 0, 0] });
  await expect.poll(gravityIn(frame)).toEqual(near([10, -10]));
  await expect(frame.locator(".tilt-note")).toBeHidden();
});
