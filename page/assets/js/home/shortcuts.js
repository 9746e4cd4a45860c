// What the first screen offers beside a new game.

/** @import { Ladder, Progress } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { today } from "../days.js";
import { button, html } from "../dom.js";
import { capitalise, formatCount } from "../format.js";
import { canGoOnHere, gameTitle } from "../players.js";

/** @param {string} title @param {string} detail */
const caption = (title, detail) => html("span", {}, html("strong", {}, title), html("small", {}, detail));

/** @param {string} path @param {HTMLElement} content */
const shortcut = (path, content) => html("a", { class: "button shortcut", href: api.screenUrl(path) }, content);

/** @param {Progress} progress */
export function continueLink({ unfinished }) {
  if (!unfinished || !canGoOnHere(unfinished)) return "";
  return shortcut(
    `/games/${unfinished.id}`,
    caption(
      unfinished.rated ? "Continue your rated game" : "Continue",
      `${capitalise(unfinished.game)}: ${gameTitle(unfinished)}`,
    ),
  );
}

/** @param {GameModule} game @param {Progress} progress */
export function lessonLink({ kind, lesson }, { solved }) {
  const step = lesson.steps.findIndex((_, step) => !solved.includes(`${kind}-${step}`));
  const detail = step < 0 ? "Done ✓" : step === 0 ? "Two minutes" : `Step ${step + 1} of ${lesson.steps.length}`;
  return shortcut(`/lessons/${kind}/${Math.max(step, 0)}`, caption("Learn", detail));
}

/** @param {Progress} progress */
export function puzzleLink({ solved, streak }) {
  const tick = solved.includes(`puzzle-${today()}`) ? " ✓" : "";
  const detail = streak > 0 ? `${formatCount(streak, "day")} in a row` : "New every day";
  return shortcut("/puzzles/", caption(`Today’s puzzle${tick}`, detail));
}

/** @param {Ladder} ladder @param {() => void} onClick */
export const ratingButton = ({ rating, unfinished }, onClick) =>
  button(caption(`Rating ${rating}`, unfinished ? "Continue rated" : "Play rated"), onClick, { class: "shortcut" });
