// A figure fetches an engine for its own dimension alone, which gives the same results.
import type { App } from "../app/app.js";
import type { SceneSource } from "../engine/scene.js";
import { sceneText } from "../engine/source.js";
import { loadWasm } from "../engine/wasm.js";

const ENGINES: Record<number, URL | undefined> = {
  2: new URL("../../pkg/only-2d.wasm", import.meta.url),
  3: new URL("../../pkg/only-3d.wasm", import.meta.url),
};

/** Undefined for a scene with comments or a fault, which the whole engine reads. */
function engineFor(source: SceneSource): URL | undefined {
  try {
    return ENGINES[JSON.parse(sceneText(source).text).size.length];
  } catch {
    return undefined;
  }
}

export function useSlimEngine(app: App): void {
  let first: { engine: URL | undefined } | undefined;
  app.beforeLoad = async (source) => {
    const engine = engineFor(source);
    first ??= { engine };
    if (!first.engine) return;
    if (engine !== first.engine) {
      // The address has changed to another kind of scene, and a page cannot change its engine.
      location.reload();
      await new Promise(() => {});
    }
    // On failure, as when offline, the whole engine is tried next.
    await loadWasm(engine).catch(() => {});
  };
}
