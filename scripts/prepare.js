// npm runs this before it packs the package, and that includes an install from a git URL.
import { realpathSync } from "node:fs";
import { buildDist } from "./lib/dist.js";
import { root } from "./lib/paths.js";
import { task } from "./lib/process.js";

// It also runs it after a plain `npm install` in the checkout, which should not wait for a build.
const { npm_command: command, npm_config_global: global, INIT_CWD: from = "." } = process.env;
const inCheckout = realpathSync(from) === realpathSync(root);
const onlyInstalling =
  inCheckout && (command === "install" || command === "ci") && global !== "true";
if (!onlyInstalling) await task(() => buildDist());
