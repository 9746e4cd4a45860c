/** @import { Analysis } from "../../../types/app.js" */
/** @import { Vector } from "../geometry.js" */
import { svg, toPicture } from "../dom.js";

const WIDTH = 320;
const HEIGHT = 84;
const PADDING_X = 4;
const PADDING_Y = 6;
const PLOT_WIDTH = WIDTH - 2 * PADDING_X;

/** @param {Vector[]} points */
const formatPoints = (points) => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/**
 * The areas between the curve and the axis: above it where seat 0 leads, below it for seat 1.
 * @param {Vector[]} curve
 */
function leadAreas(curve) {
  const left = curve[0][0];
  const right = curve[curve.length - 1][0];
  /** @type {Vector[][]} */
  const edges = [curve.map(([x, y]) => [x, Math.min(y, 0)]), curve.map(([x, y]) => [x, Math.max(y, 0)])];
  return edges.map((edge, seat) =>
    svg("polygon", { class: `lead seat-${seat}`, points: `${left},0 ${formatPoints(edge)} ${right},0` }),
  );
}

/**
 * Seat 0's expected final lead at each position of a game. The line is dotted where estimated and solid where proved.
 * @param {number} positionCount
 * @param {(index: number) => void} onSeek
 */
export function createEvaluationGraph(positionCount, onSeek) {
  const curves = svg("g");
  const cursor = svg("path", { class: "cursor" });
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

  /** @param {number} index */
  const x = (index) => PADDING_X + (PLOT_WIDTH * index) / Math.max(positionCount - 1, 1);

  /** @param {Analysis[]} analyses By position. Those not yet analysed are holes. @param {number[]} mistakeIndexes */
  function render(analyses, mistakeIndexes) {
    // Unlike `map`, `flatMap` drops the holes.
    const outlooks = analyses.flatMap(({ outlook }, index) => [{ index, ...outlook }]);
    const largestMargin = Math.max(1, ...outlooks.map(({ margin }) => Math.abs(margin)));
    const scale = (HEIGHT / 2 - PADDING_Y) / largestMargin;
    /** @type {Vector[]} */
    const curve = outlooks.map(({ index, margin }) => [x(index), -scale * margin]);
    const firstProved = outlooks.findLastIndex(({ exact }) => !exact) + 1;
    curves.replaceChildren(
      ...leadAreas(curve),
      svg("polyline", { class: "estimated", points: formatPoints(curve.slice(0, firstProved + 1)) }),
      svg("polyline", { class: "proved", points: formatPoints(curve.slice(firstProved)) }),
      ...mistakeIndexes.map((index) =>
        svg("circle", { class: "mistake", cx: x(index), cy: -scale * analyses[index].outlook.margin, r: 3.5 }),
      ),
    );
  }

  /** @param {number} index */
  function moveCursor(index) {
    cursor.setAttribute("d", `M${x(index)} ${-HEIGHT / 2}v${HEIGHT}`);
  }

  element.addEventListener("pointerdown", (event) => {
    const fraction = (toPicture(element, [event.clientX, event.clientY])[0] - PADDING_X) / PLOT_WIDTH;
    onSeek(Math.round(fraction * (positionCount - 1)));
  });
  return { element, render, moveCursor };
}
