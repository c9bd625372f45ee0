// Single balls: bounces, fast hits, throws, and sources.
import { atLeast, atMost, between, exactly, near } from "../check.js";
import {
  escaped,
  largest,
  overlaps,
  rmsSpeed,
  rows,
  sample,
  speeds,
  withWorld,
} from "../simulate.js";

/** The height that a ball regains after one bounce, as a share of its drop of `2 * scale`. */
function rebound(restitution, scale = 1, dimension = 2) {
  const radius = 0.05 * scale;
  const scene = {
    size: [1, 3, 1].slice(0, dimension).map((side) => side * scale),
    materials: { ball: { radius, restitution } },
    particles: [
      {
        material: "ball",
        positions: [[0.5 * scale, 2 * scale + radius, 0.5 * scale].slice(0, dimension)],
      },
    ],
  };
  const fall = Math.sqrt((4 * scale) / 9.81);
  return withWorld(scene, (world) => {
    world.step(1.2 * fall);
    const heights = sample(world, 1.2 * fall, fall / 500, () => world.positions()[1] - radius);
    return largest(heights) / (2 * scale);
  });
}

const SMALL_BALL = { ball: { radius: 0.005, restitution: 1 } };

/** Fires 1 cm balls at 100 m/s in all directions inside `bodies`, and counts those that get out. */
function strays(bodies, isInside) {
  const scene = {
    size: [1, 1],
    materials: SMALL_BALL,
    particles: [
      { material: "ball", region: { min: [0.42, 0.42], max: [0.58, 0.58] }, count: 20, speed: 100 },
    ],
    bodies,
  };
  return withWorld(scene, (world) => {
    const outside = () => rows(world.positions()).filter((centre) => !isInside(...centre)).length;
    return { count: largest(sample(world, 0.25, 0.002, outside)), speed: rmsSpeed(world) };
  });
}

const RING = Array.from({ length: 25 }, (_, i) =>
  [Math.cos, Math.sin].map((f) => 0.3 * f((i * Math.PI) / 12)),
);
const WEDGE = [
  [0.05, 0.5],
  [0.9, 0.3],
  [0.9, 0.7],
  [0.05, 0.5],
];
const isInWedge = (x, y) => x < 0.9 && Math.abs(y - 0.5) < ((x - 0.05) * 0.2) / 0.85;
const isInRing = (x, y) => Math.hypot(x - 0.5, y - 0.5) < 0.3;
const THIN_BOXES = [0.2, 0.8].flatMap((at) => [
  { box: [0.002, 0.7], position: [at, 0.5], fixed: true },
  { box: [0.7, 0.002], position: [0.5, at], fixed: true },
]);

/** Moves the hand from `from` at a steady `velocity`, sixty times a second. */
function sweep(world, from, velocity, seconds) {
  for (let frame = 1; frame <= 60 * seconds; frame++) {
    world.dragTo(from.map((x, axis) => x + (velocity[axis] * frame) / 60));
    world.step(1 / 60);
  }
}

function thrownVelocity(dimension) {
  const start = Array(dimension).fill(2);
  const scene = {
    size: start.map(() => 20),
    gravity: start.map(() => 0),
    materials: { ball: { radius: 0.2 } },
    particles: [{ material: "ball", positions: [start] }],
  };
  return withWorld(scene, (world) => {
    world.grab(start);
    sweep(world, start, [6, 3, 0], 0.5);
    world.release();
    world.step(0.1);
    return world.velocities();
  });
}

export const checks = [
  {
    name: "A dropped ball returns to e² of its height",
    method: "A drop of 2 m, and the same scene at a thousandth and at twenty times the size.",
    async run() {
      const results = [];
      for (const e of [1, 0.8]) {
        for (const [scale, drop] of [
          [1, "2 m"],
          [0.001, "2 mm"],
          [20, "40 m"],
        ]) {
          results.push(
            near(`Share of ${drop} regained, e = ${e}`, await rebound(e, scale), e * e, 0.02),
          );
        }
        results.push(
          near(`Share of 2 m regained in 3D, e = ${e}`, await rebound(e, 1, 3), e * e, 0.02),
        );
      }
      return { results };
    },
  },
  {
    name: "Slow elastic balls swap velocities",
    method: "A ball at 1 cm/s meets an equal one at rest, head on.",
    run: () =>
      withWorld(
        {
          size: [2, 1],
          gravity: [0, 0],
          materials: { ball: { radius: 0.05, restitution: 1 } },
          particles: [
            {
              material: "ball",
              positions: [
                [0.88, 0.5],
                [1, 0.5],
              ],
              velocities: [
                [0.01, 0],
                [0, 0],
              ],
            },
          ],
        },
        (world) => {
          world.step(4);
          const [first, , second] = world.velocities();
          return {
            results: [
              atMost("Speed of the first, cm/s", 100 * Math.abs(first), 0.001),
              near("Velocity of the second, cm/s", 100 * second, 1, 0.001),
            ],
          };
        },
      ),
  },
  {
    name: "Fast balls do not tunnel",
    method: "Twenty elastic 1 cm balls fly at 100 m/s for 25 m inside each enclosure.",
    async run() {
      const enclosures = [
        ["the box", [], (x, y) => x > 0 && x < 1 && y > 0 && y < 1],
        ["a ring of lines", [{ line: RING, position: [0.5, 0.5] }], isInRing],
        [
          "a spinning ring",
          [{ line: RING, position: [0.5, 0.5], spin: 20, friction: 0 }],
          isInRing,
        ],
        ["a sharp wedge", [{ line: WEDGE }], isInWedge],
        [
          "boxes 2 mm thick",
          THIN_BOXES,
          (x, y) => Math.abs(x - 0.5) < 0.3 && Math.abs(y - 0.5) < 0.3,
        ],
      ];
      const results = [];
      for (const [name, bodies, isInside] of enclosures) {
        const { count, speed } = await strays(bodies, isInside);
        results.push(exactly(`Balls out of ${name}`, count, 0));
        if (!bodies.length) results.push(near("Their RMS speed at the end, m/s", speed, 100, 0.01));
      }
      return { results };
    },
  },
  {
    name: "Grains started at one point spread calmly",
    method:
      "1,000 grains of radius 5 cm start at one point of a 10 m box, with no gravity. Calm is taken " +
      "as slower than a fall from the top of the heap that they would make, 4 m/s.",
    run() {
      const size = [10, 10];
      const positions = Array(1000).fill([5, 5]);
      const scene = {
        size,
        gravity: [0, 0],
        materials: { grain: { radius: 0.05 } },
        particles: [{ material: "grain", positions }],
      };
      return withWorld(scene, (world) => {
        const fastest = largest(sample(world, 10, 0.02, () => largest(speeds(world))));
        return {
          results: [
            atMost("Fastest speed, m/s", fastest, 4),
            atMost(
              "Deepest overlap after 10 s, % of a diameter",
              100 * largest([0, ...overlaps(world)]),
              5,
            ),
            exactly("Escaped or not a number", escaped(world, size), 0),
          ],
        };
      });
    },
  },
  {
    name: "A thrown ball leaves at the hand's velocity",
    method: "The hand moves at (6, 3) m/s for half a second, in sixty steps a second, and lets go.",
    async run() {
      const results = [];
      for (const dimension of [2, 3]) {
        const [x, y] = await thrownVelocity(dimension);
        results.push(
          near(`vx in ${dimension}D, m/s`, x, 6, 0.1),
          near(`vy in ${dimension}D, m/s`, y, 3, 0.1),
        );
      }
      return { results };
    },
  },
  {
    name: "A held ball still collides",
    method:
      "A ball of radius 0.2 m is dragged into another, then on through a line at x = 6 m, then through the floor.",
    run: () =>
      withWorld(
        {
          size: [10, 4],
          gravity: [0, 0],
          materials: { ball: { radius: 0.2 } },
          particles: [
            {
              material: "ball",
              positions: [
                [1, 2],
                [3, 2.2],
              ],
            },
          ],
          bodies: [
            {
              line: [
                [6, 0],
                [6, 4],
              ],
            },
          ],
        },
        (world) => {
          world.grab([1, 2]);
          sweep(world, [1, 2], [4, 0], 2);
          const [x, , otherX, otherY] = world.positions();
          sweep(world, [5, 2], [0, -4], 1);
          return {
            results: [
              atLeast("Distance the other is pushed, m", Math.hypot(otherX - 3, otherY - 2.2), 0.2),
              between("x against the line, m", x, 5.78, 5.82),
              between("y against the floor, m", world.positions()[1], 0.18, 0.22),
            ],
          };
        },
      ),
  },
  {
    name: "Emitters and drains keep count",
    method:
      "An emitter of 100 a second, limited to 500, pours through a gate 1 m below it and into a drain.",
    run: () =>
      withWorld(
        {
          size: [2, 3],
          materials: { sand: { radius: 0.01 } },
          emitters: [
            {
              material: "sand",
              position: [1, 2.5],
              rate: 100,
              velocity: [0, -1],
              width: 0.2,
              count: 500,
            },
          ],
          gates: [{ from: [0, 1.5], to: [2, 1.5] }],
          drains: [{ region: { min: [0, 0], max: [2, 0.5] } }],
        },
        (world) => {
          world.step(3);
          // Falling the 2 m to the drain from 1 m/s.
          const flight = (Math.sqrt(1 + 4 * 9.81) - 1) / 9.81;
          const inFlight = world.count;
          world.step(4);
          return {
            results: [
              near("In the air at 3 s", inFlight, 100 * flight, 0.05),
              exactly("Through the gate by 7 s", Math.abs(world.stats().gateCounts[0]), 500),
              exactly("Left at 7 s", world.count, 0),
            ],
          };
        },
      ),
  },
];
