#!/usr/bin/env node
// Compiles the engine's inner loops for speed and everything else for size. Cargo calls it in place
// of rustc, for this crate alone.
//
// Built wholly for speed the module is too large for an embed, and wholly for size it is several
// times slower. Rust can choose only crate by crate, but LLVM can be told function by function. So a
// first, quick run lists the functions, and the real one marks all but the hot ones `minsize`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Code that runs for every particle or contact in every step. `npm run bench` shows an omission. */
const HOT = [
  /jostle::math::(lanes|wide_vector|parallel)/,
  /jostle::particles::(?!material)/,
  /jostle::fluid::/,
  /jostle::rigid::(row|contact|body)/,
  /jostle::rigid::Rigid>::(solve|advance|warm_start)/,
  /jostle::coupling::(contact|parties)/,
  /jostle::soft::(forces|limits)/,
];
/** Housekeeping that only mentions a hot module's types. */
const COLD = /drop_in_place|as core::(clone::Clone|default::Default)>|^<?alloc::/;

/** @param {string} name */
const isHot = (name) => HOT.some((pattern) => pattern.test(name)) && !COLD.test(name);

const [rustc, ...given] = process.argv.slice(2);

/** @param {string[]} args */
function compile(args) {
  try {
    execFileSync(rustc, args, { stdio: "inherit" });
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
  const cold = functions.filter(({ name }) => !isHot(name));
  if (cold.length === functions.length)
    throw new Error("No hot function was found in rustc's listing.");
  const marks = cold.flatMap(({ symbol }) =>
    ["optsize", "minsize"].map((mark) => `-Cllvm-args=--force-attribute=${symbol}:${mark}`),
  );
  writeFileSync(join(folder, "marks"), marks.join("\n"));
  compile([...args, "-Clto=fat", `@${join(folder, "marks")}`]);
} else {
  compile(given);
}
