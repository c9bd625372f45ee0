import { expect, test } from "vitest";
import { csvOf, RunStore } from "../../www/measure/run-store.ts";

function fakeStorage(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    items,
    full: false,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if (this.full) throw new DOMException("full", "QuotaExceededError");
      items.set(key, text);
    },
  };
}

const runOf = (number, rows = ["1,5"]) => ({
  id: `run${number}`,
  title: "Gas",
  startedAt: number,
  header: "time,count,scene\n",
  rows,
  ending: ",gas\n",
});
const listed = (storage) => new RunStore(() => storage).list().map((run) => run.startedAt);

test("a run stored in version 1 reads back as its CSV", () => {
  const stored =
    '{"version":1,"title":"Gas","startedAt":5,"header":"time,scene\\n","rows":["1","2"],"ending":",gas\\n"}';
  const [run] = new RunStore(() => fakeStorage({ "jostle:run:a": stored })).list();
  expect(csvOf(run)).toBe("time,scene\n1,gas\n2,gas\n");
});

test("the last eight runs survive, newest first", () => {
  const storage = fakeStorage();
  const store = new RunStore(() => storage);
  for (let number = 1; number <= 12; number++) store.put(runOf(number));
  expect(listed(storage)).toEqual([12, 11, 10, 9, 8, 7, 6, 5]);
  expect(storage.items.size).toBe(8);
});

test("long runs push out older ones, to stay within a million characters", () => {
  const storage = fakeStorage();
  const store = new RunStore(() => storage);
  for (const number of [1, 2, 3]) store.put(runOf(number, ["1".repeat(400_000)]));
  expect(listed(storage)).toEqual([3, 2]);
});

test("damaged entries, later versions and other people's keys are skipped and left alone", () => {
  const foreign = {
    "jostle:run:a": "{not json",
    "jostle:run:b": "null",
    "jostle:run:c": JSON.stringify({ ...runOf(1), version: 2 }),
    "jostle:run:d": JSON.stringify({ ...runOf(1), version: 1, rows: [{}] }),
    "jostle:run:e": JSON.stringify({ ...runOf(1e300), version: 1 }),
    "jostle:draft:f": "a drawing",
  };
  const storage = fakeStorage(foreign);
  const store = new RunStore(() => storage);
  for (let number = 1; number <= 9; number++) store.put(runOf(number));
  expect(listed(storage)).toEqual([9, 8, 7, 6, 5, 4, 3, 2]);
  expect(Object.fromEntries(storage.items)).toMatchObject(foreign);
});

test("full storage loses nothing while the page lasts, and is tried again", () => {
  const storage = fakeStorage();
  const store = new RunStore(() => storage);
  store.put(runOf(1));
  storage.full = true;
  store.put(runOf(2));
  expect([store.atRisk, store.list().length, listed(storage)]).toEqual([true, 2, [1]]);
  storage.full = false;
  store.put(runOf(2));
  expect([store.atRisk, listed(storage)]).toEqual([false, [2, 1]]);
});

test("storage that throws when named leaves a bounded list in memory", () => {
  const store = new RunStore(() => {
    throw new DOMException("denied", "SecurityError");
  });
  for (let number = 1; number <= 12; number++) store.put(runOf(number));
  store.delete("run12");
  expect(store.list().map((run) => run.startedAt)).toEqual([11, 10, 9, 8, 7, 6, 5]);
});
