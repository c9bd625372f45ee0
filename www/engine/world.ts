// The public world: a thin, checked face over the engine.
import { checkedInteger } from "./arguments.js";
import { withDefaults } from "./defaults.js";
import { WasmEngine } from "./engine.js";
import { bodyStates, idsOf, radiiOf, softBodyStates, vectorsOf } from "./readout.js";
import { savedScene } from "./save.js";
import type { Scene, SceneSource, Vector } from "./scene.js";
import { SceneError } from "./scene-error.js";
import { sceneText } from "./source.js";
import type { Engine, World, WorldOptions } from "./types.js";
import { type Bindings, loadWasm } from "./wasm.js";

/** Smaller worlds have too few strips to share, and would not repay the second download. */
const LEAST_PARTICLES_FOR_THREADS = 20_000;

const engines = new WeakMap<World, Engine>();

/** The page's private view of a world. */
export function engineOf(world: World): Engine {
  const engine = engines.get(world);
  if (!engine) throw new TypeError("not a world from createWorld");
  return engine;
}

function worldAround(engine: WasmEngine): World {
  const world: World = {
    get time() {
      return engine.live.time();
    },
    get count() {
      return engine.live.count();
    },
    get threads() {
      // Like every other reading, it throws once the world is freed.
      return engine.live && engine.threads;
    },
    get gravity() {
      return engine.gravity;
    },
    set gravity(gravity: Vector) {
      engine.gravity = gravity;
    },
    step(seconds) {
      engine.stepAtMost(seconds, Number.POSITIVE_INFINITY);
    },
    positions: () => vectorsOf(engine, "position"),
    velocities: () => vectorsOf(engine, "velocity"),
    radii: () => radiiOf(engine),
    ids: () => idsOf(engine),
    bodies: () => bodyStates(engine),
    softBodies: () => softBodyStates(engine),
    grab: (point) => engine.grab(0, point, 0),
    dragTo: (point) => engine.dragTo(0, point),
    release: () => engine.release(0),
    stats: () => ({ steps: engine.live.steps(), rate: engine.rate, ...engine.measure() }),
    save: () => savedScene(engine),
    hash: () => engine.live.hash().toString(16).padStart(16, "0"),
    free: () => engine.free(),
  };
  engines.set(world, engine);
  return world;
}

function parsed(bindings: Bindings, text: string): Scene {
  try {
    return JSON.parse(text);
  } catch {
    // The engine accepted it, so it only has comments or the like.
    return JSON.parse(bindings.strictJson(text));
  }
}

function buildEngine(bindings: Bindings, text: string, isTyped: boolean): WasmEngine {
  try {
    const simulation = new bindings.Simulation(text);
    return new WasmEngine(simulation, withDefaults(parsed(bindings, text)));
  } catch (fault) {
    if (!Array.isArray(fault)) throw fault;
    const [path, reason, line, column] = fault;
    throw isTyped ? new SceneError(path, reason, line, column) : new SceneError(path, reason);
  }
}

/** The same world on several threads, if the page allows that and the world would gain. */
async function threadedEngine(
  single: WasmEngine,
  text: string,
  threads: number,
): Promise<WasmEngine | undefined> {
  if (threads < 2 || !globalThis.crossOriginIsolated) return;
  if (single.live.count() < LEAST_PARTICLES_FOR_THREADS) return;
  try {
    const bindings = await (await import("./threads.js")).loadThreadedWasm(threads);
    if (!bindings) return;
    const simulation = new bindings.Simulation(text);
    const engine = new WasmEngine(simulation, single.scene);
    engine.threads = bindings.useThreads(simulation, threads);
    single.free();
    return engine;
  } catch {
    // A failed download, or too little shared memory: one thread gives the same results.
    return;
  }
}

/** Builds a world from a scene. Rejects with a `SceneError` if the scene is bad. */
export async function createWorld(scene: SceneSource, options: WorldOptions = {}): Promise<World> {
  if (typeof options !== "object" || options === null) {
    throw new TypeError("options must be an object, such as { threads: 1 }");
  }
  const threads = checkedInteger("threads", options.threads ?? 1, 1, Number.MAX_SAFE_INTEGER);
  // Before the wait, so that the caller may change its object as soon as this returns.
  const { text, isTyped } = sceneText(scene);
  const engine = buildEngine(await loadWasm(), text, isTyped);
  return worldAround((await threadedEngine(engine, text, threads)) ?? engine);
}
