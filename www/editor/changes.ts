// Edits as functions from one scene to the next. None changes its argument.
import type { Body, LoadedScene, Region, Vector } from "../engine/scene.js";
import { revise } from "./carry-over.js";
import { add, rounder, scaled } from "./geometry.js";
import { type ItemRef, LISTS, type ListName } from "./items.js";

type ItemOf<List extends ListName> = LoadedScene[List][number];

export function withItem<List extends ListName>(
  scene: LoadedScene,
  list: List,
  item: ItemOf<List>,
): LoadedScene {
  return { ...scene, [list]: [...scene[list], item] };
}

export function withRevised(
  scene: LoadedScene,
  { list, index }: ItemRef,
  changes: object,
): LoadedScene {
  return {
    ...scene,
    [list]: scene[list].map((item, i) => (i === index ? revise(item, changes) : item)),
  };
}

/** A body's pins and springs go with it. */
export function without(scene: LoadedScene, items: ItemRef[]): LoadedScene {
  const left = { ...scene };
  for (const list of LISTS) {
    const gone = new Set(items.filter((item) => item.list === list).map((item) => item.index));
    Object.assign(left, { [list]: scene[list].filter((_, index) => !gone.has(index)) });
  }
  const names = new Set(left.bodies.map((body) => body.name));
  const attached = (joint: { bodies: string[] }) => joint.bodies.every((name) => names.has(name));
  return { ...left, pins: left.pins.filter(attached), springs: left.springs.filter(attached) };
}

export function isJoined(scene: LoadedScene, { name }: Body): boolean {
  return (
    name !== undefined &&
    [...scene.pins, ...scene.springs].some((joint) => joint.bodies.includes(name))
  );
}

/**
 * Makes the bodies and joints start where they are `now`. Joints are written as points in the world,
 * so adding or moving one means something only if the bodies start where the author saw them.
 */
export function withPresentBodies(scene: LoadedScene, now: LoadedScene): LoadedScene {
  const bodies = scene.bodies.map((body, i) => {
    const { position, angle } = now.bodies[i];
    return revise(body, body.fixed ? { angle } : { position, angle, velocity: [0, 0], spin: 0 });
  });
  return { ...scene, bodies, pins: now.pins, springs: now.springs };
}

/** Slides a region by `offset`, as far as the box allows. */
function shifted({ min, max }: Region, offset: Vector, size: Vector): Region {
  const allowed = offset.map((by, axis) =>
    Math.min(Math.max(by, -min[axis]), size[axis] - max[axis]),
  );
  const place = (corner: Vector) =>
    add(corner, allowed).map((value, axis) => Math.min(rounder(size)(value), size[axis]));
  return { min: place(min), max: place(max) };
}

/** Moves a thing by `offset`. A solid moves from `pose`, where it is now, and will start there at rest. */
export function moved(
  scene: LoadedScene,
  ref: ItemRef,
  offset: Vector,
  pose?: { position: Vector; angle?: number },
): LoadedScene {
  const shift = (point: Vector) => add(point, offset).map(rounder(scene.size));
  const item = scene[ref.list][ref.index];
  if ("region" in item && item.region)
    return withRevised(scene, ref, { region: shifted(item.region, offset, scene.size) });
  if ("from" in item)
    return withRevised(scene, ref, { from: shift(item.from), to: shift(item.to) });
  if (!("position" in item)) return scene;
  if (!pose) return withRevised(scene, ref, { position: shift(item.position) });

  const still = "fixed" in item && item.fixed ? {} : { velocity: [0, 0], spin: 0 };
  const result = withRevised(scene, ref, { ...pose, ...still, position: shift(pose.position) });
  const name = ref.list === "bodies" ? scene.bodies[ref.index].name : undefined;
  if (name === undefined) return result;
  const pins = scene.pins.map((pin) =>
    pin.bodies.includes(name) ? { ...pin, position: shift(pin.position) } : pin,
  );
  const springs = scene.springs.map((spring) => {
    if (spring.bodies[0] === name) return { ...spring, from: shift(spring.from) };
    return spring.bodies[1] === name ? { ...spring, to: shift(spring.to) } : spring;
  });
  return { ...result, pins, springs };
}

export function resized(scene: LoadedScene, ref: ItemRef, factor: number): LoadedScene {
  const { box, circle, polygon } = scene[ref.list][ref.index] as Body;
  const round = rounder(scene.size);
  const grow = (point: Vector) => scaled(point, factor).map(round);
  if (circle) return withRevised(scene, ref, { circle: round(circle * factor) });
  return withRevised(scene, ref, box ? { box: grow(box) } : { polygon: polygon?.map(grow) });
}
