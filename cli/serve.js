import { siteFolder } from "./built.js";
import { CommandError, codeOf, UsageError } from "./errors.js";
import { lanAddresses, phoneInstructions, selfSignedCertificate } from "./phone.js";
import { serveFolder } from "./server.js";

const DEFAULT_PORT = 8080;
const PORTS_TRIED = 20;

/** @param {string} text */
function parsePort(text) {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError(`--port takes a whole number from 0 to 65535, not "${text}".`);
}

/**
 * @param {number[]} ports
 * @param {import("./server.js").ServeOptions} options
 */
async function serveOnFirstFree(ports, options) {
  for (const port of ports) {
    try {
      return await serveFolder(siteFolder(), { ...options, port });
    } catch (error) {
      if (codeOf(error) !== "EADDRINUSE") throw error;
    }
  }
  const taken =
    ports.length === 1 ? `Port ${ports[0]} is` : `Ports ${ports[0]} to ${ports.at(-1)} are`;
  throw new CommandError(`${taken} in use. Choose another with --port.`);
}

/** @type {import("./jostle.js").Command} */
export const serveCommand = {
  usage: "jostle serve [--port N] [--phone]",
  summary: "serve the sandbox",
  details: `Serves the sandbox to this computer alone, until Ctrl+C.

  --port N  the port; 0 takes any free one (default: the first free one from ${DEFAULT_PORT})
  --phone   serve HTTPS to the local network too, which a phone's sensors need, and print a QR code`,
  options: { port: { type: "string" }, phone: { type: "boolean" } },

  async run({ port, phone }) {
    const ports =
      port === undefined
        ? Array.from({ length: PORTS_TRIED }, (_, i) => DEFAULT_PORT + i)
        : [parsePort(`${port}`)];
    const addresses = phone ? lanAddresses() : [];
    const options = phone ? { host: "0.0.0.0", tls: await selfSignedCertificate(addresses) } : {};
    const server = await serveOnFirstFree(ports, options);
    console.log(`Jostle is at ${server.url} (Ctrl+C stops it)`);
    if (phone) console.log(await phoneInstructions(addresses, server.port));
  },
};
