import type { World } from "../../engine/types.js";
import { engineOf } from "../../engine/world.js";
import { type Gauge, SERIES_COLORS, type Series } from "./gauge.js";
import { History, trailingRates } from "./history.js";

const COUNTING_SECONDS = 1;
/** One for each gate that is plotted. More would be unreadable; the run log has them all. */
const STYLES: Series["style"][] = ["area", "solid", "dashed", "dotted"];

export function flowGauge(world: World): Gauge {
  const { gates } = engineOf(world).scene;
  const plotted = gates.slice(0, STYLES.length);
  const history = new History<{ time: number; counts: number[] }>();
  return {
    read(rewound) {
      const counts = world.stats().gateCounts.slice(0, plotted.length);
      const samples = history.upTo({ time: world.time, counts }, rewound);
      const times = samples.map((sample) => sample.time);
      const totals = counts.map((count) => count.toLocaleString("en").replace("-", "−"));
      return {
        x: times,
        unit: "particles/s",
        prefixed: false,
        note:
          gates.length > plotted.length
            ? `first ${plotted.length} of ${gates.length} gates`
            : `${totals.join(" and ")} so far`,
        series: plotted.map((gate, index) => ({
          label: gate.name ?? `Gate ${index + 1}`,
          color: SERIES_COLORS[index],
          style: STYLES[index],
          values: trailingRates(
            times,
            samples.map((sample) => sample.counts[index]),
            COUNTING_SECONDS,
          ),
        })),
      };
    },
  };
}
