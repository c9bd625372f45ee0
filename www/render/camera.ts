import type { Camera } from "./view.js";

export const HOME_YAW = 0.5;
export const HOME_PITCH = 0.36;
const STEEPEST_PITCH = 1.5;
const LEAST_ZOOM = 0.4;
const MOST_ZOOM = 8;

export class OrbitCamera implements Camera {
  yaw = HOME_YAW;
  pitch = HOME_PITCH;
  magnification = 1;

  orbit(yaw: number, pitch: number): void {
    this.yaw += yaw || 0;
    this.pitch = Math.max(-STEEPEST_PITCH, Math.min(STEEPEST_PITCH, this.pitch + (pitch || 0)));
  }

  zoom(factor: number): void {
    if (factor > 0)
      this.magnification = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, this.magnification * factor));
  }

  reset(): void {
    this.yaw = HOME_YAW;
    this.pitch = HOME_PITCH;
    this.magnification = 1;
  }
}
