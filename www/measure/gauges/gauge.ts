// A gauge measures a world and says what to plot. None touches the DOM.

export interface Series {
  label: string;
  /** "#rrggbb", or the name of a CSS custom property. */
  color: string;
  /** Styles differ in more than colour, for readers who cannot rely on it. */
  style: "solid" | "area" | "bars" | "dashed" | "dotted";
  /** One for each of `Reading.x`; null leaves a gap. */
  values: (number | null)[];
  /** False for a series that shares another's entry in the legend. */
  listed?: boolean;
}

export interface Reading {
  /** The horizontal axis is simulated time, unless `across` names another. */
  across?: { label: string; end: number };
  x: number[];
  unit: string;
  /** Whether the unit may take an SI prefix. */
  prefixed: boolean;
  series: Series[];
  /** A few words beside the title: a figure that the plot does not show, or a warning. */
  note: string;
}

export interface Gauge {
  /** Measures the present. `rewound` says that the world was taken there, and did not run there. */
  read(rewound: boolean): Reading;
}

export const SERIES_COLORS = ["--series-1", "--series-2", "--series-3", "--series-4"];
