// What the fluid checks share.

export const SPACING = 0.02;
export const WATER = { kind: "fluid", radius: SPACING / 2 };

/** Water that fills a box of `size` to `depth`. */
export const pool = (size, depth) => ({
  material: "water",
  region: { min: size.map(() => 0), max: size.with(1, depth) },
});
