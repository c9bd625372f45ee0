#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { CommandError, codeOf, UsageError } from "./errors.js";
import { exportCommand } from "./export.js";
import { runCommand } from "./run.js";
import { serveCommand } from "./serve.js";

/**
 * @typedef {object} Command
 * @property {string} usage
 * @property {string} summary
 * @property {string} details
 * @property {string} [operand] the name of the one argument that it needs
 * @property {import("node:util").ParseArgsConfig["options"]} options
 * @property {(options: Record<string, unknown>, operand: string) => unknown} run
 */

/** @type {Map<string, Command>} */
const COMMANDS = new Map([
  ["serve", serveCommand],
  ["export", exportCommand],
  ["run", runCommand],
]);

const HELP = `Jostle, a physics sandbox for browsers.

${[...COMMANDS.values()].map(({ usage, summary }) => `  ${usage.padEnd(36)}${summary}`).join("\n")}

Add --help to a command for its details. --version prints the version.`;

/**
 * @param {Command} command
 * @param {string[]} args
 */
function parse(command, args) {
  try {
    const options = {
      ...command.options,
      help: /** @type {const} */ ({ type: "boolean", short: "h" }),
    };
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    // Node goes on to give advice that is meant for other programs.
    const [fault] = /** @type {Error} */ (error).message.split(/\.\s/);
    throw new UsageError(
      `${fault.replace("argument is ambiguous", 'takes no value that starts with "-"')}.`,
    );
  }
}

/** @param {string[]} args */
async function main([name, ...args]) {
  if (name === "--help" || name === "-h" || name === "help") return console.log(HELP);
  if (name === "--version") {
    return console.log(
      JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version,
    );
  }
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(name ? `There is no command "${name}".` : "Name a command.");

  const { values, positionals } = parse(command, args);
  if (values.help) return console.log(`Usage: ${command.usage}\n\n${command.details}`);
  const extra = positionals[command.operand ? 1 : 0];
  if (extra !== undefined) throw new UsageError(`Unexpected argument "${extra}".`);
  if (command.operand && !positionals[0]) throw new UsageError(`${command.operand} is missing.`);
  await command.run(values, positionals[0]);
}

process.stdout.on("error", (error) => {
  // A reader such as `head` has all that it wants.
  if (codeOf(error) === "EPIPE") process.exit(0);
  console.error(`jostle: The output could not be written: ${error.message}`);
  process.exit(1);
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  const fromSystem = error instanceof Error && "syscall" in error;
  if (!(error instanceof CommandError || fromSystem)) throw error;
  console.error(`jostle: ${error.message}`);
  if (error instanceof UsageError) {
    const command = COMMANDS.get(process.argv[2]);
    console.error(command ? `Usage: ${command.usage}` : `\n${HELP}`);
  }
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
