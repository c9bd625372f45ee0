import { describe, expect, test } from "vitest";
import { arrange } from "../../www/measure/arrange.ts";
import { History, trailingMeans, trailingRates } from "../../www/measure/gauges/history.ts";
import { axisEnd, prefixFor, readingText, steadyEnd } from "../../www/measure/numbers.ts";
import { compressibility, maxwellDensity } from "../../www/measure/theory.ts";

describe("theory", () => {
  test.each([2, 3])("the %iD Maxwellian has unit area and the mean square d kT / m", (d) => {
    const speeds = Array.from({ length: 4000 }, (_, i) => (i + 0.5) / 200);
    const moment = (power) =>
      speeds.reduce((sum, v) => sum + (maxwellDensity(d, 3, v) * v ** power) / 200, 0);
    expect(moment(0)).toBeCloseTo(1, 4);
    expect(moment(2)).toBeCloseTo(3 * d, 4);
  });

  test.each([0, 0.1, 0.4])("equal radii give the published equations at packing %d", (φ) => {
    const radii = [0.3, 0.3 ** 2, 0.3 ** 3];
    expect(compressibility(2, φ, radii)).toBeCloseTo((1 + φ ** 2 / 8) / (1 - φ) ** 2, 10);
    expect(compressibility(3, φ, radii)).toBeCloseTo((1 + φ + φ ** 2 - φ ** 3) / (1 - φ) ** 3, 10);
  });

  test.each([2, 3])("a thin %iD mixture has the exact second virial coefficient", (d) => {
    const [radii, φ] = [[1, 3], 1e-6];
    const mean = (of) => (of(radii[0]) + of(radii[1])) / 2;
    const moments = [1, 2, 3].map((power) => mean((r) => r ** power));
    const excluded = mean((a) => mean((b) => (a + b) ** d)) / moments[d - 1];
    expect((compressibility(d, φ, moments) - 1) / φ).toBeCloseTo(excluded / 2, 3);
  });
});

describe("history", () => {
  const timesOf = (samples) => samples.map(({ time }) => time);
  const recorded = (count) => {
    const history = new History();
    for (let time = 0; time < count; time++) history.upTo({ time }, false);
    return history;
  };

  test("a rewind hides what came later, and can come forward to it again", () => {
    const history = recorded(5);
    expect(timesOf(history.upTo({ time: 1.5 }, true))).toEqual([0, 1, 1.5]);
    expect(timesOf(history.upTo({ time: 4 }, true))).toEqual([0, 1, 2, 3, 4]);
  });

  test("running on from a rewind forgets the old future, however far the step goes", () => {
    const history = recorded(5);
    history.upTo({ time: 1 }, true);
    expect(timesOf(history.upTo({ time: 3.5 }, false))).toEqual([0, 1, 3.5]);
    expect(timesOf(history.upTo({ time: 3.5 }, true))).toEqual([0, 1, 3.5]);
  });

  test("only the latest 600 samples are kept", () => {
    const samples = recorded(1000).upTo({ time: 1000 }, false);
    expect([samples.length, samples[0].time]).toEqual([600, 401]);
  });

  test("rates and means are over the trailing span, however the samples are spaced", () => {
    const times = [0, 0.1, 1, 2, 5];
    expect(trailingRates(times, [0, 1, 10, 40, 40], 1)).toEqual([null, null, 10, 30, 0]);
    expect(trailingMeans(times, [2, 2, 2, 4, 4], 1)).toEqual([null, null, 2, 3, 4]);
  });
});

describe("numbers", () => {
  test("an axis ends on a round number, and rests while that will do", () => {
    expect([0, 0.0023, 1, 63.1, 810].map(axisEnd)).toEqual([0, 0.0025, 1, 80, 1000]);
    expect([79, 50, 81, 20].map((wanted) => steadyEnd(80, wanted))).toEqual([80, 80, 100, 25]);
  });

  test("prefixes suit millimetre sand and tonnes of balls", () => {
    const prefixes = [0, 2e-7, 3e-5, 8, 1000, 8e7, 1e40].map((size) => prefixFor(size).prefix);
    expect(prefixes).toEqual(["", "n", "µ", "", "", "M", "E"]);
  });

  test("readings keep their decimals, and zero has no sign", () => {
    const texts = [63.14, 2, -0.01, -5].map((value) => readingText(value, 80));
    expect(texts).toEqual(["63.1", "2.0", "0.0", "−5.0"]);
  });
});

describe("arrangement", () => {
  const size = (width, height) => ({ width, height });

  test("charts take the side that the box leaves empty", () => {
    expect(arrange(size(380, 700), size(8, 5), 3)).toMatchObject({ side: "below", rows: 3 });
    expect(arrange(size(640, 400), size(1, 2), 2)).toMatchObject({ side: "beside", rows: 2 });
  });

  test("a small frame shows one at a time, and a thumbnail none", () => {
    expect(arrange(size(320, 320), size(8, 5), 3)).toMatchObject({ columns: 1, rows: 1 });
    expect(arrange(size(200, 120), size(8, 5), 1)).toBeNull();
    expect(arrange(size(1000, 800), size(8, 5), 0)).toBeNull();
  });

  test("at any size, each chart is readable and the box has room", () => {
    for (let width = 240; width < 2000; width += 83) {
      for (let height = 260; height < 1200; height += 61) {
        for (const count of [1, 2, 3, 4]) {
          const {
            side,
            columns,
            rows,
            size: used,
          } = arrange(size(width, height), size(1, 1), count);
          expect(used.width / columns).toBeGreaterThanOrEqual(230);
          expect(used.height / rows).toBeGreaterThanOrEqual(160);
          const left = [width - used.width, height - used.height];
          expect(Math.min(...left)).toBeGreaterThanOrEqual(0);
          expect(left[side === "below" ? 1 : 0]).toBeGreaterThanOrEqual(90);
        }
      }
    }
  });
});
