/** @import { Analysis } from "../../../types/app.js" */
import { pointerIn, svg } from "../dom.js";

const [WIDTH, HEIGHT] = [320, 84];

/**
 * The evaluation over a game: seat 0's lead upwards. Only what is proved gets a solid line.
 * @param {number} count The number of positions.
 * @param {(index: number) => void} seek
 */
export function createGraph(count, seek) {
  /** @param {number} index */
  const x = (index) => 4 + ((WIDTH - 8) * index) / Math.max(count - 1, 1);
  const [curves, cursor] = [svg("g"), svg("path", { class: "cursor" })];
  const element = svg(
    "svg",
    {
      class: "chart evaluation-graph",
      viewBox: `0 ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "The evaluation over the game",
    },
    curves,
    svg("path", { class: "grid-line", d: `M0 0H${WIDTH}` }),
    cursor,
  );
  element.addEventListener("pointerdown", (event) => {
    seek(Math.round(((pointerIn(element, event).x - 4) / (WIDTH - 8)) * (count - 1)));
  });
  return {
    element,
    /** @param {number} index */
    point: (index) => cursor.setAttribute("d", `M${x(index)} ${-HEIGHT / 2}v${HEIGHT}`),
    /** @param {Analysis[]} analyses It may have holes. @param {number[]} mistakes */
    draw(analyses, mistakes) {
      const known = analyses.flatMap(({ outlook }, index) => ({ index, ...outlook }));
      const scale = (HEIGHT / 2 - 6) / Math.max(1, ...known.map(({ margin }) => Math.abs(margin)));
      /** @param {typeof known} points */
      const trace = (points, clip = (/** @type {number} */ margin) => margin) =>
        points.map(({ index, margin }) => `${x(index).toFixed(1)},${(-scale * clip(margin)).toFixed(1)}`).join(" ");
      const fills = [Math.max, Math.min].map((side, seat) => {
        const points = `${x(known[0].index)},0 ${trace(known, (margin) => side(margin, 0))} ${x(known[known.length - 1].index)},0`;
        return svg("polygon", { class: `lead seat-${seat}`, points });
      });
      const firstProved = known.findLastIndex(({ exact }) => !exact) + 1;
      curves.replaceChildren(
        ...fills,
        svg("polyline", { class: "estimated", points: trace(known.slice(0, firstProved + 1)) }),
        svg("polyline", { class: "proved", points: trace(known.slice(firstProved)) }),
        ...mistakes.map((index) =>
          svg("circle", { class: "mistake", cx: x(index), cy: -scale * analyses[index].outlook.margin, r: 3.5 }),
        ),
      );
    },
  };
}
