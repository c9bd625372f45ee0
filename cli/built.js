import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { CommandError } from "./errors.js";

/**
 * A file of dist/, which an installed package always has and a fresh checkout does not.
 * @param {string} path
 */
function built(path) {
  const url = new URL(`../dist/${path}`, import.meta.url);
  if (!existsSync(url)) throw new CommandError("Jostle is not built yet: run `npm run build`.");
  return url;
}

export const siteFolder = () => fileURLToPath(new URL(".", built("site/index.html")));

/** @returns {Promise<typeof import("./private.ts")>} */
export const loadLibrary = () => import(built("lib/private.js").href);
