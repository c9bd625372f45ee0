// Every connection here is to a server that the test started, on loopback.
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import jsQR from "jsqr";
import { expect, onTestFinished, test } from "vitest";
import { lanAddresses, phoneInstructions, selfSignedCertificate } from "../../cli/phone.js";
import { serveFolder } from "../../cli/server.js";
import { listFiles, siteDir } from "../../scripts/lib/paths.js";
import { jostle, scratchFolder, startServer } from "./helpers.js";

/** Unlike `fetch`, sends the path exactly as written. */
async function request(port, path, { client = http, ...options } = {}) {
  const [response] = await once(
    client.request({ host: "127.0.0.1", port, path, agent: false, ...options }).end(),
    "response",
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function serveScratch(options) {
  const folder = scratchFolder();
  const site = join(folder, "site");
  mkdirSync(join(site, "examples"), { recursive: true });
  mkdirSync(join(folder, "site-private"));
  writeFileSync(join(site, "index.html"), "inside");
  writeFileSync(join(folder, "outside.txt"), "outside");
  writeFileSync(join(folder, "site-private", "outside.txt"), "outside");
  symlinkSync(join(folder, "outside.txt"), join(site, "link.txt"));
  const server = await serveFolder(site, options);
  onTestFinished(server.close);
  return server;
}

test("serves the site with the headers that sandboxed frames and threads need", async () => {
  const { port } = await startServer(["--port", "0"]);
  const page = await request(port, "/?scene=ball-pit");
  expect(page.body).toContain("<canvas");
  expect(page.headers).toMatchObject({
    "content-type": "text/html; charset=utf-8",
    "access-control-allow-origin": "*",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
    "cross-origin-resource-policy": "cross-origin",
  });
  for (const file of listFiles(siteDir)) {
    const { status, headers } = await request(port, `/${file}`, { method: "HEAD" });
    expect(status, file).toBe(200);
    expect(headers["content-type"], file).not.toBe("application/octet-stream");
  }
  expect((await request(port, "/", { method: "POST" })).status).toBe(405);
});

test("binds to loopback unless told otherwise", async () => {
  expect((await serveScratch()).address).toBe("127.0.0.1");
});

test.each([
  "/../outside.txt",
  "/%2e%2e/outside.txt",
  "/..%2foutside.txt",
  "/..%5coutside.txt",
  "/../site-private/outside.txt",
  "/link.txt",
  "/examples",
  "/examples/",
  "/%00",
  "/%zz",
])("%s is not found, and the server goes on", async (path) => {
  const { port } = await serveScratch();
  expect(await request(port, path)).toMatchObject({ status: 404, body: "Not found.\n" });
  expect((await request(port, "/")).body).toBe("inside");
});

test("a port in use exits with 1", async () => {
  const { port } = await serveScratch();
  expect(jostle(["serve", "--port", `${port}`])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
});

test("--phone serves HTTPS", async () => {
  const { port, output } = await startServer(["--phone", "--port", "0"], {
    ending: /self-signed|no network/,
  });
  expect(output).toContain(`https://localhost:${port}/`);
  expect((await request(port, "/", { client: https, rejectUnauthorized: false })).body).toContain(
    "<canvas",
  );
});

test("the certificate is valid for this computer's addresses", async () => {
  const tls = await selfSignedCertificate(["192.0.2.7"]);
  expect(new X509Certificate(tls.cert).checkIP("192.0.2.7")).toBe("192.0.2.7");
  const { port } = await serveScratch({ tls });
  expect((await request(port, "/", { client: https, ca: tls.cert })).body).toBe("inside");
});

test("the Wi-Fi's address comes before a container bridge's", () => {
  const entry = (address, more) => [{ address, family: "IPv4", internal: false, ...more }];
  const interfaces = {
    lo: entry("127.0.0.1", { internal: true }),
    docker0: entry("198.51.100.1"),
    wlan0: [...entry("2001:db8::1", { family: "IPv6" }), ...entry("192.0.2.7")],
  };
  expect(lanAddresses(interfaces)).toEqual(["192.0.2.7", "198.51.100.1"]);
});

test("the printed QR code holds the address", async () => {
  const lines = (await phoneInstructions(["192.0.2.7"], 8080))
    .split("\n")
    .filter((line) => /^[█▀▄ ]+$/.test(line));
  const scale = 4;
  const [width, height] = [scale * lines[0].length, 2 * scale * lines.length];
  const pixels = new Uint8ClampedArray(4 * width * height).map((_, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)].map((at) =>
      Math.floor(at / scale),
    );
    return (y % 2 ? "█▄" : "█▀").includes(lines[y >> 1][x]) ? 255 : 0;
  });
  expect(jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data).toBe(
    "https://192.0.2.7:8080/",
  );
});

test("with no network, it says so", async () => {
  expect(await phoneInstructions([], 8080)).toContain("no network");
});
