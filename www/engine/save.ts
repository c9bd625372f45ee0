// Writes a world's present state as a scene.
import { shortDecimal } from "./decimal.js";
import type { WasmEngine } from "./engine.js";
import { materialIndicesOf, radiiOf, rowsOf, vectorsOf } from "./readout.js";
import type { LoadedScene, ParticleGroup, Scene } from "./scene.js";

/** One group for each run of one material, which keeps the order of creation. */
function particleGroups(engine: WasmEngine, materials: LoadedScene["materials"]): ParticleGroup[] {
  const [positions, velocities] = (["position", "velocity"] as const).map((quantity) =>
    rowsOf(vectorsOf(engine, quantity), engine.dimension, shortDecimal),
  );
  const [indices, radii] = [materialIndicesOf(engine), radiiOf(engine)];
  const entries = Object.entries(materials);
  const groups: ParticleGroup[] = [];
  for (let start = 0, end = 0; start < indices.length; start = end) {
    while (indices[end] === indices[start]) end++;
    const [material, { radius, spread }] = entries[indices[start]];
    const ownRadii = radii.subarray(start, end);
    const isPlain = spread === 0 && ownRadii.every((own) => own === Math.fround(radius));
    groups.push({
      material,
      positions: positions.slice(start, end),
      velocities: velocities.slice(start, end),
      ...(!isPlain && { radii: Array.from(ownRadii, shortDecimal) }),
    });
  }
  return groups;
}

export function savedScene(engine: WasmEngine): Scene {
  const { live } = engine;
  const scene: LoadedScene = structuredClone({ ...engine.scene, particles: [] });
  scene.gravity = engine.gravity;
  scene.drag = engine.drag;
  scene.walls.restitution = shortDecimal(live.wallRestitution());
  Object.values(scene.materials).forEach((material, index) => {
    material.radius = shortDecimal(live.materialRadius(index));
    material.restitution = shortDecimal(live.materialRestitution(index));
  });
  scene.emitters.forEach((emitter, index) => {
    if (emitter.count !== undefined) emitter.count = live.remaining(index);
  });
  scene.particles = particleGroups(engine, scene.materials);
  const used = Object.entries(scene).filter(([, value]) => !Array.isArray(value) || value.length);
  // `version` leads, so that a reader finds it without passing over the particles.
  return { version: scene.version, size: scene.size, ...Object.fromEntries(used) };
}
