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
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { withLock } from "./lock.js";
import { cacheDir, listFiles, root } from "./paths.js";
import { announce, run, TaskError } from "./process.js";
import { RUST_VERSION, rustLibraryFolder, useWasmTools, WASM_TARGET } from "./toolchain.js";

const BUILDS_KEPT = 40;
const buildsDir = join(cacheDir, "wasm");

/**
 * @typedef {object} Recipe
 * @property {string} name
 * @property {string} [target] another recipe's name, to share its compiled dependencies
 * @property {string} module the files' base name
 * @property {Record<string, string>} env
 * @property {string} [wrapper] a script that stands in for rustc
 * @property {string[]} rustFlags
 * @property {string[]} cargoFlags
 * @property {string[] | null} wasmOptFlags null skips wasm-opt
 */

const WRAPPER = "scripts/rustc-wrapper.js";
const SIMD = "-Ctarget-feature=+simd128";
/** Rust's own library is rebuilt too, which a stable compiler does only with RUSTC_BOOTSTRAP. */
const BUILD_STD = "-Zbuild-std=panic_abort,std";

const WASM_OPT = [
  "-O3",
  // The stack comes first in memory and grows down, so the first kilobyte is unused. Knowing that,
  // wasm-opt folds constant offsets into loads and stores.
  "--low-memory-unused",
  "--zero-filled-memory",
  // These two put functions that are alike side by side, where gzip finds their repeats.
  "--one-caller-inline-max-function-size=40",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
];

/**
 * As small as it can be with the inner loops at full speed. Its panics lack file and line.
 * @type {Recipe}
 */
const RELEASE = {
  name: "shipped",
  module: "jostle",
  env: { RUSTC_BOOTSTRAP: "1", CARGO_PROFILE_RELEASE_OPT_LEVEL: "z" },
  wrapper: WRAPPER,
  rustFlags: [SIMD, "-Zlocation-detail=none", "-Zfmt-debug=none"],
  cargoFlags: [BUILD_STD, "-Zbuild-std-features=optimize_for_size"],
  wasmOptFlags: WASM_OPT,
};

/**
 * The same with one dimension only, which brings an embed within its budget.
 * @param {string} name
 * @returns {Recipe}
 */
const slim = (name) => ({
  ...RELEASE,
  name,
  target: RELEASE.name,
  cargoFlags: ["--features", name, ...RELEASE.cargoFlags],
});

/**
 * For development: the same results bit for bit, from a larger and slower module that rebuilds in seconds.
 * @type {Recipe}
 */
const QUICK = {
  name: "quick",
  module: "jostle",
  env: {
    CARGO_PROFILE_RELEASE_LTO: "off",
    CARGO_PROFILE_RELEASE_OPT_LEVEL: "2",
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "256",
    CARGO_PROFILE_RELEASE_INCREMENTAL: "true",
  },
  rustFlags: [SIMD],
  cargoFlags: [],
  wasmOptFlags: null,
};

/**
 * With shared memory. No embed fetches it, so it is built for speed throughout.
 * @type {Recipe}
 */
const THREADS = {
  name: "threads",
  module: "threads",
  env: { RUSTC_BOOTSTRAP: "1" },
  rustFlags: [
    `${SIMD},+atomics,+bulk-memory`,
    ...["--shared-memory", "--import-memory", `--max-memory=${2 ** 31}`].map(
      (flag) => `-Clink-arg=${flag}`,
    ),
    ...["__wasm_init_tls", "__tls_size", "__tls_align", "__tls_base"].map(
      (name) => `-Clink-arg=--export=${name}`,
    ),
  ],
  cargoFlags: ["--features", "threads", BUILD_STD],
  wasmOptFlags: WASM_OPT,
};

export const isQuick = () => process.env.JOSTLE_QUICK === "1";

/** @param {Recipe} recipe */
function buildFolder(recipe) {
  const sources = listFiles(join(root, "src")).map((file) => `src/${file}`);
  const hash = createHash("sha256").update(JSON.stringify([RUST_VERSION, recipe]));
  for (const file of ["Cargo.toml", "Cargo.lock", recipe.wrapper ?? [], sources].flat()) {
    hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  }
  return join(buildsDir, `${recipe.name}-${hash.digest("hex").slice(0, 20)}`);
}

/** @param {string} path */
const touch = (path) => utimesSync(path, new Date(), new Date());

/** Panic messages hold source paths, and the builder's home folder must stay out of the module. */
function pathRemaps() {
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const folders = readdirSync(registries).map((name) => join(registries, name));
  return [...folders, join(rustLibraryFolder(), "src", "rust")].map(
    (folder) => `--remap-path-prefix=${folder}=`,
  );
}

/**
 * @param {Recipe} recipe
 * @param {string} outDir
 */
function compile(recipe, outDir) {
  announce(`Building the engine (${recipe.name})`);
  // Checkouts share one target folder, and cargo would take another's newer output for this one's.
  touch(join(root, "src", "lib.rs"));
  run("cargo", ["fetch", "--quiet", "--target", WASM_TARGET]);
  const rustFlags = [...recipe.rustFlags, ...pathRemaps()];
  const packFlags = [
    "--target",
    "web",
    "--mode",
    "no-install",
    "--no-opt",
    "--no-pack",
    "--out-name",
    recipe.module,
    "--out-dir",
    outDir,
  ];
  run("wasm-pack", ["--quiet", "build", ...packFlags, ".", "--", ...recipe.cargoFlags], {
    env: {
      ...recipe.env,
      RUSTC_WORKSPACE_WRAPPER: recipe.wrapper ? join(root, recipe.wrapper) : "",
      CARGO_TARGET_DIR: join(cacheDir, "target", recipe.target ?? recipe.name),
      CARGO_ENCODED_RUSTFLAGS: rustFlags.join("\x1f"),
    },
  });
  const module = join(outDir, `${recipe.module}_bg.wasm`);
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
    await withLock(`wasm-${recipe.target ?? recipe.name}`, () => {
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

/**
 * wasm-bindgen-rayon's own script for starting workers waits for ever if one fails. Ours reports it.
 * @param {string} folder
 */
function useOwnWorkerStarter(folder) {
  const script = listFiles(folder).find((file) => file.endsWith("/workerHelpers.js"));
  if (!script) throw new TaskError("wasm-bindgen-rayon no longer writes workerHelpers.js.");
  const path = join(folder, script);
  const ours = relative(dirname(path), join(root, "www/engine/threads-pool.ts")).replaceAll(
    sep,
    "/",
  );
  writeFileSync(path, `export { startWorkers } from "${ours}";\n`);
}

/**
 * The library names the wasm file itself, and a bundler that inlines files would copy it for each name.
 * @param {string} glue
 */
function dropDefaultAddress(glue) {
  const fallback = /if \(module_or_path === undefined\) \{[^}]*\}/;
  writeFileSync(glue, readFileSync(glue, "utf8").replace(fallback, ""));
}

/** @param {string} folder */
const glueIn = (folder) => readFileSync(join(folder, "jostle.js"), "utf8");

/**
 * Each option saves build time when off. Without `threads`, every world runs on one thread; without
 * `embeds`, an embed fetches the whole engine.
 */
export async function buildWasm({ threads = !isQuick(), embeds = !isQuick() } = {}) {
  const whole = await cachedBuild(isQuick() ? QUICK : RELEASE);
  const forEmbeds = new Map();
  for (const name of ["only-2d", "only-3d"])
    forEmbeds.set(name, embeds ? await cachedBuild(slim(name)) : whole);
  const shared = threads && (await cachedBuild(THREADS));

  const pkg = join(root, "pkg");
  rmSync(pkg, { recursive: true, force: true });
  cpSync(whole, pkg, { recursive: true });
  dropDefaultAddress(join(pkg, "jostle.js"));
  for (const [name, folder] of forEmbeds) {
    if (glueIn(folder) !== glueIn(whole))
      throw new TaskError(`The ${name} engine needs the whole one's binding, which loads it.`);
    cpSync(join(folder, "jostle_bg.wasm"), join(pkg, `${name}.wasm`));
  }
  if (!shared) return;
  cpSync(shared, join(pkg, "threads"), { recursive: true });
  useOwnWorkerStarter(join(pkg, "threads"));
}
