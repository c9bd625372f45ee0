import { expect, test } from "vitest";
import { readCommand } from "../../www/embed/messages.ts";

const read = (data) => readCommand(data, () => ({ min: 0, max: 5 }));

test.each([null, undefined, "play", 3, [[]], { type: "play" }])(
  "%j is for someone else",
  (data) => {
    expect(read(data)).toBeNull();
  },
);

test.each([
  { jostle: "play" },
  { jostle: "listen" },
  { jostle: "set", name: "drag", value: 0 },
  { jostle: "set", name: "gravity", value: 5 },
])("%j is a command", (data) => {
  expect(read(data)).toEqual(data);
});

test.each([
  [{ jostle: "explode" }, /"jostle" must be one of: play, pause/],
  [{ jostle: ["play"] }, /"jostle" must be one of/],
  [{ jostle: "set", name: "constructor", value: 1 }, /"name" must be one of: gravity/],
  [{ jostle: "set", name: "drag" }, /drag must be a number from 0 to 5/],
  [{ jostle: "set", name: "drag", value: "1" }, /must be a number/],
  [{ jostle: "set", name: "drag", value: Number.NaN }, /must be a number/],
  [{ jostle: "set", name: "drag", value: 5.1 }, /from 0 to 5/],
])("%j is refused, with the reason", (data, reason) => {
  expect(() => read(data)).toThrow(reason);
});
