// The schema comes from the reader's own types, so it shows where the other descriptions lag.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** Every key and every choice of word in a schema. */
function wordsOf(schema) {
  if (typeof schema !== "object") return [];
  const own = [...Object.keys(schema.properties ?? {}), ...(schema.enum ?? [])];
  return [...own, ...Object.values(schema).flatMap(wordsOf)];
}

test.each([
  ["docs/scenes.md", (word) => `[\`".]${word}[\`".]`],
  ["www/engine/scene.ts", (word) => `[ "]${word}(\\??:|")`],
])("%s has every word of the schema", (path, pattern) => {
  const words = wordsOf(JSON.parse(read("www/public/scene.schema.json")));
  const text = read(path);
  expect(words).toContain("colorBy");
  expect(words.filter((word) => !new RegExp(pattern(word.replace("$", "\\$"))).test(text))).toEqual(
    [],
  );
});
