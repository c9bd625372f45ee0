// The run log's rows and their CSV form. `jostle run` uses this too, so nothing here touches the DOM.
import type { Measurements, World } from "../engine/types.js";
import { engineOf } from "../engine/world.js";

/** What the caller timed over the last second. */
export interface Pace {
  /** Real seconds since the run began. */
  elapsed: number;
  /** One solver step, drawing excluded. */
  stepMs: number;
  /** Solver steps a real second. */
  stepsPerSecond: number;
  /** These two exist only where the run is drawn. */
  frameMs?: number;
  framesPerSecond?: number;
}

export interface Spawn {
  /** Particles a second. */
  rate: number;
  speed: number;
}

export interface LogRow extends Pace, Omit<Measurements, "wallImpulse"> {
  /** Simulated seconds. */
  time: number;
  count: number;
  /** Since the last row: force a length of wall in 2D, and an area in 3D. */
  wallPressure: number;
  spawn: Spawn;
}

/** What every row of a run shares. */
export interface RunInfo {
  buildId: string;
  buildConfig: string;
  scene: string;
  gates: string[];
  drawn: boolean;
}

export function describeRun(world: World, scene: string, drawn: boolean): RunInfo {
  const gates = engineOf(world).scene.gates.map((gate, index) => gate.name ?? `${index + 1}`);
  return { buildId: __BUILD_ID__, buildConfig: __BUILD_CONFIG__, scene, gates, drawn };
}

function wallArea([x, y, z]: number[]): number {
  return z === undefined ? 2 * (x + y) : 2 * (x * y + y * z + z * x);
}

/** The scene's emitters as one: their total rate, and the fastest one's speed. */
function sceneSpawn(world: World): Spawn {
  const spawn = { rate: 0, speed: 0 };
  for (const { rate, velocity = [], speed = 0 } of engineOf(world).scene.emitters) {
    spawn.rate += rate;
    spawn.speed = Math.max(spawn.speed, Math.hypot(...velocity) + speed);
  }
  return spawn;
}

/** Returns a function that measures the world for the next row. */
export function rowMaker(world: World): (pace: Pace, spawn?: Spawn) => LogRow {
  const engine = engineOf(world);
  let last = { time: world.time, wallImpulse: engine.measure().wallImpulse };
  return (pace, spawn = sceneSpawn(world)) => {
    const { wallImpulse, ...measured } = engine.measure();
    const { time, count } = world;
    const force = time > last.time ? (wallImpulse - last.wallImpulse) / (time - last.time) : 0;
    last = { time, wallImpulse };
    return {
      ...pace,
      ...measured,
      time,
      count,
      spawn,
      wallPressure: force / wallArea(engine.size),
    };
  };
}

type Cell = number | string | undefined;
type Column = [name: string, read: (row: LogRow) => Cell];

function columnsOf(run: RunInfo): Column[] {
  const drawing: Column[] = [
    ["frame_ms", (row) => row.frameMs],
    ["frames_per_second", (row) => row.framesPerSecond],
  ];
  return [
    ["time", (row) => row.time],
    ["count", (row) => row.count],
    ["kinetic_energy", (row) => row.kineticEnergy],
    ["step_ms", (row) => row.stepMs],
    ["steps_per_second", (row) => row.stepsPerSecond],
    ["elapsed", (row) => row.elapsed],
    ...(run.drawn ? drawing : []),
    ["spawn_rate", (row) => row.spawn.rate],
    ["spawn_speed", (row) => row.spawn.speed],
    ["potential_energy", (row) => row.potentialEnergy],
    ["rms_speed", (row) => row.rmsSpeed],
    ["wall_pressure", (row) => row.wallPressure],
    ["scene", () => run.scene],
    ["build_id", () => run.buildId],
    ["build_config", () => run.buildConfig],
    ...run.gates.map((name, index): Column => [`gate_${name}`, (row) => row.gateCounts[index]]),
  ];
}

function csvCell(cell: Cell = ""): string {
  if (typeof cell === "number")
    return `${Number.isInteger(cell) ? cell : Number(cell.toPrecision(7))}`;
  // A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
  const text = /^\s*[=+\-@]|^[\t\r\n]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const csvLine = (cells: Cell[]) => `${cells.map((cell) => csvCell(cell)).join(",")}\n`;

export const csvHeader = (run: RunInfo) => csvLine(columnsOf(run).map(([name]) => name));

export const csvRow = (run: RunInfo, row: LogRow) =>
  csvLine(columnsOf(run).map(([, read]) => read(row)));
