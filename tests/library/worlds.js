// Scenes and worlds for the library's tests.
import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { createWorld, SceneError } from "../../www/engine/index.ts";

export const dataFile = (name) => new URL(`data/${name}.json`, import.meta.url);
export const sceneText = (name) => readFileSync(dataFile(name), "utf8");
export const scene = (name) => JSON.parse(sceneText(name));

/** A world that is freed when the test ends. */
export async function open(source) {
  const world = await createWorld(source);
  onTestFinished(() => world.free());
  return world;
}

/** The `SceneError` with which `source` must be refused. */
export async function refusal(source) {
  const error = await open(source).then(
    () => "no error",
    (error) => error,
  );
  expect(error).toBeInstanceOf(SceneError);
  return error;
}

/** `count` balls of radius 0.5 at packing 0.6, in a box of `width`. */
export function pit(count, width) {
  const depth = Math.ceil((count * Math.PI) / 4 / 0.6 / width);
  return {
    version: 1,
    size: [width, 2 * depth],
    materials: { ball: { radius: 0.5 } },
    particles: [{ material: "ball", region: { min: [0, 0], max: [width, depth] }, count }],
  };
}
