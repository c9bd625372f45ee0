// Loads the engine's module, once for all worlds.
import init, { Simulation, strictJson } from "../../pkg/jostle.js";

export type { Moment, Simulation } from "../../pkg/jostle.js";

const bindings = { Simulation, strictJson };
export type Bindings = typeof bindings;

let loading: Promise<Bindings> | undefined;
let memory: WebAssembly.Memory | undefined;

/** The size of the module's memory, which all worlds share and which never shrinks. */
export function wasmMemoryBytes(): number {
  return memory?.buffer.byteLength ?? 0;
}

async function readFile(url: URL): Promise<Uint8Array> {
  // In a variable, so that bundlers for browsers do not look for it.
  const name = "node:fs/promises";
  const files = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  return files.readFile(url);
}

async function instantiate(
  url = new URL("../../pkg/jostle_bg.wasm", import.meta.url),
): Promise<Bindings> {
  const isOnDisk = url.protocol === "file:" && "process" in globalThis;
  try {
    ({ memory } = await init({ module_or_path: isOnDisk ? await readFile(url) : url }));
    return bindings;
  } catch (cause) {
    const lacksSupport =
      typeof WebAssembly === "undefined" || cause instanceof WebAssembly.CompileError;
    const advice = lacksSupport ? "it needs WebAssembly with SIMD, and an intact .wasm file: " : "";
    throw new Error(`Jostle's engine did not load: ${advice}${cause}`, { cause });
  }
}

/** The first call chooses the module, for good. */
export function loadWasm(url?: URL): Promise<Bindings> {
  loading ??= instantiate(url).catch((error) => {
    // A dropped connection should not fail every later world.
    loading = undefined;
    throw error;
  });
  return loading;
}
