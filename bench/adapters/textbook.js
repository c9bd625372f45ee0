// The two solvers in ../textbook.   method: "verlet" or "euler"; rate: steps a second.
import { readFileSync } from "node:fs";

const MODULE = new URL(
  "../textbook/target/wasm32-unknown-unknown/release/textbook.wasm",
  import.meta.url,
);

export async function create(scene, { method, rate }) {
  const { exports } = (await WebAssembly.instantiate(readFileSync(MODULE))).instance;
  const count = scene.positions.length / 2;
  const discs = exports.create(
    count,
    ...scene.size,
    scene.radius,
    scene.gravity,
    scene.restitution,
  );
  const view = (address) => new Float32Array(exports.memory.buffer, address, 2 * count);
  view(exports.positions(discs)).set(scene.positions);
  view(exports.velocities(discs)).set(scene.velocities);

  let frames = 0;
  let steps = 0;
  return {
    frame() {
      frames++;
      for (; steps < Math.floor((frames * rate) / 60); steps++) exports[method](discs, 1 / rate);
    },
    positions: () => view(exports.positions(discs)).slice(),
    velocities: () => view(exports.velocities(discs)).slice(),
    counters: () => ({ steps }),
  };
}
