import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { root } from "../../scripts/lib/paths.js";

export const COMMAND = join(root, "cli", "jostle.js");

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "jostle-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the command to its end: `{ status, stdout, stderr }`. */
export const jostle = (args, cwd) =>
  spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: "utf8" });

/** Starts `jostle serve` for the length of the test, and waits until it has printed `ending`. */
export async function startServer(args, { command = COMMAND, ending = /stops it/ } = {}) {
  const child = spawn(process.execPath, [command, "serve", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  let output = "";
  await new Promise((resolve, reject) => {
    child.stdout.setEncoding("utf8").on("data", (text) => {
      output += text;
      if (ending.test(output)) resolve();
    });
    once(child, "exit").then(([code]) => reject(new Error(`jostle serve exited with ${code}`)));
  });
  return { output, port: Number(/localhost:(\d+)/.exec(output)[1]) };
}

/** The rows of CSV that has no quoted cells, as objects. */
export function csvRows(text) {
  const [header, ...rows] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
}
