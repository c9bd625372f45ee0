// A static file server that serves one folder and nothing outside it.
import { once } from "node:events";
import { readFile, realpath, stat } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { extname, join, sep } from "node:path";

export const SITE_HEADERS = {
  // A sandboxed frame has no origin of its own, so its scripts and fetches need CORS.
  "Access-Control-Allow-Origin": "*",
  // These two make the page cross-origin isolated, which shared memory and so threads need.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  // Without this, an article that is itself isolated could not show the page in a frame.
  "Cross-Origin-Resource-Policy": "cross-origin",
};

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".ico": "image/x-icon",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
  ".webp": "image/webp",
};

/**
 * The file that a URL's path names, or null if there is none inside the folder.
 * @param {string} folder
 * @param {string} pathname
 */
async function findFile(folder, pathname) {
  try {
    const name = decodeURIComponent(pathname.endsWith("/") ? `${pathname}index.html` : pathname);
    // Real paths, so that neither ".." nor a symbolic link leads out.
    const path = await realpath(join(folder, name));
    const inside = path.startsWith((await realpath(folder)) + sep);
    return inside && (await stat(path)).isFile() ? { path, body: await readFile(path) } : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} folder
 * @param {Record<string, string>} headers
 * @returns {import("node:http").RequestListener}
 */
function fileHandler(folder, headers) {
  return async (request, response) => {
    /** @type {(status: number, extension: string, body: string | Buffer) => void} */
    const reply = (status, extension, body) => {
      response.writeHead(status, {
        ...headers,
        "Content-Type": CONTENT_TYPES[extension] ?? "application/octet-stream",
        "Content-Length": Buffer.byteLength(body),
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
      });
      response.end(body);
    };
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.setHeader("Allow", "GET, HEAD");
      return reply(405, ".txt", "Only GET and HEAD are allowed.\n");
    }
    const file = await findFile(folder, (request.url ?? "/").replace(/\?.*/s, ""));
    if (file) reply(200, extname(file.path), file.body);
    else reply(404, ".txt", "Not found.\n");
  };
}

/**
 * @typedef {object} ServeOptions
 * @property {number} [port] 0, the default, takes any free one
 * @property {string} [host]
 * @property {Record<string, string>} [headers]
 * @property {{ key: string, cert: string }} [tls]
 */

/**
 * @param {string} folder
 * @param {ServeOptions} [options]
 */
export async function serveFolder(
  folder,
  { port = 0, host = "127.0.0.1", headers = SITE_HEADERS, tls } = {},
) {
  const handler = fileHandler(folder, headers);
  const server = tls ? createHttpsServer(tls, handler) : createHttpServer(handler);
  await once(server.listen(port, host), "listening");
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    address: bound.address,
    port: bound.port,
    url: `${tls ? "https" : "http"}://localhost:${bound.port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
