import { describe, expect, test } from "vitest";
import { topics } from "./all-checks.js";
import { figure } from "./check.js";

describe.each(topics.filter(({ checks }) => checks.length))("$prefix", ({ checks }) => {
  for (const { name, run } of checks) {
    test(name, async () => {
      const { results } = await run();
      expect(results).not.toHaveLength(0);
      for (const { quantity, measured, expected, holds } of results) {
        expect.soft(holds, `${quantity} is ${figure(measured)}, expected ${expected}`).toBe(true);
      }
    });
  }
});
