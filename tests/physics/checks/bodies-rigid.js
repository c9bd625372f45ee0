// Rigid bodies: friction, stacks, impacts, joints, and resting on grains.
import { atLeast, atMost, between, exactly, near } from "../check.js";
import { largest, rows, sample, slope, sum, withWorld } from "../simulate.js";

const GRAVITY = 9.81;
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The speed of a unit box each tenth of a second on a fixed plank, and how far it has gone. */
function slide(degrees, seconds) {
  const angle = (-degrees * Math.PI) / 180;
  const place = (along, up) => [
    10 + along * Math.cos(angle) - up * Math.sin(angle),
    10 + along * Math.sin(angle) + up * Math.cos(angle),
  ];
  const bodies = [
    { box: [1, 1], position: place(-6, 1), angle },
    { box: [18, 1], position: place(0, 0), angle, fixed: true },
  ];
  return withWorld({ size: [20, 20], bodies }, (world) => ({
    speeds: sample(world, seconds, 0.1, () => [
      world.time,
      Math.hypot(...world.bodies()[0].velocity),
    ]),
    moved: distance(world.bodies()[0].position, bodies[0].position),
  }));
}

/** Of boxes of density 1000: momentum along x and y, and angular momentum about `pivot`. */
function momenta(world, boxes, pivot) {
  const each = world.bodies().map(({ position: [x, y], velocity: [vx, vy], spin }, i) => {
    const [width, height] = boxes[i].box;
    const mass = 1000 * width * height;
    const orbit = (x - pivot[0]) * vy - (y - pivot[1]) * vx;
    return [vx, vy, orbit + (spin * (width ** 2 + height ** 2)) / 12].map((part) => mass * part);
  });
  return [0, 1, 2].map((k) => sum(each.map((body) => body[k])));
}

export const checks = [
  {
    name: "A box on a slope",
    method: "A unit box on a fixed plank, friction 0.5: 20 s at 20°, and 2 s at 35°.",
    async run() {
      const [gentle, steep] = [await slide(20, 20), await slide(35, 2)];
      const angle = (35 * Math.PI) / 180;
      const expected = GRAVITY * (Math.sin(angle) - 0.5 * Math.cos(angle));
      return {
        results: [
          atMost("distance moved at 20° (m)", gentle.moved, 0.005),
          near("acceleration at 35° (m/s²)", slope(steep.speeds), expected, 0.03),
        ],
      };
    },
  },
  {
    name: "A pyramid of boxes",
    method: "20 rows of unit boxes, 210 in all, for 60 s.",
    async run() {
      const bodies = Array.from({ length: 20 }, (_, row) =>
        Array.from({ length: 20 - row }, (_, column) => ({
          box: [1, 1],
          position: [5.5 + column + row / 2, 0.5 + row],
        })),
      ).flat();
      const furthest = (world) =>
        largest(world.bodies().map(({ position }, i) => distance(position, bodies[i].position)));
      const moves = await withWorld({ size: [30, 25], bodies }, (world) =>
        sample(world, 60, 1, furthest),
      );
      return { results: [atMost("furthest that a box moves (m)", largest(moves), 0.1)] };
    },
  },
  {
    name: "An off-centre hit",
    method: "A spinning box strikes the end of a plank, with friction and no gravity.",
    async run() {
      const results = [];
      for (const restitution of [0, 1]) {
        const bodies = [
          { box: [1, 0.6], position: [17, 21.2], velocity: [6, 0.3], spin: 1, restitution },
          { box: [0.5, 3], position: [20, 20], angle: 0.2 },
        ];
        await withWorld({ size: [40, 40], gravity: [0, 0], bodies }, (world) => {
          const before = momenta(world, bodies, [20, 20]);
          world.step(2);
          const after = momenta(world, bodies, [20, 20]);
          const drift = distance(after, before) / Math.hypot(before[0], before[1]);
          const label = `, restitution ${restitution}`;
          results.push(
            atLeast(`plank's spin (rad/s)${label}`, Math.abs(world.bodies()[1].spin), 0.5),
            atMost(`change in momentum (%)${label}`, 100 * drift, 0.1),
            near(`angular momentum kept${label}`, after[2] / before[2], 1, 0.001),
          );
        });
      }
      return { results };
    },
  },
  {
    name: "A box on a bed of grains",
    method: "A box of 100 grains' mass is dropped on 900 grains with friction 0.5.",
    async run() {
      const [radius, width, height] = [0.02, 0.4, 0.2];
      const density = (100 * 1000 * Math.PI * radius ** 2) / (width * height);
      const scene = {
        size: [2, 2],
        materials: { sand: { radius, spread: 0.1, friction: 0.5 } },
        particles: [{ material: "sand", region: { min: [0, 0], max: [2, 1.1] }, count: 900 }],
        bodies: [{ box: [width, height], position: [1, 1.25], density }],
      };
      return withWorld(scene, (world) => {
        world.step(5);
        const settled = world.bodies()[0].position;
        world.step(5);
        const { position, angle } = world.bodies()[0];
        const grains = rows(world.positions());
        const inside = grains.filter(([x, y]) => {
          const [dx, dy, cos, sin] = [
            x - position[0],
            y - position[1],
            Math.cos(angle),
            Math.sin(angle),
          ];
          return (
            Math.abs(dx * cos + dy * sin) < width / 2 && Math.abs(dy * cos - dx * sin) < height / 2
          );
        });
        const bed = (900 * Math.PI * radius ** 2) / 0.8 / 2;
        return {
          results: [
            between("height of its centre over the bed (m)", position[1] - bed, 0, height),
            atMost("distance moved in the last 5 s (m)", distance(position, settled), 0.1 * radius),
            exactly("grains inside it", inside.length, 0),
          ],
        };
      });
    },
  },
  {
    name: "A pendulum",
    method: "A bob on a 1 m rod is let go level with its pivot; the exact period is 2.368 s.",
    async run() {
      const scene = {
        size: [4, 4],
        bodies: [{ name: "bob", circle: 0.05, position: [3, 3] }],
        springs: [{ bodies: ["bob"], from: [3, 3], to: [2, 3] }],
      };
      const path = await withWorld(scene, (world) =>
        sample(world, 24, 1 / 60, () => [world.time, ...world.bodies()[0].position]),
      );
      const crossings = path.filter(([, x], k) => k > 0 && x < 2 && path[k - 1][1] >= 2);
      const period = slope(crossings.map(([time], k) => [k, time]));
      const rise = largest(path.slice(-90).map(([, , y]) => y - 2));
      return {
        results: [
          near("period (s)", period, 2.368, 0.01),
          near("rise on the tenth swing (m)", rise, 1, 0.03),
        ],
      };
    },
  },
];
