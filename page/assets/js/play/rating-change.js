/** @import { Ladder } from "../../../types/app.js" */
import { html } from "../dom.js";
import { capitalise } from "../format.js";

/** @param {Ladder} ladder */
const previousRating = ({ history, rating }) => history.at(-2) ?? rating;

/** Whether the last rated game reached a new opponent. @param {Ladder} ladder */
export const isPromotion = (ladder) =>
  ladder.rungs.some(([from]) => previousRating(ladder) < from && from <= ladder.rating);

/** @param {Ladder} ladder */
const isDemotion = (ladder) => ladder.rungs.some(([from]) => ladder.rating < from && from <= previousRating(ladder));

/** What the last rated game did to the rating, and how far the next opponent is. @param {Ladder} ladder */
export function ratingChange(ladder) {
  const { rating, rungs, opponent } = ladder;
  const change = (rating - previousRating(ladder)).toLocaleString("en", { signDisplay: "exceptZero" });
  const start = rungs.findLast(([from]) => from <= rating)?.[0] ?? 0;
  const [goal, next] = rungs.find(([from]) => from > rating) ?? [];
  const line = html("p", {}, html("strong", {}, change === "0" ? "" : `${change} `), `Your rating is ${rating}.`);
  if (isPromotion(ladder))
    return html("div", { class: "promotion" }, html("p", {}, `Promoted! Now you meet ${capitalise(opponent)}.`), line);
  if (isDemotion(ladder)) line.append(` You drop a level, and meet ${capitalise(opponent)} again.`);
  if (goal === undefined || !next) return line;
  line.append(` ${capitalise(next)} is at ${goal}.`);
  const way = html("progress", {
    value: rating - start,
    max: goal - start,
    "aria-label": `The way to ${capitalise(next)}`,
  });
  return html("div", {}, line, way);
}
