import type { World } from "../../engine/types.js";
import type { Gauge } from "./gauge.js";
import { History } from "./history.js";

export function energyGauge(world: World): Gauge {
  const history = new History<{ time: number; kinetic: number; potential: number }>();
  return {
    read(rewound) {
      const { kineticEnergy: kinetic, potentialEnergy: potential } = world.stats();
      const samples = history.upTo({ time: world.time, kinetic, potential }, rewound);
      return {
        x: samples.map((sample) => sample.time),
        unit: "J",
        prefixed: true,
        note: "",
        series: [
          {
            label: "Kinetic",
            color: "--series-2",
            style: "area",
            values: samples.map((sample) => sample.kinetic),
          },
          {
            label: "Potential",
            color: "--series-1",
            style: "solid",
            values: samples.map((sample) => sample.potential),
          },
          {
            label: "Total",
            color: "--text",
            style: "dashed",
            values: samples.map((sample) => sample.kinetic + sample.potential),
          },
        ],
      };
    },
  };
}
