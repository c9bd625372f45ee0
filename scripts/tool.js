// Usage: node scripts/tool.js PROGRAM [ARGUMENT ...]   Runs a program with the project's tools on PATH.
import { usePackages } from "./lib/packages.js";
import { run, TaskError, task } from "./lib/process.js";
import { useRust } from "./lib/toolchain.js";

await task(async () => {
  const [program, ...args] = process.argv.slice(2);
  if (!program) throw new TaskError("Name a program, as in: npm run tool -- cargo test");
  usePackages();
  await useRust();
  run(program, args, { results: true });
});
