// The positions of a review or a replay. `steps` has each one's number of moves.

/** @import { GameState } from "../../../types/app.js" */
import { gameOverMessage, resultTitle } from "../messages.js";

/** The position that an address asks for, or else the last. @param {number[]} steps @param {string | null} step */
export function indexOfStep(steps, step) {
  const index = step === null ? -1 : steps.findIndex((it) => it >= Number(step));
  return index < 0 ? steps.length - 1 : index;
}

/** @param {GameState} position @param {number[]} steps Moves are counted from the first. */
export function positionMessage(position, steps) {
  if (position.result) {
    const title = resultTitle(position);
    return `${title}${title.endsWith("!") ? "" : "."} ${gameOverMessage(position)}`;
  }
  const count = position.step - steps[0];
  const label = position.in_opening ? " The referee made it, as the opening." : "";
  return `After move ${count} of ${steps[steps.length - 1] - steps[0]}.${label}`;
}
