// What water must keep: out of solids, in one piece, its momentum, and its calm.
import { atLeast, atMost, exactly, near } from "../check.js";
import { pool, SPACING, WATER } from "../fluid.js";
import { escaped, largest, mean, rmsSpeed, rows, sample, sum, withWorld } from "../simulate.js";

/** The most particles that are ever in a forbidden place while 500 fall from 1 m. */
function pourOver(body, isForbidden, isCaught = () => false) {
  const scene = {
    size: [1, 1.6],
    materials: { water: WATER },
    bodies: [body],
    emitters: [
      { material: "water", position: [0.5, 1.5], velocity: [0, -2], rate: 200, count: 500 },
    ],
  };
  return withWorld(scene, (world) => {
    const count = (test) => rows(world.positions()).filter(test).length;
    return {
      most: largest(sample(world, 4, 1 / 60, () => count(isForbidden))),
      caught: count(isCaught),
    };
  });
}

/** A block that drifts and churns with no gravity: how far it spreads, and its change of momentum. */
function blob(dimension, side) {
  const cells = Array.from({ length: side ** dimension }, (_, i) =>
    Array.from({ length: dimension }, (_, axis) => Math.floor(i / side ** axis) % side),
  );
  const scene = {
    size: Array(dimension).fill(3),
    gravity: Array(dimension).fill(0),
    materials: { water: WATER },
    particles: [
      {
        material: "water",
        positions: cells.map((cell) => cell.map((n) => 1 + n * SPACING)),
        velocities: cells.map((cell, i) =>
          cell.map((_, axis) => 0.1 + 0.05 * Math.sin(i * i + axis)),
        ),
      },
    ],
  };
  const centre = (flat) =>
    scene.size.map((_, axis) => mean(rows(flat, dimension).map((row) => row[axis])));
  const apart = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));
  return withWorld(scene, (world) => {
    const extent = () => {
      const middle = centre(world.positions());
      return largest(rows(world.positions(), dimension).map((at) => apart(at, middle)));
    };
    const [before, drift] = [extent(), centre(world.velocities())];
    world.step(5);
    return {
      spread: extent() / before,
      change: apart(centre(world.velocities()), drift) / Math.hypot(...drift),
    };
  });
}

/** The change in total momentum, as a share of it, while unlike things collide. */
function collide(dimension) {
  const vector = (x, rest) => [x, ...Array(dimension - 1).fill(rest)];
  const region = (x) => ({ min: vector(x, 1.5), max: vector(x + 0.12, 1.62) });
  const thrown = Array.from({ length: 6 ** dimension }, (_, i) =>
    vector(1.2, 1.51).map((from, axis) => from + (Math.floor(i / 6 ** axis) % 6) * SPACING),
  );
  const scene = {
    size: vector(3, 3),
    gravity: vector(0, 0),
    materials: {
      water: WATER,
      oil: { ...WATER, radius: 0.015, density: 100 },
      steel: { radius: 0.02, density: 7800 },
    },
    particles: [
      { material: "water", positions: thrown, velocities: thrown.map(() => vector(1, 0)) },
      { material: "oil", region: region(1.35) },
      { material: "steel", region: region(1.48), count: 4 },
    ],
  };
  const grainVolume = dimension === 2 ? Math.PI * 0.02 ** 2 : (4 / 3) * Math.PI * 0.02 ** 3;
  const massOf = (radius) => {
    if (radius > 0.0175) return 7800 * grainVolume;
    return (radius > 0.0125 ? 100 : 1000) * (2 * radius) ** dimension;
  };
  return withWorld(scene, (world) => {
    const masses = Array.from(world.radii(), massOf);
    const momentum = () =>
      sum(rows(world.velocities(), dimension).map(([vx], i) => vx * masses[i]));
    const before = momentum();
    world.step(0.6);
    return Math.abs(momentum() / before - 1);
  });
}

export const checks = [
  {
    name: "Water does not leak",
    method:
      "500 particles fall 1 m on a disc, or into a cup made of one thin line. Every frame is checked.",
    async run() {
      const disc = await pourOver(
        { circle: 0.15, position: [0.5, 0.3], fixed: true },
        ([x, y]) => Math.hypot(x - 0.5, y - 0.3) < 0.15,
      );
      // The cup's rims meet the walls, so anything below it has gone through.
      const cup = await pourOver(
        {
          line: [
            [0, 1],
            [0.2, 0.4],
            [0.8, 0.4],
            [1, 1],
          ],
        },
        ([x, y]) => y < 0.4 + 3 * Math.max(0, Math.abs(x - 0.5) - 0.3),
        ([, y]) => y < 1,
      );
      return {
        results: [
          exactly("Particles inside the disc", disc.most, 0),
          exactly("Particles through the cup", cup.most, 0),
          exactly("Particles held in the cup", cup.caught, 500),
        ],
      };
    },
  },
  {
    name: "A blob of water holds together with no gravity",
    method: "A block drifts for 5 s, its particles starting with uneven velocities.",
    async run() {
      const results = [];
      for (const [dimension, side] of [
        [2, 20],
        [3, 8],
      ]) {
        const { spread, change } = await blob(dimension, side);
        results.push(
          atMost(`Furthest particle over that at the start, ${dimension}D`, spread, 1.1),
        );
        results.push(atMost(`Change of momentum in ${dimension}D, %`, 100 * change, 0.01));
      }
      return { results };
    },
  },
  {
    name: "Water, oil and grains keep their momentum together",
    method:
      "With no gravity, a block of water hits a block of coarser oil and a cloud of grains. " +
      "The densities are 1,000, 100 and 7,800.",
    async run() {
      const results = [];
      for (const dimension of [2, 3]) {
        results.push(
          atMost(`Change of momentum in ${dimension}D, %`, 100 * (await collide(dimension)), 0.01),
        );
      }
      return { results };
    },
  },
  {
    name: "Water survives shaking",
    method: "A pool 20 particles deep is shaken at up to 6 g for 2 s, then left upright for 8 s.",
    async run() {
      const size = [0.6, 1];
      const scene = { size, materials: { water: WATER }, particles: [pool(size, 0.4)] };
      return withWorld(scene, (world) => {
        const lost = sample(world, 2, 1 / 60, () => {
          world.gravity = [
            45 * Math.sin(19 * world.time),
            40 * Math.sign(Math.sin(8 * world.time)),
          ];
          return escaped(world, size);
        });
        const shaken = rmsSpeed(world);
        world.gravity = [0, -9.81];
        world.step(8);
        return {
          results: [
            exactly("Particles out of the box", largest(lost), 0),
            atLeast("RMS speed while shaken, m/s", shaken, 1),
            atMost("RMS speed after, m/s", rmsSpeed(world), 0.05),
            near("Volume after", mean(rows(world.positions()).map(([, y]) => y)) / 0.2, 1, 0.02),
          ],
        };
      });
    },
  },
  {
    name: "Water started at one point spreads calmly",
    method: "1,000 particles are listed at one place, with no gravity, and run for 1 s.",
    async run() {
      const positions = Array(1000).fill([1, 1]);
      const scene = {
        size: [2, 2],
        gravity: [0, 0],
        materials: { water: WATER },
        particles: [{ material: "water", positions }],
      };
      return withWorld(scene, (world) => {
        const fastest = largest(sample(world, 1, 0.05, rmsSpeed));
        // A disc's area is 2π times its mean square radius.
        const area =
          2 * Math.PI * mean(rows(world.positions()).map(([x, y]) => (x - 1) ** 2 + (y - 1) ** 2));
        return {
          results: [
            atMost("Greatest RMS speed, m/s", fastest, 0.1),
            near("Area, m²", area, 1000 * SPACING ** 2, 0.1),
          ],
        };
      });
    },
  },
];
