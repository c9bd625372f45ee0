// The scene file, version 1. src/scene/format.rs reads it and docs/scenes.md describes it.
// Units are metres, seconds, kilograms and radians.

/** Two numbers in a 2D world and three in a 3D one. */
export type Vector = number[];

export interface Region {
  min: Vector;
  max: Vector;
}

export interface Surface {
  restitution?: number;
  friction?: number;
}

export interface Material extends Surface {
  /** Left out: "grain". */
  kind?: "grain" | "fluid";
  radius: number;
  /** Radii are uniform within this share of `radius`, either way. */
  spread?: number;
  density?: number;
  /** Fluid only, in Pa·s. */
  viscosity?: number;
  /** Fluid only, 0 to 1. */
  cohesion?: number;
  /** "#rgb" or "#rrggbb", or a list from which each particle's id picks. */
  color?: string | string[];
}

/** Has either `region` (with `count` and `speed`) or `positions` (with `velocities` and `radii`). */
export interface ParticleGroup {
  material: string;
  region?: Region;
  count?: number;
  speed?: number;
  positions?: Vector[];
  velocities?: Vector[];
  radii?: number[];
}

export interface Emitter {
  material: string;
  position: Vector;
  /** Particles a second. */
  rate: number;
  velocity?: Vector;
  /** Added to `velocity`, in a random direction. */
  speed?: number;
  /** Of the mouth. */
  width?: number;
  /** It stops after this many. */
  count?: number;
}

export interface Drain {
  region: Region;
}

export interface Gate {
  name?: string;
  from: Vector;
  to: Vector;
}

/** What bodies and soft bodies share. Each has exactly one shape key. */
export interface Solid extends Surface {
  name?: string;
  box?: Vector;
  circle?: number;
  polygon?: Vector[];
  position?: Vector;
  angle?: number;
  velocity?: Vector;
  spin?: number;
  density?: number;
  color?: string;
}

export interface Body extends Solid {
  /** Thin, and always fixed. */
  line?: Vector[];
  fixed?: boolean;
}

export interface SoftBody extends Solid {
  kind: "jelly" | "balloon";
  /** 0 to 1. */
  stiffness?: number;
  /** 0 to 1. */
  damping?: number;
  /** Balloon only, relative. */
  pressure?: number;
  /** The present shape, as `save()` writes it. */
  nodes?: { positions: Vector[]; velocities: Vector[] };
}

export interface Pin {
  /** One name pins that body to the world; two pin them together. */
  bodies: string[];
  position: Vector;
}

export interface Spring {
  bodies: string[];
  /** On the first body. */
  from: Vector;
  /** On the second body, or on the world. */
  to: Vector;
  length?: number;
  /** In Hz. Left out: a rigid rod. */
  frequency?: number;
  /** As a share of critical damping. */
  damping?: number;
}

export type ColorBy = "material" | "speed" | "velocity" | "pressure";
export type Tool = "grab" | "pour" | "stir";
export type Chart = "energy" | "speeds" | "pressure" | "flow";
export type Control = "gravity" | "restitution" | "drag";

export interface View {
  colorBy?: ColorBy;
  /** Draws fluid as a liquid. */
  surface?: boolean;
  debug?: boolean;
  overlay?: "gjk";
  /** What a touch does at first. */
  tool?: Tool;
  pour?: { material?: string; rate?: number; speed?: number };
}

export interface Scene {
  $schema?: string;
  version: number;
  title?: string;
  description?: string;
  size: Vector;
  gravity?: Vector;
  tilt?: boolean;
  seed?: number;
  /** Solver steps a second. Left out, the engine chooses. */
  rate?: number;
  drag?: number;
  walls?: Surface;
  materials?: Record<string, Material>;
  particles?: ParticleGroup[];
  emitters?: Emitter[];
  drains?: Drain[];
  gates?: Gate[];
  bodies?: Body[];
  pins?: Pin[];
  springs?: Spring[];
  soft?: SoftBody[];
  view?: View;
  charts?: Chart[];
  controls?: Control[];
}

type With<T, Keys extends keyof T> = T & Required<Pick<T, Keys>>;
type SolidKey = "position" | "angle" | "velocity" | "spin" | "density" | "restitution" | "friction";

export type LoadedMaterial = With<
  Material,
  "kind" | "spread" | "density" | "restitution" | "friction"
>;
export type LoadedBody = With<Body, SolidKey | "fixed">;
export type LoadedSoftBody = With<SoftBody, SolidKey>;

/** A valid scene with its defaults filled in. It is itself a valid scene. */
export interface LoadedScene extends Scene {
  gravity: Vector;
  tilt: boolean;
  seed: number;
  drag: number;
  walls: Required<Surface>;
  /** `Object.values` lists them in the engine's index order. */
  materials: Record<string, LoadedMaterial>;
  particles: ParticleGroup[];
  emitters: Emitter[];
  drains: Drain[];
  gates: Gate[];
  bodies: LoadedBody[];
  pins: Pin[];
  springs: Spring[];
  soft: LoadedSoftBody[];
  view: With<View, "colorBy" | "surface" | "debug" | "tool">;
  charts: Chart[];
  controls: Control[];
}

/** A scene as an object, as text, or as a file's bytes in UTF-8 or UTF-16. */
export type SceneSource = Scene | string | Uint8Array | ArrayBuffer;
