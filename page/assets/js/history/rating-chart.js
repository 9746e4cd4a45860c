/** @import { Ladder } from "../../../types/app.js" */
import { svg } from "../dom.js";
import { capitalise } from "../format.js";

/** The rating between one level and the next. */
const RUNG_SPACING = 25;
/** The x axis has room for at least this many games, so that a short history isn't stretched. */
const MIN_GAMES = 8;
/** Of a longer history, it shows only the last so many. */
const MAX_GAMES = 200;
/** The least height between two labels. */
const LABEL_HEIGHT = 9;

/** The rating at the top of the chart: a little above the next level to reach. @param {number[]} history */
function topRating(history) {
  const nextRung = RUNG_SPACING * (Math.floor(Math.max(...history) / RUNG_SPACING) + 1);
  return Math.max(nextRung, 2 * RUNG_SPACING) + 8;
}

/** The rating after each game, with a grid line where each level starts. @param {Ladder} ladder */
export function ratingChart({ history: whole, rungs }) {
  const history = whole.slice(-MAX_GAMES - 1);
  const top = topRating(history);
  /** @param {number} index */
  const x = (index) => 6 + (236 * index) / Math.max(history.length - 1, MIN_GAMES);
  /** @param {number} rating */
  const y = (rating) => 104 - (100 * rating) / top;

  const gridLines = rungs
    .filter(([rating], rung) => rating < top && (rung === rungs.length - 1 || y(0) - y(RUNG_SPACING) >= LABEL_HEIGHT))
    .flatMap(([rating, level]) => [
      svg("path", { class: "grid-line", d: `M0 ${y(rating)}H248` }),
      svg("text", { x: 252, y: y(rating) + 3 }, new Text(`${rating} ${capitalise(level)}`)),
    ]);
  const points = history.map((rating, index) => [x(index), y(rating)]);
  const [cx, cy] = points[points.length - 1];
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 310 112", role: "img", "aria-label": `Ratings: ${history.slice(-20).join(", ")}` },
    ...gridLines,
    svg("polyline", { class: "rating-line", points: points.join(" ") }),
    svg("circle", { class: "seat-fill seat-0", cx, cy, r: 4.5 }),
  );
}
