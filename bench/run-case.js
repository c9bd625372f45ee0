// Runs one case for run.js, in a process of its own so that wasm memory starts empty.
import { cases } from "./cases.js";

const [name, options] = process.argv.slice(2);
const rows = await cases[name].run(JSON.parse(options));
// Some peers leave timers running.
process.send(rows, () => process.exit(0));
