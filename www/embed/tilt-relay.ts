// Runs in the article: passes its sensor readings to figures that the browser keeps them from.

import type { Command } from "./messages.js";

const receivers = new Set<(command: Command) => void>();
/** Kept for figures that join later, because a still device sends nothing more. */
let lastOrientation: Command | undefined;

// Events cannot be posted, so their numbers are copied out.
const copied = (v: DeviceMotionEventAcceleration | null) => v && { x: v.x, y: v.y, z: v.z };

function broadcast(command: Command): void {
  for (const receive of receivers) receive(command);
}

function onOrientation({ beta, gamma }: DeviceOrientationEvent): void {
  lastOrientation = { jostle: "tilt", orientation: { beta, gamma } };
  broadcast(lastOrientation);
}

function onMotion(event: DeviceMotionEvent): void {
  const motion = {
    accelerationIncludingGravity: copied(event.accelerationIncludingGravity),
    acceleration: copied(event.acceleration),
    rotationRate: { gamma: event.rotationRate?.gamma },
    interval: event.interval,
  };
  broadcast({ jostle: "tilt", motion });
}

/** Relays until the returned function is called. The sensors run only while someone wants them. */
export function relayTilt(receive: (command: Command) => void): () => void {
  receivers.add(receive);
  if (lastOrientation) receive(lastOrientation);
  addEventListener("deviceorientation", onOrientation);
  addEventListener("devicemotion", onMotion);
  return () => {
    receivers.delete(receive);
    if (receivers.size > 0) return;
    removeEventListener("deviceorientation", onOrientation);
    removeEventListener("devicemotion", onMotion);
    lastOrientation = undefined;
  };
}
