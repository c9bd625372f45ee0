import type { LoadedScene, Scene } from "./scene.js";

/** Spells out the defaults that src/scene applies; a test holds the two together. */
export function withDefaults(scene: Scene): LoadedScene {
  const solid = () => ({
    position: [0, 0],
    angle: 0,
    velocity: [0, 0],
    spin: 0,
    density: 1000,
    restitution: 0,
    friction: 0.5,
  });
  const material = {
    kind: "grain",
    spread: 0,
    density: 1000,
    restitution: 0,
    friction: 0,
  } as const;
  const materials = Object.entries(scene.materials ?? {});
  return {
    gravity: scene.size.map((_, axis) => (axis === 1 ? -9.81 : 0)),
    tilt: false,
    seed: 1,
    drag: 0,
    particles: [],
    emitters: [],
    drains: [],
    gates: [],
    pins: [],
    springs: [],
    charts: [],
    controls: [],
    ...scene,
    walls: { restitution: 0, friction: 0.5, ...scene.walls },
    materials: Object.fromEntries(materials.map(([name, own]) => [name, { ...material, ...own }])),
    bodies: (scene.bodies ?? []).map((body) => ({ ...solid(), fixed: "line" in body, ...body })),
    soft: (scene.soft ?? []).map((soft) => ({ ...solid(), ...soft })),
    view: { colorBy: "material", surface: true, debug: false, tool: "grab", ...scene.view },
  };
}
