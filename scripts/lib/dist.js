// Builds dist/: the static site, and the library with its types.
import { join } from "node:path";
import { usePackages } from "./packages.js";
import { root } from "./paths.js";
import { run } from "./process.js";
import { buildWasm } from "./wasm.js";

/** @param {string} config */
async function viteBuild(config) {
  // Imported only now, because it may just have been installed.
  const { build } = await import("vite");
  await build({ root, configFile: join(root, config) });
}

/** @type {Record<string, () => unknown>} */
const BUILDERS = {
  site: () => viteBuild("vite.config.js"),
  lib: () => viteBuild("scripts/vite.library.js"),
  types: () => run("tsc", ["--project", "scripts/tsconfig.library.json"]),
};

export const DIST_PARTS = Object.keys(BUILDERS);

/**
 * Brings the wasm and the npm packages up to date, then builds the parts named.
 * @param {string[]} parts
 * @param {Parameters<typeof buildWasm>[0]} [wasmOptions]
 */
export async function buildDist(parts = DIST_PARTS, wasmOptions) {
  await buildWasm(wasmOptions);
  usePackages();
  for (const part of parts) await BUILDERS[part]();
}
