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

function updateSolids(engine: WasmEngine, { bodies, pins, springs, soft }: LoadedScene): void {
  rowsOf(engine.bodyPoses(), 6, shortDecimal).forEach(([x, y, angle, vx, vy, spin], index) => {
    Object.assign(bodies[index], { position: [x, y], angle, velocity: [vx, vy], spin });
  });
  const links = rowsOf(engine.links(), 5, shortDecimal);
  pins.forEach((pin, index) => {
    pin.position = links[index].slice(2, 4);
  });
  springs.forEach((spring, index) => {
    const { from, to } = spring;
    spring.length ??= shortDecimal(Math.fround(Math.hypot(to[0] - from[0], to[1] - from[1])));
    spring.from = links[pins.length + index].slice(0, 2);
    spring.to = links[pins.length + index].slice(2, 4);
  });
  soft.forEach((body, index) => {
    const nodes = rowsOf(engine.live.softNodes(index), 4, shortDecimal);
    body.nodes = {
      positions: nodes.map((node) => node.slice(0, 2)),
      velocities: nodes.map((node) => node.slice(2)),
    };
  });
}

export function savedScene(engine: WasmEngine): Scene {
  const { live } = engine;
  const scene: LoadedScene = structuredClone({ ...engine.scene, particles: [] });
  scene.gravity = engine.gravity;
  scene.drag = engine.drag;
  if (engine.sharedRestitution !== undefined) {
    const surfaces = [scene.walls, Object.values(scene.materials), scene.bodies, scene.soft].flat();
    for (const surface of surfaces) surface.restitution = engine.sharedRestitution;
  }
  updateSolids(engine, scene);
  Object.values(scene.materials).forEach((material, index) => {
    material.radius = shortDecimal(live.materialRadius(index));
  });
  scene.emitters.forEach((emitter, index) => {
    if (emitter.count !== undefined) emitter.count = live.remaining(index);
  });
  scene.particles = particleGroups(engine, scene.materials);
  const used = Object.entries(scene).filter(([, value]) => !Array.isArray(value) || value.length);
  // `version` leads, so that a reader finds it without passing over the particles.
  return { version: scene.version, size: scene.size, ...Object.fromEntries(used) };
}
