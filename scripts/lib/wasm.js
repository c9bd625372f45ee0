// Builds the engine into pkg/. Results are kept in the per-user cache under a hash of their inputs.
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { withLock } from "./lock.js";
import { cacheDir, listFiles, root } from "./paths.js";
import { announce, run } from "./process.js";
import { RUST_VERSION, useWasmTools } from "./toolchain.js";

const BUILDS_KEPT = 40;
const buildsDir = join(cacheDir, "wasm");

/**
 * @typedef {object} Recipe
 * @property {string} name
 * @property {Record<string, string>} env
 * @property {string[]} rustFlags
 * @property {string[]} cargoFlags
 * @property {string[] | null} wasmOptFlags null skips wasm-opt
 */

/** @type {Recipe} */
const RELEASE = {
  name: "release",
  env: {},
  rustFlags: ["-Ctarget-feature=+simd128"],
  cargoFlags: [],
  wasmOptFlags: ["-O3", "--strip-debug", "--strip-producers"],
};

/**
 * For development: the same results bit for bit, from a larger and slower module that rebuilds in seconds.
 * @type {Recipe}
 */
const QUICK = {
  ...RELEASE,
  name: "quick",
  env: {
    CARGO_PROFILE_RELEASE_LTO: "off",
    CARGO_PROFILE_RELEASE_OPT_LEVEL: "2",
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "256",
    CARGO_PROFILE_RELEASE_INCREMENTAL: "true",
  },
  wasmOptFlags: null,
};

export const isQuick = () => process.env.JOSTLE_QUICK === "1";

/** @param {Recipe} recipe */
function buildFolder(recipe) {
  const sources = listFiles(join(root, "src")).map((file) => `src/${file}`);
  const hash = createHash("sha256").update(JSON.stringify([RUST_VERSION, recipe]));
  for (const file of ["Cargo.toml", "Cargo.lock", ...sources]) {
    hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  }
  return join(buildsDir, `${recipe.name}-${hash.digest("hex").slice(0, 20)}`);
}

/** @param {string} path */
const touch = (path) => utimesSync(path, new Date(), new Date());

/**
 * @param {Recipe} recipe
 * @param {string} outDir
 */
function compile(recipe, outDir) {
  announce(`Building the engine (${recipe.name})`);
  // Checkouts share one target folder, and cargo would take another's newer output for this one's.
  touch(join(root, "src", "lib.rs"));
  // Panic messages hold source paths: keep the builder's home folder out of the module.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const remaps = existsSync(registry) ? readdirSync(registry) : [];
  const rustFlags = [
    ...recipe.rustFlags,
    ...remaps.map((name) => `--remap-path-prefix=${join(registry, name)}=`),
  ];
  const packFlags = [
    "--target",
    "web",
    "--mode",
    "no-install",
    "--no-opt",
    "--no-pack",
    "--out-dir",
    outDir,
  ];
  run("wasm-pack", ["--quiet", "build", ...packFlags, "--", ...recipe.cargoFlags], {
    env: {
      ...recipe.env,
      CARGO_TARGET_DIR: join(cacheDir, "target", recipe.name),
      CARGO_ENCODED_RUSTFLAGS: rustFlags.join("\x1f"),
    },
  });
  const module = join(outDir, "jostle_bg.wasm");
  if (recipe.wasmOptFlags) run("wasm-opt", [...recipe.wasmOptFlags, module, "-o", module]);
}

function forgetOldBuilds() {
  const newestFirst = readdirSync(buildsDir)
    .filter((name) => !name.endsWith(".partial"))
    .map((name) => join(buildsDir, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const folder of newestFirst.slice(BUILDS_KEPT))
    rmSync(folder, { recursive: true, force: true });
}

/**
 * The cache's folder for the sources as they are now, built if need be.
 * @param {Recipe} recipe
 */
async function cachedBuild(recipe) {
  // The loop comes round again if the sources change during the wait or the build.
  for (;;) {
    const folder = buildFolder(recipe);
    if (existsSync(folder)) {
      touch(folder);
      return folder;
    }
    await useWasmTools();
    await withLock(`wasm-${recipe.name}`, () => {
      if (existsSync(folder) || buildFolder(recipe) !== folder) return;
      const partial = join(buildsDir, `${recipe.name}.partial`);
      rmSync(partial, { recursive: true, force: true });
      mkdirSync(partial, { recursive: true });
      compile(recipe, partial);
      if (buildFolder(recipe) === folder) renameSync(partial, folder);
      forgetOldBuilds();
    });
  }
}

export async function buildWasm() {
  const built = await cachedBuild(isQuick() ? QUICK : RELEASE);
  const pkg = join(root, "pkg");
  rmSync(pkg, { recursive: true, force: true });
  cpSync(built, pkg, { recursive: true });
}
