import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "./packages.js";
import { listFiles, root } from "./paths.js";
import { isQuick } from "./wasm.js";

/** The version and a hash of the sources. Unlike a commit's hash, it follows uncommitted edits too. */
function buildId() {
  const hash = createHash("sha256");
  const sources = ["src", "www", "scenes", "examples"]
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => listFiles(join(root, folder)).map((file) => `${folder}/${file}`));
  for (const file of ["Cargo.lock", "package-lock.json", ...sources]) {
    hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  }
  return `${readJson(join(root, "package.json")).version}+${hash.digest("hex").slice(0, 8)}`;
}

/** The constants that www/build.d.ts declares, in the form that Vite's `define` takes. */
export const buildConstants = () => ({
  __BUILD_ID__: JSON.stringify(buildId()),
  __BUILD_CONFIG__: JSON.stringify(isQuick() ? "quick" : "release"),
});
