// Grains at rest under gravity: overlap, stillness and packing.
import { atMost, between, exactly } from "../check.js";
import {
  escaped,
  largest,
  mean,
  overlaps,
  rmsSpeed,
  rows,
  sample,
  sum,
  withWorld,
} from "../simulate.js";

/** Balls of radius `0.5 * scale` dropped from a loose block, in a box of `size` diameters. */
function pile({ count, size, gravity, scale = 1, material }) {
  const loose = size.length === 2 ? 0.6 / (Math.PI / 4) : 0.42 / (Math.PI / 6);
  const height = count / loose / size[0] / (size[2] ?? 1);
  const scaled = (vector) => vector.map((x) => x * scale);
  const region = { min: size.map(() => 0), max: scaled(size.with(1, height)) };
  return {
    size: scaled(size),
    gravity: size.map((_, axis) => (axis === 1 ? -gravity : 0)),
    materials: { ball: { radius: 0.5 * scale, ...material } },
    particles: [{ material: "ball", region, count }],
  };
}

/** Settles for `10 * pace` seconds, then averages over `2 * pace` more. */
const quality = (scene, pace = 1) =>
  withWorld(scene, (world) => {
    world.step(10 * pace);
    const samples = sample(world, 2 * pace, 0.5 * pace, () => ({
      depths: overlaps(world),
      speed: rmsSpeed(world),
    }));
    return {
      mean: 100 * mean(samples.map(({ depths }) => mean(depths))),
      max: 100 * largest(samples.flatMap(({ depths }) => depths)),
      speed: mean(samples.map(({ speed }) => speed)),
      escaped: escaped(world, scene.size),
    };
  });

const firmPile = (gravity, most) => ({
  name: `A pile under gravity ${gravity} is firm and still`,
  method:
    "10,000 frictionless balls of radius 0.5 in a box of 260 × 160, measured from 10 s to 12 s.",
  async run() {
    const measured = await quality(pile({ count: 10_000, size: [260, 160], gravity }));
    return {
      results: [
        atMost("Mean overlap, % of a diameter", measured.mean, most.mean),
        atMost("Deepest overlap, %", measured.max, most.max),
        atMost("RMS speed, m/s", measured.speed, most.speed),
        exactly("Escaped", measured.escaped, 0),
      ],
    };
  },
});

/** The share of a block, clear of the walls and the surface, that spheres fill. */
function bulkPacking(world, size) {
  const [centres, radii] = [rows(world.positions(), 3), world.radii()];
  const depth = 2 * mean(centres.map((centre) => centre[1]));
  const limits = [size[0], depth, size[2]];
  // Weights fade in from 2 to 3 diameters inside each face, so that layering does not bias the count.
  const weight = (centre) =>
    centre.reduce(
      (all, x, axis) => all * Math.min(1, Math.max(0, Math.min(x, limits[axis] - x) - 2)),
      1,
    );
  const filled = sum(
    centres.map((centre, i) => weight(centre) * (4 / 3) * Math.PI * radii[i] ** 3),
  );
  return filled / limits.reduce((volume, side) => volume * (side - 5), 1);
}

export const checks = [
  firmPile(20, { mean: 0.35, max: 5, speed: 0.1 }),
  firmPile(400, { mean: 1, max: 10, speed: 0.2 }),
  {
    name: "A pile is as good at every scale",
    method:
      "1,500 balls, about 35 deep, under gravity 20. Times and speeds are scaled by the square root " +
      "of the size, so the limits are those of the 1 m pile.",
    async run() {
      const results = [];
      for (const [scale, label] of [
        [0.001, "1 mm"],
        [0.03, "3 cm"],
        [30, "30 m"],
      ]) {
        const pace = Math.sqrt(scale);
        const measured = await quality(
          pile({ count: 1500, size: [40, 60], gravity: 20, scale }),
          pace,
        );
        results.push(
          atMost(`Mean overlap of ${label} balls, %`, measured.mean, 0.35),
          atMost(`Scaled RMS speed of ${label} balls`, measured.speed / pace, 0.1),
        );
      }
      return { results };
    },
  },
  {
    name: "Bouncy balls come to rest",
    method:
      "500 balls of radius 5 cm with e = 0.8, after 20 s. Rest is taken as under a tenth of a diameter a second.",
    async run() {
      const results = [];
      for (const size of [
        [30, 40],
        [8, 30, 8],
      ]) {
        const scene = pile({
          count: 500,
          size,
          gravity: 9.81,
          scale: 0.1,
          material: { restitution: 0.8 },
        });
        scene.particles[0].region.max = scene.size;
        const speed = await withWorld(scene, (world) => {
          world.step(20);
          return rmsSpeed(world);
        });
        results.push(atMost(`RMS speed in ${size.length}D, m/s`, speed, 0.01));
      }
      return { results };
    },
  },
  {
    name: "Poured spheres pack at random close packing",
    method:
      "3,000 frictionless spheres with spread 0.1, counted away from the walls and the surface.",
    run() {
      const scene = pile({
        count: 3000,
        size: [14, 30, 14],
        gravity: 20,
        material: { spread: 0.1 },
      });
      return withWorld(scene, (world) => {
        world.step(8);
        return { results: [between("Packing", bulkPacking(world, scene.size), 0.6, 0.66)] };
      });
    },
  },
];
