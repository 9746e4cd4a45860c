/** @import { Ladder } from "../../../types/app.js" */
import { html } from "../dom.js";
import { capitalise } from "../format.js";

/** Whether the last rated game reached a new opponent. @param {Ladder} ladder */
export function isPromotion({ history, rating, rungs }) {
  const before = history.at(-2) ?? rating;
  return rungs.some(([from]) => before < from && from <= rating);
}

/** What the last rated game did to the rating, and how far the next opponent is. @param {Ladder} ladder */
export function ratingChange(ladder) {
  const { history, rating, rungs, opponent } = ladder;
  const change = (rating - (history.at(-2) ?? rating)).toLocaleString("en", { signDisplay: "exceptZero" });
  const start = rungs.findLast(([from]) => from <= rating)?.[0] ?? 0;
  const [goal, next] = rungs.find(([from]) => from > rating) ?? [];
  const line = html("p", {}, html("strong", {}, change === "0" ? "" : `${change} `), `Your rating is ${rating}.`);
  if (isPromotion(ladder))
    return html("div", { class: "promotion" }, html("p", {}, `Promoted! Now you meet ${capitalise(opponent)}.`), line);
  if (goal === undefined || !next) return line;
  line.append(` ${capitalise(next)} is at ${goal}.`);
  const way = html("progress", {
    value: rating - start,
    max: goal - start,
    "aria-label": `The way to ${capitalise(next)}`,
  });
  return html("div", {}, line, way);
}
