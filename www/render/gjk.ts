import type { Frame } from "./frame.js";
import type { Gpu } from "./gpu.js";
import { drawLabels, type Label } from "./labels.js";
import { sketch } from "./sketch.js";

const COLORS = {
  dark: { difference: "#b9a2ff", simplex: "#ffd35c", penetration: "#ff6b8a" },
  light: { difference: "#6d45d6", simplex: "#9a6700", penetration: "#d11a4b" },
};

function middleOf(points: number[][]): [number, number] {
  const mean = (axis: number) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

function metres(length: number): string {
  return `${Number(length.toPrecision(2))} m`;
}

/**
 * Shows how the scene's first two bodies are tested for overlap. Their Minkowski difference is
 * drawn to scale about an origin at the centre of the box, and holds it exactly when they overlap.
 */
export function drawGjk(gpu: Gpu, frame: Frame): void {
  const { engine, theme, projection } = frame;
  if (engine.scene.bodies.length < 2) return;
  const { difference, simplex, penetration, distance } = engine.gjk(0, 1);
  if (!difference.length) return;
  const colors = COLORS[frame.view.theme];
  const x = projection.size[0] / 2;
  const y = projection.size[1] / 2;

  sketch.begin(frame);
  sketch.color(theme.ink, 0.16);
  sketch.line(0, y, 2 * x, y, 1);
  sketch.line(x, 0, x, 2 * y, 1);
  sketchOutline(difference, x, y, colors.difference, 0.14);
  sketchOutline(simplex, x, y, colors.simplex, 0.16);
  for (const [dx, dy] of simplex) sketch.circle(x + dx, y + dy, 4 * sketch.pixel);

  const poses = engine.bodyPoses();
  const [differenceX] = middleOf(difference);
  const differenceTop = Math.max(...difference.map((point) => point[1]));
  const [simplexX, simplexY] = middleOf(simplex);
  const [tipX = 0, tipY = 0] = penetration ?? [];
  // The origin's label and the verdict keep to the side that the arrow does not point to.
  const away = tipY < 0 ? 1 : -1;
  const labels: Label[] = [
    { text: "A", color: theme.ink, place: [poses[0], poses[1], 0, 0] },
    { text: "B", color: theme.ink, place: [poses[6], poses[7], 0, 0] },
    {
      text: "Minkowski difference A − B",
      color: colors.difference,
      place: [x + differenceX, y + differenceTop, 0, 14],
    },
    { text: "simplex", color: colors.simplex, place: [x + simplexX, y + simplexY, 0, 14] },
    { text: "origin", color: theme.ink, place: [x, y, 0, 15 * away] },
  ];

  if (penetration) {
    const angle = Math.atan2(tipY, tipX);
    const text = `penetration ${metres(Math.hypot(tipX, tipY))}`;
    sketch.color(colors.penetration);
    sketch.line(x, y, x + tipX, y + tipY, 2.5);
    sketch.chevron(x + tipX, y + tipY, angle, 9, 2.5);
    labels.push({
      text,
      color: colors.penetration,
      place: [x + tipX, y + tipY, 64 * Math.cos(angle), -14 * away],
    });
  }
  const verdict = penetration
    ? "Origin inside: they overlap"
    : `Origin outside: ${metres(distance)} apart`;
  labels.push({
    text: verdict,
    color: penetration ? colors.penetration : theme.ink,
    place: [x, 2 * y, 0, -20],
  });

  sketch.color(theme.ink);
  sketch.circle(x, y, 3.5 * sketch.pixel);
  sketch.draw(gpu);
  drawLabels(gpu, frame, labels);
}

function sketchOutline(
  points: number[][],
  x: number,
  y: number,
  color: string,
  tint: number,
): void {
  sketch.trace(points, x, y);
  sketch.color(color, tint);
  sketch.fill();
  sketch.color(color);
  sketch.stroke(1.8, true);
}
