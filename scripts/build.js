// Usage: node scripts/build.js [wasm | site]   With no argument, builds all of dist/.
import { usePackages } from "./lib/packages.js";
import { root } from "./lib/paths.js";
import { task } from "./lib/process.js";
import { buildWasm } from "./lib/wasm.js";

await task(async () => {
  const part = process.argv[2];
  await buildWasm();
  if (part === "wasm") return;
  usePackages();
  // Imported only now, because it needs the npm packages.
  const { build } = await import("vite");
  await build({ root });
});
