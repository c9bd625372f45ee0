// Usage: node scripts/start.js [--port N] [--phone]   Builds the site, then is `jostle serve`.
import { buildDist } from "./lib/dist.js";
import { task } from "./lib/process.js";

await task(() => buildDist(["site"]));
const port = process.env.JOSTLE_PORT ? ["--port", process.env.JOSTLE_PORT] : [];
process.argv.splice(2, 0, "serve", ...port);
await import("../cli/jostle.js");
