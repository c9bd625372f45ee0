// Usage: node scripts/build.js [PART]   With no argument, builds all of dist/.
import { buildDist, DIST_PARTS } from "./lib/dist.js";
import { TaskError, task } from "./lib/process.js";
import { buildWasm } from "./lib/wasm.js";

await task(() => {
  const part = process.argv[2];
  if (part === undefined) return buildDist();
  if (part === "wasm") return buildWasm();
  if (DIST_PARTS.includes(part)) return buildDist([part]);
  throw new TaskError(`There is no part "${part}". Choose from: wasm, ${DIST_PARTS.join(", ")}.`);
});
