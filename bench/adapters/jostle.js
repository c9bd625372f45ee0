// The library as it ships, from dist/lib.
import { createWorld, engineOf, wasmMemoryBytes } from "../../dist/lib/private.js";
import { sceneFile } from "../scene-file.js";

export async function create(scene) {
  const world = await createWorld(sceneFile(scene));
  const ofBodies = (key) => Float32Array.from(world.bodies().flatMap((body) => body[key]));
  let frames = 0;
  return {
    frame() {
      if (scene.gravityAt) world.gravity = scene.gravityAt(frames++ / 60);
      world.step(1 / 60);
    },
    positions: () => (scene.polygons ? ofBodies("position") : world.positions()),
    velocities: () => (scene.polygons ? ofBodies("velocity") : world.velocities()),
    counters: () => ({ steps: world.stats().steps, ...engineOf(world).timings() }),
    memoryBytes: wasmMemoryBytes,
    free: () => world.free(),
  };
}
