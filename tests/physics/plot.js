// Draws a check's plot as SVG. A plot is
//
//   { name, x, y, series: [{ label, points: [[x, y], …], line }] }
//
// `name` is the file's, `x` and `y` label the axes, and a series without `line: true` is dots.

const [WIDTH, HEIGHT] = [560, 340];
const [LEFT, RIGHT, TOP, BOTTOM] = [64, WIDTH - 20, 16, HEIGHT - 48];
// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Round ticks that span `values`, and the mapping of their range onto pixels. */
function axis(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = (most - least || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => Number(((first + i) * step).toPrecision(9))),
    pixel: (value) => (from + ((value / step - first) / steps) * (to - from)).toFixed(1),
  };
}

const text = (x, y, anchor, words, extra = "") =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}"${extra}>${escaped(String(words))}</text>`;

function marks(pixels, line, color) {
  if (line) {
    return `<polyline points="${pixels.join(" ")}" fill="none" stroke="${color}" stroke-width="2"/>`;
  }
  return pixels.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="3.5" fill="${color}"/>`).join("");
}

export function plotSvg({ x, y, series }) {
  const points = series.flatMap((one) => one.points);
  const along = (index) => points.map((point) => point[index]);
  const [across, up] = [axis(along(0), LEFT, RIGHT), axis(along(1), BOTTOM, TOP)];
  const height = HEIGHT + 20 * Math.ceil(series.length / 2);
  const parts = [
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    ...across.ticks.flatMap((tick) => [
      `<path d="M${across.pixel(tick)} ${TOP}V${BOTTOM}" stroke="#e4e4e4"/>`,
      text(across.pixel(tick), BOTTOM + 18, "middle", tick),
    ]),
    ...up.ticks.flatMap((tick) => [
      `<path d="M${LEFT} ${up.pixel(tick)}H${RIGHT}" stroke="#e4e4e4"/>`,
      text(LEFT - 8, up.pixel(tick), "end", tick, ' dy="4"'),
    ]),
    text((LEFT + RIGHT) / 2, BOTTOM + 38, "middle", x),
    text(-(TOP + BOTTOM) / 2, 18, "middle", y, ' transform="rotate(-90)"'),
    ...series.flatMap(({ label, points, line }, i) => {
      const color = COLORS[i % COLORS.length];
      const [keyX, keyY] = [LEFT + (i % 2) * 240, HEIGHT + 6 + 20 * Math.floor(i / 2)];
      const key = (line ? [0, 16] : [8]).map((offset) => [keyX + offset, keyY]);
      const pixels = points.map((point) => [across.pixel(point[0]), up.pixel(point[1])]);
      return [
        marks(pixels, line, color),
        marks(key, line, color),
        text(keyX + 24, keyY + 4, "start", label),
      ];
    }),
  ];
  const size = `viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}"`;
  const style = 'font-family="sans-serif" font-size="13" fill="#222"';
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${style}>\n${parts.join("\n")}\n</svg>\n`;
}
