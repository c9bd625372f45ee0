import { expect, openPage } from "./helpers.js";

/** The inside of the box in the light theme, which tests get unless they ask. */
export const WHITE = [255, 255, 255];

/** Opens a weightless 8 by 5 box, paused, with `changes` made to its scene. */
export async function openStill(page, changes) {
  const size = changes.size ?? [8, 5];
  const scene = { version: 1, size, gravity: size.map(() => 0), ...changes };
  await openPage(page, { scene, query: "embed&paused" });
  await expect(page.locator("html")).toHaveAttribute("data-state", "paused");
}

export const setView = (page, changes) =>
  page.evaluate((view) => void Object.assign(window.jostle.app.renderer.view, view), changes);

/** Draws, and returns the canvas's red, green and blue at each point of the world. */
export function colorsAt(page, ...points) {
  return page.evaluate((places) => {
    const { renderer, canvas } = window.jostle.app;
    renderer.draw();
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
      willReadFrequently: true,
    });
    copy.drawImage(canvas, 0, 0);
    const { left, top, width } = canvas.getBoundingClientRect();
    const ratio = canvas.width / width;
    return places.map((place) => {
      const [x, y] = renderer.toClient(place);
      const pixel = copy.getImageData(
        Math.floor((x - left) * ratio),
        Math.floor((y - top) * ratio),
        1,
        1,
      );
      return [...pixel.data.subarray(0, 3)];
    });
  }, points);
}

/** Names a colour by its strongest channel, so that a test need not know how it was shaded. */
export function hue(color) {
  const strongest = Math.max(...color);
  if (strongest - Math.min(...color) > 60)
    return ["red", "green", "blue"][color.indexOf(strongest)];
  return Math.min(...color) > 250 ? "white" : "grey";
}

export const huesAt = async (page, ...points) => (await colorsAt(page, ...points)).map(hue);

export const brightness = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;

/** `count` points evenly spread from one point to another, both included. */
export const along = (from, to, count) =>
  Array.from({ length: count }, (_, i) =>
    from.map((start, axis) => start + ((to[axis] - start) * i) / (count - 1)),
  );
