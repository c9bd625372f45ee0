// Firefox and WebKit behind one interface: `goto(url)`, `evaluate(function, argument)`, `close()`.
// They are the system's own builds, which Playwright cannot drive.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../scripts/lib/paths.js";

export const findFirefox = () =>
  process.env.JOSTLE_FIREFOX || findProgram("firefox", "firefox-esr");
export const findWebKitDriver = () => findProgram("WebKitWebDriver");

export async function startFirefox() {
  const { launch } = await import("puppeteer-core");
  // Headless Firefox has no WebGL2.
  const browser = await launch({
    browser: "firefox",
    executablePath: findFirefox(),
    headless: false,
    protocolTimeout: 600_000,
  });
  const page = await browser.newPage();
  await page.setViewport({ width: 640, height: 400 });
  return {
    goto: (url) => page.goto(url, { timeout: 120_000 }),
    evaluate: (script, argument) => page.evaluate(script, argument),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startWebKit() {
  const port = await freePort();
  const driver = spawn(findWebKitDriver(), [`--port=${port}`], { stdio: "ignore" });
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    for (let tries = 0; tries < 100 && !(await call("GET", "/status").catch(() => null)); tries++)
      await sleep(200);
    const capabilities = { alwaysMatch: { timeouts: { script: 280_000 } } };
    const session = `/session/${(await call("POST", "/session", { capabilities })).sessionId}`;
    return {
      goto: (url) => call("POST", `${session}/url`, { url }),
      evaluate: (script, argument = null) =>
        call("POST", `${session}/execute/sync`, {
          script: `return (${script})(arguments[0])`,
          args: [argument],
        }),
      close: () => call("DELETE", session).finally(() => driver.kill()),
    };
  } catch (error) {
    driver.kill();
    throw error;
  }
}
