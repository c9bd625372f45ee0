/**
 * Runs in the page: opens a scene, then tilts, shakes, swirls and pours at random for `seconds` of
 * real time, checking everything after each move.
 */
export async function visit({ name, seconds, seed }) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * random();

  const { app } = window.jostle;
  await app.open(name);
  const { world, engine } = app;
  const { size } = engine;
  const weight = Math.hypot(...world.gravity) || size[1];
  const materials = Object.keys(engine.scene.materials).length;

  function move() {
    const strength = weight * (random() < 0.2 ? 3 : 1);
    world.gravity = size.map(() => strength * between(-1, 1));
    engine.swirl = random() < 0.2 ? between(-3, 3) : 0;
    if (materials === 0 || random() < 0.4) return engine.stopPour(0);
    const position = size.map((side) => between(0, side));
    const speed = random() * Math.sqrt(weight * size[1]);
    engine.pour(0, {
      material: Math.floor(between(0, materials)),
      position,
      rate: between(50, 2000),
      speed,
    });
  }

  function fault() {
    if (app.state === "error") return `the page failed: ${document.body.textContent}`;
    const movable = world
      .bodies()
      .filter((_, i) => !engine.scene.bodies[i].fixed && !engine.scene.bodies[i].line);
    // By their centres, as for everything else: a skin that is pressed on a wall sinks in a little.
    const softCentres = world
      .softBodies()
      .flatMap(({ outline }) =>
        [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length),
      );
    const numbers = [
      world.velocities(),
      ...movable.map((body) => [...body.velocity, body.angle, body.spin]),
    ];
    if (!numbers.every((list) => list.every(Number.isFinite)))
      return "a velocity or angle is not a number";
    // A position that is not a number fails this too.
    const isInside = (flat) => flat.every((at, i) => at >= 0 && at <= size[i % size.length]);
    if (!isInside(world.positions())) return "a particle is outside the box";
    if (!isInside(movable.flatMap((body) => body.position))) return "a body is outside the box";
    if (!isInside(softCentres)) return "a soft body is outside the box";
  }

  const end = performance.now() + 1000 * seconds;
  let found;
  while (!found && performance.now() < end) {
    move();
    // Beyond the page's own stepping, which gets little time where drawing is in software.
    const until = { simulated: world.time + between(0.1, 1), real: performance.now() + 500 };
    while (world.time < until.simulated && performance.now() < until.real) world.step(1 / 60);
    await new Promise(requestAnimationFrame);
    found = fault();
  }
  const { buffer } = engine.motion();
  const build = buffer instanceof ArrayBuffer ? "wasm" : "sharedWasm";
  return { fault: found, time: world.time, memory: { [build]: buffer.byteLength } };
}
