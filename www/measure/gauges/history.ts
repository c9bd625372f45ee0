const MOST_SAMPLES = 600;

interface Timed {
  time: number;
}

/** The latest samples of a run that can be rewound. */
export class History<Sample extends Timed> {
  private recorded: Sample[] = [];
  private shown: Sample[] = [];

  /**
   * Returns the samples up to `present`, which is last. A rewind only hides the later ones, as it
   * may come forward again; they are forgotten when the run goes on.
   */
  upTo(present: Sample, rewound: boolean): Sample[] {
    const earlier = (rewound ? this.recorded : this.shown).filter(
      ({ time }) => time < present.time,
    );
    this.shown = [...earlier, present].slice(-MOST_SAMPLES);
    if (!rewound) this.recorded = this.shown;
    return this.shown;
  }
}

/**
 * How fast a running total grew over the `seconds` before each time. It is null until a quarter of
 * that has passed, since a shorter count is mostly noise.
 */
export function trailingRates(
  times: number[],
  totals: number[],
  seconds: number,
): (number | null)[] {
  let start = 0;
  return times.map((time, end) => {
    while (times[start + 1] <= time - seconds) start++;
    const span = time - times[start];
    return span >= seconds / 4 ? (totals[end] - totals[start]) / span : null;
  });
}

/** The mean of a sampled quantity over the same spans as `trailingRates`. */
export function trailingMeans(
  times: number[],
  values: number[],
  seconds: number,
): (number | null)[] {
  const integral = [0];
  for (let i = 1; i < times.length; i++) {
    integral.push(integral[i - 1] + 0.5 * (values[i - 1] + values[i]) * (times[i] - times[i - 1]));
  }
  return trailingRates(times, integral, seconds);
}
