import { HOME_PITCH, HOME_YAW, type OrbitCamera } from "./camera.js";
import type { Ray, View } from "./view.js";

type Triple = [number, number, number];
const AXES = [0, 1, 2] as const;

/** The eye's distance from the centre, in diagonals. Zoom magnifies, so the eye never enters the box. */
const EYE_DISTANCE = 1.5;
/** The share of the free area that a 3D box fills. */
const FILL_3D = 0.95;

function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/**
 * Maps between the box and the canvas, in CSS pixels from its top left corner. A 2D world is the
 * flat case: seen from the front, with no convergence. `project` in frame.ts is its shader twin.
 */
export class Projection {
  /** The screen's axes, in the box's. */
  readonly right: Triple = [1, 0, 0];
  readonly up: Triple = [0, 1, 0];
  readonly back: Triple = [0, 0, 1];
  readonly size: Triple = [1, 1, 0];
  /** One over the eye's distance. */
  convergence = 0;
  /** Pixels a metre, at the centre of the box. */
  scale = 1;
  centreX = 0;
  centreY = 0;
  width = 1;
  height = 1;
  private freeWidth = 1;
  private freeHeight = 1;
  private readonly corner: Triple = [0, 0, 0];

  setBox(size: readonly number[]): void {
    for (const axis of AXES) this.size[axis] = size[axis] ?? 0;
    this.convergence = size.length > 2 ? 1 / (EYE_DISTANCE * Math.hypot(...size)) : 0;
  }

  /** Centres the box in what the insets leave of the canvas, as large as fits. */
  fit(
    canvas: { width: number; height: number },
    { insets, quarterTurns }: View,
    camera: OrbitCamera,
  ): void {
    this.width = canvas.width;
    this.height = canvas.height;
    this.freeWidth = Math.max(1, this.width - insets.left - insets.right);
    this.freeHeight = Math.max(1, this.height - insets.top - insets.bottom);
    this.centreX = insets.left + this.freeWidth / 2;
    this.centreY = insets.top + this.freeHeight / 2;
    if (this.convergence) {
      // Never larger than at home, or the box would swell and shrink all through an orbit.
      this.face(HOME_YAW, HOME_PITCH, quarterTurns);
      const atHome = this.largestScale();
      this.face(camera.yaw, camera.pitch, quarterTurns);
      this.scale = Math.min(atHome, this.largestScale()) * FILL_3D * camera.magnification;
    } else {
      this.face(0, 0, quarterTurns);
      this.scale = this.largestScale();
    }
  }

  toCanvas(point: readonly number[]): [number, number] {
    const offset = this.fromCentre(point);
    const scale = this.scale / this.shrink(offset);
    return [
      this.centreX + scale * dot(offset, this.right),
      this.centreY - scale * dot(offset, this.up),
    ];
  }

  /** The point under (x, y) that is as far from the viewer as `through`, or as the centre. */
  toWorld(x: number, y: number, through?: readonly number[]): number[] {
    const offset: Triple = through ? this.fromCentre(through) : [0, 0, 0];
    const metres = this.shrink(offset) / this.scale;
    const onScreen = [
      (x - this.centreX) * metres,
      (this.centreY - y) * metres,
      dot(offset, this.back),
    ];
    return this.toBoxAxes(onScreen).map((value, axis) => value + this.size[axis] / 2);
  }

  ray(x: number, y: number): Ray {
    const target = this.toWorld(x, y);
    if (!this.convergence) return { origin: [...target, 1], direction: [0, 0, -1] };
    const origin = AXES.map((axis) => this.size[axis] / 2 + this.back[axis] / this.convergence);
    const toward = origin.map((value, axis) => target[axis] - value);
    const length = Math.hypot(...toward);
    return { origin, direction: toward.map((value) => value / length) };
  }

  toBoxAxes([x = 0, y = 0, z = 0]: readonly number[]): number[] {
    const vector = AXES.map(
      (axis) => x * this.right[axis] + y * this.up[axis] + z * this.back[axis],
    );
    return this.convergence ? vector : vector.slice(0, 2);
  }

  private fromCentre([x = 0, y = 0, z = 0]: readonly number[]): Triple {
    return [x - this.size[0] / 2, y - this.size[1] / 2, z - this.size[2] / 2];
  }

  /** How many times smaller things look at this offset than at the centre. */
  private shrink(offset: Triple): number {
    return 1 - dot(offset, this.back) * this.convergence;
  }

  private face(yaw: number, pitch: number, quarterTurns: number): void {
    const { right, up, back } = this;
    right[0] = Math.cos(yaw);
    right[1] = 0;
    right[2] = -Math.sin(yaw);
    up[1] = Math.cos(pitch);
    back[1] = Math.sin(pitch);
    up[0] = right[2] * back[1];
    up[2] = -right[0] * back[1];
    back[0] = -right[2] * up[1];
    back[2] = right[0] * up[1];
    for (let turn = quarterTurns & 3; turn > 0; turn--) {
      for (const axis of AXES) {
        const wasRight = right[axis];
        right[axis] = -up[axis];
        up[axis] = wasRight;
      }
    }
  }

  private largestScale(): number {
    const { corner } = this;
    let scale = Number.POSITIVE_INFINITY;
    for (let bits = 0; bits < 8; bits++) {
      for (const axis of AXES) corner[axis] = this.size[axis] * (((bits >> axis) & 1) - 0.5);
      const across = this.freeWidth / Math.abs(dot(corner, this.right));
      const down = this.freeHeight / Math.abs(dot(corner, this.up));
      scale = Math.min(scale, (Math.min(across, down) * this.shrink(corner)) / 2);
    }
    return scale;
  }
}
