// Copies the engine's buffers out in the forms that the public getters promise.
import type { Vector } from "./scene.js";
import type { BodyState, Engine, SoftBodyState } from "./types.js";

/** Words a particle in `Engine.traits`, and where each is. */
const TRAITS = 4;
const [RADIUS, MATERIAL, ID] = [0, 2, 3];

/** The solver's index of each particle, in order of creation. */
function creationOrder(engine: Engine): Uint32Array {
  const traits = engine.traits();
  const order = new Uint32Array(traits.length / TRAITS);
  const idAt = (index: number) => traits[TRAITS * index + ID];
  if (order.every((_, index) => idAt(index) < order.length)) {
    // No id is missing, so each is its own rank.
    for (let index = 0; index < order.length; index++) order[idAt(index)] = index;
    return order;
  }
  return order.map((_, index) => index).sort((a, b) => idAt(a) - idAt(b));
}

function traitOf(engine: Engine, word: number): Uint32Array {
  const order = creationOrder(engine);
  const traits = engine.traits();
  return order.map((index) => traits[TRAITS * index + word]);
}

export const idsOf = (engine: Engine) => traitOf(engine, ID);
export const materialIndicesOf = (engine: Engine) => traitOf(engine, MATERIAL);
export const radiiOf = (engine: Engine) => new Float32Array(traitOf(engine, RADIUS).buffer);

/** JSON cannot hold -0, so it is reported as 0, and a saved state reads back the same. */
const unsignedZero = (value: number) => value + 0;

export function vectorsOf(engine: Engine, quantity: "position" | "velocity"): Float32Array {
  const { dimension } = engine;
  const order = creationOrder(engine);
  const motion = engine.motion();
  const stride = dimension === 2 ? 4 : 8;
  const start = quantity === "position" ? 0 : stride / 2;
  const vectors = new Float32Array(dimension * order.length);
  order.forEach((index, rank) => {
    for (let axis = 0; axis < dimension; axis++) {
      vectors[dimension * rank + axis] = unsignedZero(motion[stride * index + start + axis]);
    }
  });
  return vectors;
}

/** Splits a flat list into lists of `width` numbers. */
export function rowsOf(flat: Float32Array, width: number, convert = unsignedZero): Vector[] {
  return Array.from({ length: flat.length / width }, (_, row) => {
    const numbers = new Array(width);
    for (let i = 0; i < width; i++) numbers[i] = convert(flat[row * width + i]);
    return numbers;
  });
}

export function bodyStates(engine: Engine): BodyState[] {
  return rowsOf(engine.bodyPoses(), 6).map(([x, y, angle, vx, vy, spin], index) => ({
    name: engine.scene.bodies[index].name,
    position: [x, y],
    angle,
    velocity: [vx, vy],
    spin,
  }));
}

export function softBodyStates(engine: Engine): SoftBodyState[] {
  const points = rowsOf(engine.softOutlines(), 2);
  const ends = Array.from(engine.softOutlineEnds());
  return ends.map((end, index) => ({ outline: points.slice(ends[index - 1] ?? 0, end) }));
}
