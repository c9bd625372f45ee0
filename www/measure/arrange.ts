// Shares a rectangle between the box and its charts. Lengths are in CSS pixels.

export interface Size {
  width: number;
  height: number;
}

export interface Arrangement {
  side: "below" | "beside";
  columns: number;
  rows: number;
  /** Of all the charts that show at once. */
  size: Size;
}

/** Below the least, a chart cannot be read. It gets the good size where that costs the box little. */
const LEAST = { width: 230, height: 140 };
const GOOD = { width: 340, height: 190 };
const MOST = { width: 420, height: 240 };
/** One chart alone under the box may be wider than `MOST`. */
const WIDEST = 640;
const GOOD_SHARE = 0.3;
/** No charts are shown if the box's longer side would be shorter than this. */
const LEAST_BOX = 90;
/** How much smaller a box is worth having to show more charts at once: 22% to show twice as many. */
const WORTH_OF_CHARTS = 0.35;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

function* candidates(free: Size, box: Size, count: number): Generator<Arrangement> {
  const least = (side: keyof Size) => clamp(GOOD_SHARE * free[side], LEAST[side], GOOD[side]);
  const spareHeight = free.height - (free.width * box.height) / box.width;
  const spareWidth = free.width - (free.height * box.width) / box.height;

  for (let columns = 1; columns <= count && columns * LEAST.width <= free.width; columns++) {
    for (let rows = 1; (rows - 1) * columns < count; rows++) {
      const width = Math.min(free.width, columns * WIDEST);
      const height = rows * clamp(spareHeight / rows, least("height"), MOST.height);
      yield { side: "below", columns, rows, size: { width, height } };
    }
  }
  for (let rows = 1; rows <= count && rows * LEAST.height <= free.height; rows++) {
    for (let columns = 1; (columns - 1) * rows < count; columns++) {
      const width = columns * clamp(spareWidth / columns, least("width"), MOST.width);
      const height = Math.min(free.height, rows * MOST.height);
      yield { side: "beside", columns, rows, size: { width, height } };
    }
  }
}

/** Where `count` charts go so that the box stays large, or null if there is no room for any. */
export function arrange(free: Size, box: Size, count: number): Arrangement | null {
  let best: Arrangement | null = null;
  let bestScore = 0;
  for (const candidate of candidates(free, box, count)) {
    const { side, size, columns, rows } = candidate;
    const width = free.width - (side === "beside" ? size.width : 0);
    const height = free.height - (side === "below" ? size.height : 0);
    const boxSide =
      Math.min(width / box.width, height / box.height) * Math.max(box.width, box.height);
    const score = boxSide * Math.min(columns * rows, count) ** WORTH_OF_CHARTS;
    if (boxSide >= LEAST_BOX && score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}
