import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { useChromium } from "../scripts/lib/chromium.js";
import { buildDist } from "../scripts/lib/dist.js";
import { usePackages } from "../scripts/lib/packages.js";
import { root } from "../scripts/lib/paths.js";
import { announce, run, TaskError, task } from "../scripts/lib/process.js";
import { useRust, WASM_TARGET } from "../scripts/lib/toolchain.js";
import { isQuick } from "../scripts/lib/wasm.js";
import { cases } from "./cases.js";
import { markdownTable, TABLES } from "./tables.js";

const USAGE = `Usage: npm run bench -- [CASE or TABLE ...] [--alone] [--json] [--write]

  --alone  leave out the peer engines
  --json   print every figure, a line of JSON a row
  --write  also put each complete table into docs/performance.md

Tables: ${TABLES.join(" ")}
Cases: ${Object.keys(cases).join(" ")}`;

const benchDir = join(root, "bench");
const casesOf = (table) => Object.keys(cases).filter((name) => cases[name].table === table);

function readArguments() {
  const flag = { type: "boolean" };
  try {
    const { values, positionals } = parseArgs({
      options: { alone: flag, json: flag, write: flag, help: flag },
      allowPositionals: true,
    });
    const names = (positionals.length ? positionals : TABLES).flatMap((name) =>
      TABLES.includes(name) ? casesOf(name) : name,
    );
    const unknown = names.find((name) => !Object.hasOwn(cases, name));
    if (unknown) throw new Error(`There is no case or table "${unknown}".`);
    return { ...values, names: [...new Set(names)] };
  } catch (error) {
    throw new TaskError(`${error.message}\n\n${USAGE}`);
  }
}

async function prepare({ names, alone }) {
  const needs = (table) => names.some((name) => cases[name].table === table);
  await buildDist(needs("page") ? ["lib", "site"] : ["lib"], {
    threads: needs("threads"),
    embeds: needs("page"),
  });
  if (needs("threads") || needs("page")) useChromium();
  if (needs("peers") && !alone) usePackages(benchDir);
  if (needs("textbook")) {
    await useRust();
    const cwd = join(benchDir, "textbook");
    run(
      "cargo",
      ["build", "--quiet", "--release", "--target", WASM_TARGET, "--target-dir", "target"],
      { cwd },
    );
  }
}

/** A case's rows, or none if it failed. */
async function runCase(name, alone) {
  announce(name);
  // Without V8's baseline compiler, every engine runs its optimised code from the first frame.
  const child = fork(join(benchDir, "run-case.js"), [name, JSON.stringify({ alone })], {
    execArgv: ["--no-liftoff"],
    serialization: "advanced",
    stdio: ["ignore", 2, 2, "ipc"],
  });
  let rows = [];
  child.on("message", (message) => {
    rows = message.map((row) => ({ name, ...row }));
  });
  await once(child, "close");
  if (rows.length === 0) process.exitCode = 1;
  return rows;
}

function writeIntoDoc(table, text) {
  const file = join(root, "docs", "performance.md");
  const between = new RegExp(`(<!-- ${table} -->\n).*?(<!-- end -->)`, "s");
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace(between, (_, start, end) => `${start}${text}\n${end}`),
  );
}

await task(async () => {
  const options = readArguments();
  if (options.help) return console.log(USAGE);
  if (options.write && (options.alone || isQuick()))
    throw new TaskError("--write takes only a release build, with the peers.");
  await prepare(options);

  for (const table of TABLES) {
    const results = [];
    for (const name of casesOf(table).filter((name) => options.names.includes(name))) {
      const rows = await runCase(name, options.alone);
      if (rows.length > 0) results.push(rows);
    }
    if (results.length === 0) continue;
    const machine = `${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)}`;
    const text = `${markdownTable(table, results)}\n\n${machine}${isQuick() ? "; quick build, not the shipped one" : ""}.`;
    console.log(
      options.json
        ? results
            .flat()
            .map((row) => JSON.stringify(row))
            .join("\n")
        : `${text}\n`,
    );
    if (options.write && results.length === casesOf(table).length) writeIntoDoc(table, text);
  }
});
