import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { sceneNames } from "../../cli/files.js";

export { listFiles } from "../../cli/files.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const siteDir = join(root, "dist", "site");

export const galleryNames = () => sceneNames(join(root, "scenes"));

/** Tools and built wasm live outside the checkout, so that a second clone is quick. */
export const cacheDir = resolve(
  process.env.JOSTLE_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "jostle"),
);

/**
 * The full path of the first of these programs that is on PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}
