// Soft bodies: recovery, the gas law, and skins that hold.
import { atLeast, atMost, exactly, near } from "../check.js";
import { largest, mean, rows, sample, sum, withWorld } from "../simulate.js";

const edges = (outline) => outline.map((point, i) => [point, outline[(i + 1) % outline.length]]);
const turn = ([ax, ay], [bx, by], [cx, cy]) => (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
const area = (outline) => sum(edges(outline).map(([a, b]) => turn(outline[0], a, b))) / 2;
const outlines = (world) => world.softBodies().map(({ outline }) => outline);

function extent(outline, axis) {
  const along = outline.map((point) => point[axis]);
  return Math.max(...along) - Math.min(...along);
}

function contains(outline, point) {
  const passes = ([a, b]) =>
    a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0 === b[1] > point[1];
  return edges(outline).filter(passes).length % 2 === 1;
}

function crossesItself(outline) {
  const straddles = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0;
  const all = edges(outline);
  return all.some((one) => all.some((other) => straddles(one, other) && straddles(other, one)));
}

/** A press that slides between the walls of a box 2 m wide. */
const press = (mass, y) => ({
  box: [1.99, 0.6],
  position: [1, y],
  density: mass / (1.99 * 0.6),
  friction: 0,
});

/** Drops a press of 30 times its mass on a soft body, and lifts it off again by hand. */
function squash(soft) {
  const scene = {
    size: [2, 3],
    bodies: [press(30 * 160, 1.2)],
    soft: [{ ...soft, position: [1, 0.24] }],
  };
  return withWorld(scene, (world) => {
    const read = () => outlines(world)[0];
    const before = area(read());
    const pressed = sample(world, 1.5, 1 / 60, read);
    world.grab(world.bodies()[0].position);
    world.dragTo([1, 2.5]);
    const seen = [...pressed, ...sample(world, 6, 1 / 60, read)];
    const lowest = -largest(pressed.map((outline) => -extent(outline, 1)));
    return [
      atMost(`${soft.kind}: least height, as a share`, lowest / extent(pressed[0], 1), 0.5),
      near(`${soft.kind}: area afterwards, as a share`, area(read()) / before, 1, 0.05),
      exactly(
        `${soft.kind}: frames inside out`,
        seen.filter((outline) => area(outline) <= 0 || crossesItself(outline)).length,
        0,
      ),
    ];
  });
}

/**
 * The pressure and area of a balloon under a press. Across its waist, pressure times width carries
 * the load and the skin's two tensions, and each tension is pressure times half the height.
 */
function loadedBalloon(mass) {
  const scene = {
    size: [2, 2],
    walls: { friction: 0 },
    drag: 3,
    bodies: [press(mass, 0.72)],
    soft: [{ kind: "balloon", circle: 0.2, position: [1, 0.205], friction: 0, stiffness: 0 }],
  };
  return withWorld(scene, (world) => {
    world.step(6);
    const [outline] = outlines(world);
    const load = 9.81 * (mass + (1000 * Math.PI * 0.2 ** 2) / 2);
    return { pressure: load / (extent(outline, 0) - extent(outline, 1)), area: area(outline) };
  });
}

export const checks = [
  {
    name: "Soft bodies squashed and let go",
    method:
      "A press of about 30 times their mass falls on each from its own height, and is lifted off.",
    async run() {
      const jelly = await squash({ kind: "jelly", box: [0.4, 0.4] });
      const balloon = await squash({ kind: "balloon", circle: 0.226 });
      return { results: [...jelly, ...balloon] };
    },
  },
  {
    name: "A balloon under load",
    method:
      "Presses of 400 to 2,400 kg; the pressure is worked out from the load and the balloon's shape.",
    async run() {
      const masses = [400, 1000, 2400];
      const states = await Promise.all(masses.map(loadedBalloon));
      const products = states.map(({ pressure, area }) => pressure * area);
      return {
        results: [
          atLeast("greatest pressure over least", states[2].pressure / states[0].pressure, 1.3),
          ...masses.map((mass, k) =>
            near(`pressure × area at ${mass} kg (J/m)`, products[k], mean(products), 0.05),
          ),
        ],
      };
    },
  },
  {
    name: "Soft bodies piled under grains",
    method:
      "Six jellies and six balloons under 2,000 grains, looked at ten times a second for 5 s.",
    async run() {
      const soft = Array.from({ length: 12 }, (_, k) => ({
        ...(k % 2
          ? { kind: "balloon", circle: 0.2, density: 300 }
          : { kind: "jelly", box: [0.36, 0.36] }),
        position: [
          0.3 + 0.55 * (k % 3) + 0.2 * (Math.floor(k / 3) % 2),
          0.3 + 0.55 * Math.floor(k / 3),
        ],
        angle: k,
      }));
      const scene = {
        size: [1.9, 5],
        materials: { sand: { radius: 0.018, spread: 0.1, friction: 0.3 } },
        particles: [{ material: "sand", region: { min: [0, 2.4], max: [1.9, 5] }, count: 2000 }],
        soft,
      };
      const intruders = (world) => {
        const [skins, grains] = [outlines(world), rows(world.positions())];
        const inside = (skin, points) => {
          const near = ([x, y]) => Math.hypot(x - skin[0][0], y - skin[0][1]) < 0.8;
          return points.filter((point) => near(point) && contains(skin, point)).length;
        };
        const others = (skin) => skins.filter((other) => other !== skin).flat();
        return [
          sum(skins.map((skin) => inside(skin, grains))),
          sum(skins.map((skin) => inside(skin, others(skin)))),
        ];
      };
      const counts = await withWorld(scene, (world) => sample(world, 5, 0.1, intruders));
      return {
        results: [
          exactly("grains inside a skin", largest(counts.map(([grains]) => grains)), 0),
          exactly("nodes inside another's skin", largest(counts.map(([, nodes]) => nodes)), 0),
        ],
      };
    },
  },
];
