import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BUDGET_BYTES } from "../../scripts/embed-budget.js";
import { galleryNames, siteDir } from "../../scripts/lib/paths.js";
import { isQuick } from "../../scripts/lib/wasm.js";
import { expect, openPage, test } from "./helpers.js";

test.skip(isQuick(), "a quick build is not the size that ships");

test("no gallery scene's embed fetches more than the budget, charts apart", async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 240, height: 160 });
  const fetched = new Set();
  page.on("request", (request) =>
    fetched.add(new URL(request.url()).pathname.slice(1) || "index.html"),
  );
  for (const scene of galleryNames()) {
    if (
      /"charts"\s*:\s*\[\s*"/.test(readFileSync(join(siteDir, "scenes", `${scene}.json`), "utf8"))
    )
      continue;
    fetched.clear();
    await openPage(page, { scene, query: "embed&paused" });
    await expect(page.locator("html")).toHaveAttribute("data-state", "paused");
    await page.waitForLoadState("networkidle");
    const files = [...fetched];
    const bytes = files.reduce(
      (sum, file) => sum + gzipSync(readFileSync(join(siteDir, file))).length,
      0,
    );
    expect(files.join()).toContain(".wasm");
    expect(bytes, `${scene}: ${files.join(" ")}`).toBeLessThanOrEqual(BUDGET_BYTES);
  }
});
