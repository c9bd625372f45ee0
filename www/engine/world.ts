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

/** Builds a world from a scene. Rejects with a `SceneError` if the scene is bad. */
export async function createWorld(scene: SceneSource, options: WorldOptions = {}): Promise<World> {
  if (typeof options !== "object" || options === null) {
    throw new TypeError("options must be an object, such as { threads: 1 }");
  }
  checkedInteger("threads", options.threads ?? 1, 1, Number.MAX_SAFE_INTEGER);
  // Before the wait, so that the caller may change its object as soon as this returns.
  const { text, isTyped } = sceneText(scene);
  return worldAround(buildEngine(await loadWasm(), text, isTyped));
}
