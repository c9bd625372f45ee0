// Which keys the inspector offers for each kind of thing. The engine checks what is typed.
import type { Body, LoadedScene, Material, ParticleGroup, SoftBody } from "../engine/scene.js";
import { withRevised } from "./changes.js";
import type { Selection } from "./items.js";
import { withMaterial } from "./materials.js";

export interface Property {
  label: string;
  /** A key, or two joined by a dot. */
  path: string;
  type: "number" | "vector" | "angle" | "text" | "colour" | "switch" | "material";
  unit?: string;
  /** What leaving it empty means. Without this it cannot be left empty. */
  empty?: string;
}

type Keyed = Record<string, unknown>;

const number = (label: string, path: string, unit?: string, empty?: string): Property => ({
  label,
  path,
  type: "number",
  unit,
  empty,
});
const vector = (label: string, path: string, unit: string): Property => ({
  label,
  path,
  type: "vector",
  unit,
});
const when = (condition: unknown, ...properties: Property[]) => (condition ? properties : []);

const COLOUR: Property = { label: "Colour", path: "color", type: "colour" };
const MATERIAL: Property = { label: "Material", path: "material", type: "material" };
const ANGLE: Property = { label: "Angle", path: "angle", type: "angle", unit: "°" };
const POSITION = vector("Position", "position", "m");
const VELOCITY = vector("Velocity", "velocity", "m/s");
const DENSITY = number("Density", "density", "kg/m³");
const SURFACE = [number("Restitution", "restitution"), number("Friction", "friction")];
const ENDS = [vector("From", "from", "m"), vector("To", "to", "m")];
const REGION = [vector("From", "region.min", "m"), vector("To", "region.max", "m")];

const SCENE: Property[] = [
  { label: "Title", path: "title", type: "text", empty: "none" },
  { label: "Description", path: "description", type: "text", empty: "none" },
  vector("Box", "size", "m"),
  vector("Gravity", "gravity", "m/s²"),
  number("Wall restitution", "walls.restitution"),
  number("Wall friction", "walls.friction"),
  { label: "Readers can tilt it", path: "tilt", type: "switch" },
];

const dimensions = ({ box, circle }: Body) => [
  ...when(box, vector("Sides", "box", "m")),
  ...when(circle, number("Radius", "circle", "m")),
];

const ofBody = (body: Body): Property[] => [
  ...when(!body.line, { label: "Fixed in place", path: "fixed", type: "switch" }),
  ...when(!body.fixed, DENSITY),
  ...SURFACE,
  COLOUR,
  ...dimensions(body),
  POSITION,
  ANGLE,
  ...when(!body.fixed, VELOCITY),
  number("Spin", "spin", "rad/s"),
];

const ofSoftBody = (soft: SoftBody): Property[] => [
  number("Stiffness", "stiffness", "0 to 1", "usual"),
  number("Damping", "damping", "0 to 1", "usual"),
  ...when(soft.kind === "balloon", number("Pressure", "pressure", undefined, "1")),
  DENSITY,
  ...SURFACE,
  COLOUR,
  ...dimensions(soft),
  POSITION,
];

const ofMaterial = ({ kind }: Material): Property[] => [
  number("Radius", "radius", "m"),
  DENSITY,
  ...(kind === "fluid"
    ? [
        number("Viscosity", "viscosity", "Pa·s", "0.001"),
        number("Cohesion", "cohesion", "0 to 1", "usual"),
      ]
    : [...SURFACE, number("Spread of radii", "spread")]),
  COLOUR,
];

const ofFill = ({ region }: ParticleGroup): Property[] => [
  MATERIAL,
  ...when(
    region,
    number("Count", "count", undefined, "fill it"),
    number("Speed", "speed", "m/s", "0"),
    ...REGION,
  ),
];

const FIXTURES = {
  emitters: [
    MATERIAL,
    number("Rate", "rate", "/s"),
    VELOCITY,
    number("Scatter", "speed", "m/s", "0"),
    number("Width", "width", "m", "0"),
    number("Stop after", "count", undefined, "never"),
    POSITION,
  ],
  drains: REGION,
  gates: [{ label: "Name", path: "name", type: "text", empty: "none" }, ...ENDS],
  pins: [POSITION],
  springs: [
    number("Frequency", "frequency", "Hz", "a rigid rod"),
    number("Damping ratio", "damping", undefined, "usual"),
    number("Length", "length", "m", "as drawn"),
  ],
} satisfies Record<string, Property[]>;

export function propertiesOf(scene: LoadedScene, selection: Selection): Property[] {
  switch (selection.list) {
    case "scene":
      return SCENE;
    case "materials":
      return ofMaterial(scene.materials[selection.name]);
    case "bodies":
      return ofBody(scene.bodies[selection.index]);
    case "soft":
      return ofSoftBody(scene.soft[selection.index]);
    case "particles":
      return ofFill(scene.particles[selection.index]);
    default:
      return FIXTURES[selection.list];
  }
}

function subjectOf(scene: LoadedScene, selection: Selection): Keyed {
  if (selection.list === "scene") return { ...scene };
  return {
    ...(selection.list === "materials"
      ? scene.materials[selection.name]
      : scene[selection.list][selection.index]),
  };
}

export function readProperty(
  scene: LoadedScene,
  selection: Selection,
  { path }: Property,
): unknown {
  const [key, inner] = path.split(".");
  const value = subjectOf(scene, selection)[key];
  return inner ? (value as Keyed)[inner] : value;
}

/** `undefined` leaves the key out. */
export function withProperty(
  plain: LoadedScene,
  selection: Selection,
  { path, type }: Property,
  value: unknown,
): LoadedScene {
  const scene = type === "material" ? withMaterial(plain, String(value)) : plain;
  const subject = subjectOf(scene, selection);
  const [key, inner] = path.split(".");
  const changes: Keyed = { [key]: inner ? { ...(subject[key] as Keyed), [inner]: value } : value };
  // A body that is being fixed would otherwise keep its tumble, as a motor.
  if (key === "fixed" && value) Object.assign(changes, { velocity: [0, 0], spin: 0 });
  if (selection.list === "scene") return { ...scene, ...changes };
  if (selection.list !== "materials") return withRevised(scene, selection, changes);
  const material = { ...scene.materials[selection.name], ...changes };
  const resizes = key === "radius" || key === "spread";
  return {
    ...scene,
    materials: { ...scene.materials, [selection.name]: material },
    // Listed radii would hide the new size.
    particles: scene.particles.map((group) =>
      resizes && group.material === selection.name && group.radii
        ? { ...group, radii: undefined }
        : group,
    ),
  };
}
