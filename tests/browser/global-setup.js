import { serveFolder } from "../../cli/server.js";
import { siteDir } from "../../scripts/lib/paths.js";

/** Serves the built site as `jostle serve` does, for the length of the run. */
export default async function serveSite() {
  const server = await serveFolder(siteDir, { port: Number(process.env.JOSTLE_PORT ?? 0) });
  process.env.JOSTLE_TEST_URL = server.url;
  return server.close;
}
