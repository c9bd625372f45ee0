import { expect, test } from "vitest";
import { DraftStore } from "../../www/editor/drafts.ts";

function fakeStorage(entries = {}, room = Number.POSITIVE_INFINITY) {
  return {
    entries,
    get length() {
      return Object.keys(entries).length;
    },
    key: (index) => Object.keys(entries)[index],
    getItem: (key) => entries[key] ?? null,
    removeItem: (key) => delete entries[key],
    setItem(key, text) {
      if (text.length > room) throw new DOMException("full", "QuotaExceededError");
      entries[key] = text;
    },
  };
}

const scene = { version: 1, title: "Mine", size: [4, 3] };

test("drafts come back in a new page, newest first", () => {
  const storage = fakeStorage();
  const store = new DraftStore(() => storage);
  store.put({ id: "old", savedAt: 1, scene });
  store.put({ id: "new", savedAt: 2, scene });
  expect(new DraftStore(() => storage).list().map(({ id }) => id)).toEqual(["new", "old"]);
});

test("version 1 stays readable; damaged and later entries are skipped and left alone", () => {
  const entries = {
    "jostle:draft:a": '{"version":1,"savedAt":5,"scene":{"version":1,"title":"Mine","size":[4,3]}}',
    "jostle:draft:later": '{"version":2,"savedAt":6,"scene":{}}',
    "jostle:draft:cut": '{"version":1,"sav',
    "jostle:draft:odd": '{"version":1,"savedAt":7,"scene":{"title":3}}',
    "jostle:draft:null": "null",
    unrelated: "1",
  };
  const storage = fakeStorage({ ...entries });
  expect(new DraftStore(() => storage).list()).toEqual([{ id: "a", savedAt: 5, scene }]);
  expect(storage.entries).toEqual(entries);
});

test("full storage keeps the start, and the page keeps the rest", () => {
  const storage = fakeStorage({}, 200);
  const store = new DraftStore(() => storage);
  const moment = { ...scene, description: "x".repeat(500) };
  expect(store.put({ id: "a", savedAt: 1, scene, moment })).toBe(false);
  expect(store.atRisk).toBe(true);
  expect(store.get("a").moment).toEqual(moment);
  expect(new DraftStore(() => storage).get("a")).toEqual({ id: "a", savedAt: 1, scene });
});

test("blocked storage keeps drafts for as long as the page", () => {
  const store = new DraftStore(() => {
    throw new DOMException("denied", "SecurityError");
  });
  expect(store.put({ id: "a", savedAt: 1, scene })).toBe(false);
  expect(store.list()).toHaveLength(1);
  store.delete("a");
  expect([store.list(), store.atRisk]).toEqual([[], false]);
});
