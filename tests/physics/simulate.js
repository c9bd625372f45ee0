// Runs scenes through the public library, and reads plain figures off them.
import { createWorld } from "../../www/engine/index.ts";

/** Gives `use` a world made from `scene`, and frees it afterwards. */
export async function withWorld(scene, use) {
  const world = await createWorld({ version: 1, ...scene });
  try {
    return await use(world);
  } finally {
    world.free();
  }
}

/** Runs for `seconds`, and lists what `read` returns after each `interval`. */
export function sample(world, seconds, interval, read) {
  return Array.from({ length: Math.round(seconds / interval) }, () => {
    world.step(interval);
    return read(world);
  });
}

/** Splits a flat array into one array a particle. */
export function rows(flat, dimension = 2) {
  return Array.from({ length: flat.length / dimension }, (_, i) =>
    Array.from(flat.subarray(i * dimension, (i + 1) * dimension)),
  );
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);

export const speeds = (world) =>
  rows(world.velocities(), world.gravity.length).map((velocity) => Math.hypot(...velocity));

export const rmsSpeed = (world) => Math.sqrt(mean(speeds(world).map((speed) => speed ** 2)));

/** Particles whose centre is outside a box of `size`, or is not a number. */
export const escaped = (world, size) =>
  rows(world.positions(), size.length).filter(
    (centre) => !centre.every((x, axis) => x >= 0 && x <= size[axis]),
  ).length;

/** The depth of each overlap between two particles, as a share of their summed radii. */
export function overlaps(world) {
  const radii = world.radii();
  const reach = 2 * largest(radii);
  const balls = rows(world.positions(), world.gravity.length)
    .map((centre, i) => ({ centre, radius: radii[i] }))
    .sort((a, b) => a.centre[0] - b.centre[0]);
  const depths = [];
  balls.forEach(({ centre: [x, y, z = 0], radius }, i) => {
    for (let j = i + 1; j < balls.length && balls[j].centre[0] - x < reach; j++) {
      const other = balls[j].centre;
      const squared = (other[0] - x) ** 2 + (other[1] - y) ** 2 + ((other[2] ?? 0) - z) ** 2;
      const depth = 1 - Math.sqrt(squared) / (radius + balls[j].radius);
      if (depth > 0) depths.push(depth);
    }
  });
  return depths;
}

/** The least-squares slope through [x, y] points. */
export function slope(points) {
  const [meanX, meanY] = [0, 1].map((axis) => mean(points.map((point) => point[axis])));
  const covariance = sum(points.map(([x, y]) => (x - meanX) * (y - meanY)));
  return covariance / sum(points.map(([x]) => (x - meanX) ** 2));
}
