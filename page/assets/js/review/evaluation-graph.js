/** @import { GameState, Outlook, Seat } from "../../../types/app.js" */
/** @import { Vector } from "../geometry.js" */
import { html, svg, toPicture } from "../dom.js";
import { isYou, otherSeat, playerName } from "../players.js";

const WIDTH = 320;
const HEIGHT = 84;
const PADDING_X = 4;
const PADDING_Y = 6;
const PLOT_WIDTH = WIDTH - 2 * PADDING_X;

/** @param {Vector[]} points */
const formatPoints = (points) => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/**
 * The areas between the curve and the axis: above it where `seat` leads, and below it where the other does.
 * @param {Vector[]} curve
 * @param {Seat} seat
 */
function leadAreas(curve, seat) {
  const left = curve[0][0];
  const right = curve[curve.length - 1][0];
  /** @type {Vector[][]} */
  const edges = [curve.map(([x, y]) => [x, Math.min(y, 0)]), curve.map(([x, y]) => [x, Math.max(y, 0)])];
  return [seat, otherSeat(seat)].map((leader, side) =>
    svg("polygon", { class: `lead seat-${leader}`, points: `${left},0 ${formatPoints(edges[side])} ${right},0` }),
  );
}

/**
 * The viewer's expected final lead at each position of a game.
 * @param {GameState} state
 * @param {number} positionCount
 * @param {(index: number) => void} onSeek
 */
export function createEvaluationGraph(state, positionCount, onSeek) {
  const { seat } = state;
  const curves = svg("g");
  const cursor = svg("path", { class: "cursor" });
  const picture = svg(
    "svg",
    {
      class: "chart evaluation-graph",
      viewBox: `0 ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Who is ahead, move by move",
    },
    curves,
    svg("path", { class: "grid-line", d: `M0 0H${WIDTH}` }),
    cursor,
  );

  /** @param {number} index */
  const x = (index) => PADDING_X + (PLOT_WIDTH * index) / Math.max(positionCount - 1, 1);

  /** @param {(Outlook | undefined)[]} outlooks By position. @param {{index: number}[]} mistakes */
  function render(outlooks, mistakes) {
    const known = outlooks.flatMap((outlook, index) => (outlook ? [{ index, ...outlook }] : []));
    if (known.length === 0) return;
    const largestMargin = Math.max(1, ...known.map(({ margin }) => Math.abs(margin)));
    const scale = ((seat === 0 ? -1 : 1) * (HEIGHT / 2 - PADDING_Y)) / largestMargin;
    /** @type {Vector[]} */
    const curve = known.map(({ index, margin }) => [x(index), scale * margin]);
    const firstProved = known.findLastIndex(({ exact }) => !exact) + 1;
    curves.replaceChildren(
      ...leadAreas(curve, seat),
      svg("polyline", { class: "estimated", points: formatPoints(curve.slice(0, firstProved + 1)) }),
      svg("polyline", { class: "proved", points: formatPoints(curve.slice(firstProved)) }),
      ...mistakes.map(({ index }) =>
        svg("circle", { class: "mistake", cx: x(index), cy: scale * (outlooks[index]?.margin ?? 0), r: 3.5 }),
      ),
    );
  }

  /** @param {number} index */
  function moveCursor(index) {
    cursor.setAttribute("d", `M${x(index)} ${-HEIGHT / 2}v${HEIGHT}`);
  }

  picture.addEventListener("pointerdown", (event) => {
    const fraction = (toPicture(picture, [event.clientX, event.clientY])[0] - PADDING_X) / PLOT_WIDTH;
    onSeek(Math.round(fraction * (positionCount - 1)));
  });
  const leader = isYou(state, seat) ? "you are" : `${playerName(state, seat)} is`;
  const key = `Above the line, ${leader} winning. Dotted is estimated, solid is proved, and a ring is a mistake.`;
  const element = html("figure", {}, picture, html("figcaption", { class: "note" }, key));
  return { element, render, moveCursor };
}
