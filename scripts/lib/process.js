import { spawnSync } from "node:child_process";
import { basename, delimiter } from "node:path";
import { root } from "./paths.js";

/** A failure that its message explains in full, so that no stack trace is printed. */
export class TaskError extends Error {}

/** @param {string} text */
export function announce(text) {
  console.error(`» ${text}`);
}

/**
 * Runs a program to its end, and throws if it fails. Unless its output is the `results`, it goes
 * to standard error, and so stays out of `npm pack`'s file name and the benchmark's tables.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: Record<string, string>, results?: boolean }} [options]
 */
export function run(program, args, { cwd = root, env, results } = {}) {
  const result = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["inherit", results ? 1 : 2, 2],
  });
  if (result.status !== 0) {
    const cause = result.error?.message ?? result.signal ?? `exit code ${result.status}`;
    throw new TaskError(`\`${basename(program)} ${args.join(" ")}\` failed (${cause}).`);
  }
}

/**
 * What a program prints, or "" if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function outputOf(program, args) {
  const result = spawnSync(program, args, { cwd: root, stdio: ["ignore", "pipe", "ignore"] });
  return result.status === 0 ? result.stdout.toString().trim() : "";
}

/** @param {string} folder */
export function prependToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * Runs a script's body, and turns a TaskError into its message and exit code 1.
 * @param {() => unknown} body
 */
export async function task(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}
