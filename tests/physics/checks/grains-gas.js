// Elastic discs and spheres against kinetic theory.
import { atMost, near } from "../check.js";
import { largest, mean, rows, sample, speeds, sum, withWorld } from "../simulate.js";

const RADIUS = 0.5;
const SPEED = 10;
const ballVolume = (dimension) =>
  dimension === 2 ? Math.PI * RADIUS ** 2 : (4 / 3) * Math.PI * RADIUS ** 3;
const product = (values) => values.reduce((a, b) => a * b);

/** `count` elastic balls at one speed, filling a square or cubic box to `packing`. */
function gas(dimension, count, packing) {
  const size = Array(dimension).fill(
    ((count * ballVolume(dimension)) / packing) ** (1 / dimension),
  );
  const origin = size.map(() => 0);
  return {
    size,
    gravity: origin,
    walls: { restitution: 1, friction: 0 },
    materials: { gas: { radius: RADIUS, restitution: 1 } },
    particles: [{ material: "gas", region: { min: origin, max: size }, count, speed: SPEED }],
  };
}

const energyDrift = (dimension) =>
  withWorld(gas(dimension, 1000, 0.2), (world) => {
    const start = world.stats().kineticEnergy;
    return largest(sample(world, 60, 1, () => Math.abs(world.stats().kineticEnergy / start - 1)));
  });

/** A cloud in the middle of a large box, which collides with itself long before it meets a wall. */
function momentumDrift(dimension) {
  const scene = gas(dimension, 1000, 0.3);
  const [side] = scene.size;
  const corner = (at) => scene.size.map(() => at);
  scene.particles[0].region = { min: corner(100), max: corner(100 + side) };
  return withWorld({ ...scene, size: corner(200 + side) }, (world) => {
    const total = () =>
      scene.size.map((_, axis) => sum(rows(world.velocities(), dimension).map((v) => v[axis])));
    const before = total();
    world.step(2);
    const change = Math.hypot(...total().map((value, axis) => value - before[axis]));
    return world.stats().wallImpulse === 0 ? change / (world.count * SPEED) : Number.NaN;
  });
}

const maxwell = (dimension, speed) => {
  const variance = SPEED ** 2 / dimension;
  const shell =
    dimension === 2 ? speed / variance : (Math.sqrt(2 / Math.PI) * speed ** 2) / variance ** 1.5;
  return shell * Math.exp(-(speed ** 2) / (2 * variance));
};

const settledSpeeds = (dimension) =>
  withWorld(gas(dimension, 1000, 0.2), (world) => {
    world.step(5);
    return sample(world, 10, 0.5, speeds).flat();
  });

function histogram(values) {
  return Array.from({ length: 26 }, (_, bin) => [
    bin + 0.5,
    values.filter((value) => Math.floor(value) === bin).length / values.length,
  ]);
}

const EQUATIONS = {
  2: { name: "Henderson", share: 0.04, of: (φ) => (1 + φ ** 2 / 8) / (1 - φ) ** 2 },
  3: {
    name: "Carnahan–Starling",
    share: 0.06,
    of: (φ) => (1 + φ + φ ** 2 - φ ** 3) / (1 - φ) ** 3,
  },
};

/** The share of a unit ramp, so that layers of balls along a wall do not bias a count. */
const ramp = (depth) => Math.min(1, Math.max(0, depth));

/** Balls per unit volume, weighted to fade in between 2 and 4 diameters from each wall. */
function bulkDensity(world, size) {
  const weights = rows(world.positions(), size.length).map((centre) =>
    product(centre.map((x, axis) => ramp((Math.min(x, size[axis] - x) - 2) / 2))),
  );
  return sum(weights) / product(size.map((side) => side - 6));
}

/** The bulk packing, and P / (n kT) from the impulse on the walls. */
function boxedCompressibility(dimension, count, packing, seconds) {
  const scene = gas(dimension, count, packing);
  return withWorld(scene, (world) => {
    world.step(1);
    const [start, startTime] = [world.stats(), world.time];
    const density = mean(sample(world, seconds, 0.1, () => bulkDensity(world, scene.size)));
    // Centres reach to within a radius of each wall, so that is the area on which they press.
    const area = 2 * dimension * (scene.size[0] - 2 * RADIUS) ** (dimension - 1);
    const pressure =
      (world.stats().wallImpulse - start.wallImpulse) / (world.time - startTime) / area;
    const kT = (2 * start.kineticEnergy) / (dimension * world.count);
    return [density * ballVolume(dimension), pressure / (density * kT)];
  });
}

/**
 * The edges where walls meet add to the force in proportion to 1 / side: about 10% for 3,000 dense
 * spheres. Two boxes, one with twice the side of the other, cancel that term.
 */
async function compressibility(dimension, packing) {
  const [count, seconds] = dimension === 2 ? [500, 50] : [1000, 6];
  const small = await boxedCompressibility(dimension, count, packing, seconds);
  const large = await boxedCompressibility(dimension, count * 2 ** dimension, packing, seconds / 2);
  return large.map((value, i) => 2 * value - small[i]);
}

const wallPressure = (dimension) => ({
  name: `Wall pressure in ${dimension}D`,
  method:
    `P / (n kT) of an elastic gas against ${EQUATIONS[dimension].name}'s equation of state. P is the ` +
    "impulse on the walls; n and the packing φ are counted away from them. Figures from " +
    "two boxes, one twice as wide as the other, are extrapolated to a box with no edges.",
  async run() {
    const { name, share, of } = EQUATIONS[dimension];
    const points = [];
    for (const packing of [0.1, 0.2, 0.3, 0.4]) {
      points.push(await compressibility(dimension, packing));
    }
    const curve = Array.from({ length: 43 }, (_, i) => [i / 100, of(i / 100)]);
    return {
      results: points.map(([φ, z]) => near(`P / (n kT) at φ = ${φ.toFixed(2)}`, z, of(φ), share)),
      plot: {
        name: `pressure-${dimension}d`,
        x: "packing φ",
        y: "P / (n kT)",
        series: [
          { label: name, points: curve, line: true },
          { label: "Jostle", points },
        ],
      },
    };
  },
});

function energyRatio(dimension) {
  const scene = gas(dimension, 1000, 0.2);
  const [group] = scene.particles;
  scene.materials.heavy = { ...scene.materials.gas, density: 5000 };
  scene.particles = ["gas", "heavy"].map((material) => ({ ...group, material, count: 500 }));
  return withWorld(scene, (world) => {
    world.step(5);
    const squares = sample(world, 20, 0.2, () => speeds(world).map((speed) => speed ** 2));
    const meanSquare = (first) => mean(squares.map((all) => mean(all.slice(first, first + 500))));
    return (5 * meanSquare(500)) / meanSquare(0);
  });
}

/** Runs `measure` in 2D and then 3D, and lists its results. */
const inBoth = async (measure) => [await measure(2), await measure(3)].flat();

export const checks = [
  {
    name: "An elastic gas keeps its energy and momentum",
    method:
      "1,000 balls at packing 0.2 for 60 s. Momentum is of a cloud that has not yet reached a wall, " +
      "after 2 s, as a share of the sum of its balls' momenta.",
    run: async () => ({
      results: await inBoth(async (d) => [
        atMost(`Largest change of energy in ${d}D, %`, 100 * (await energyDrift(d)), 0.1),
        atMost(`Change of momentum in ${d}D`, await momentumDrift(d), 1e-5),
      ]),
    }),
  },
  {
    name: "Equal speeds relax to Maxwell–Boltzmann",
    method: "1,000 balls start at 10 m/s; speeds are sampled from 5 s to 15 s.",
    async run() {
      const series = [];
      const results = await inBoth(async (d) => {
        const all = await settledSpeeds(d);
        const curve = Array.from({ length: 105 }, (_, i) => [i / 4, maxwell(d, i / 4)]);
        series.push(
          { label: `Maxwell–Boltzmann, ${d}D`, points: curve, line: true },
          { label: `Jostle, ${d}D`, points: histogram(all) },
        );
        const moment = (power) => mean(all.map((speed) => speed ** power));
        return near(`⟨v⁴⟩ / ⟨v²⟩² in ${d}D`, moment(4) / moment(2) ** 2, 1 + 2 / d, 0.05);
      });
      return { results, plot: { name: "speeds", x: "speed, m/s", y: "share per m/s", series } };
    },
  },
  wallPressure(2),
  wallPressure(3),
  {
    name: "Two masses share energy equally",
    method:
      "500 balls and 500 five times as heavy start at one speed, and are sampled from 5 s to 25 s.",
    run: async () => ({
      results: await inBoth(async (d) =>
        near(`Heavy over light mean energy in ${d}D`, await energyRatio(d), 1, 0.05),
      ),
    }),
  },
];
