#!/usr/bin/env node
// Compiles the engine's inner loops for speed and everything else for size. Cargo calls it in place
// of rustc, for this crate alone.
//
// Built wholly for speed the module is too large for an embed, and wholly for size it is several
// times slower. Rust can choose only crate by crate, but LLVM can be told function by function. So a
// first, quick run lists the functions, and the real one marks all but the hot ones for size.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** SIMD code, which is only fast with its loops over axes and lanes unrolled. */
const HOT = /jostle::(math::(lanes|wide_vector|parallel)|particles::(?!material)|fluid::)/;
/** Scalar code that runs in every step, and needs its small helpers inlined but no more. */
const WARM =
  /jostle::(coupling::|rigid::(?!definition)|soft::(?!definition|mesh|grip)|geometry::(?!mass|outline|shape|split)|world::World>::run_slice)/;
/** Work done once, or that only mentions the types of those modules. */
const COLD =
  /drop_in_place|as core::(clone::Clone|default::Default)>|^<?alloc::|>::(new|add_\w+)\b/;

/**
 * LLVM's attributes for a function. `npm run bench` shows when one is in too cold a class.
 * @param {string} name
 */
function attributesOf(name) {
  if (!COLD.test(name)) {
    if (HOT.test(name)) return [];
    if (WARM.test(name)) return ["optsize"];
  }
  return ["optsize", "minsize"];
}

const [rustc, ...given] = process.argv.slice(2);

/** @param {string[]} args */
function compile(args) {
  try {
    // Node does not hand on the pipes of cargo's job server, so rustc must not look for them.
    execFileSync(rustc, args, {
      stdio: "inherit",
      env: { ...process.env, CARGO_MAKEFLAGS: undefined },
    });
  } catch {
    process.exit(1);
  }
}

/**
 * Each function's symbol, and its name from the comment above it.
 * @param {string[]} args
 * @param {string} folder
 */
function listFunctions(args, folder) {
  const file = join(folder, "functions.ll");
  const plain = args.filter((arg) => !/^--(emit|json)=/.test(arg));
  compile([...plain, `--emit=llvm-ir=${file}`, "-Cno-prepopulate-passes", "--cap-lints=allow"]);
  const definitions =
    /^(?:; (?!Function Attrs)(.+)\n)?(?:; Function Attrs.*\n)?define [^@]*@"?([^("]+)/gm;
  return [...readFileSync(file, "utf8").matchAll(definitions)].map(([, name = "", symbol]) => ({
    name,
    symbol,
  }));
}

// Cargo also calls with questions about the compiler, under another crate name.
if (given.includes("jostle") && given.includes("cdylib")) {
  // Cargo leaves out link-time optimisation when it is asked for an rlib as well.
  const args = given.filter((arg, i) => arg !== "rlib" && given[i + 1] !== "rlib");
  args.push("-Copt-level=3", "-Cno-vectorize-loops", "-Zinline-mir=no");
  args.push("-Cllvm-args=--unroll-runtime=false", "-Cllvm-args=--unroll-allow-partial=false");

  const folder = mkdtempSync(join(tmpdir(), "jostle-rustc-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const functions = listFunctions(args, folder);
  if (!functions.some(({ name }) => HOT.test(name)))
    throw new Error("rustc's listing names no hot function.");
  const marks = functions.flatMap(({ name, symbol }) =>
    attributesOf(name).map((attribute) => `-Cllvm-args=--force-attribute=${symbol}:${attribute}`),
  );
  writeFileSync(join(folder, "marks"), marks.join("\n"));
  compile([...args, "-Clto=fat", `@${join(folder, "marks")}`]);
} else {
  compile(given);
}
