/** @import { GameState, Judgement, Seat } from "../../../types/app.js" */
import { button, html, quietButton } from "../dom.js";
import { formatLoss } from "../format.js";
import { isPassAndPlay, isWatching, isYou, otherSeat, playerName } from "../players.js";

/** @typedef {Judgement & {index: number, number: number}} Mistake `index` is the position before it. */

/** How many are listed of the viewer's own mistakes, and of others. */
const MAX_OWN = 5;
const MAX_OTHERS = 2;
/** So many small proved losses at most may come before a large estimated one. */
const MAX_PROVED = 3;

/** Whether it is proved to turn a win into less, or a draw into a loss. @param {Judgement} judgement */
const changesResult = ({ exact, best, played }) =>
  exact && Math.sign(best.outlook.margin) !== Math.sign(played.outlook.margin);

/** Proved losses come first, and of those the ones that change the result. @param {Mistake[]} mistakes */
function ranked(mistakes) {
  const sorted = [...mistakes].sort((a, b) => Number(changesResult(b)) - Number(changesResult(a)) || b.loss - a.loss);
  return [...sorted.filter(({ exact }) => exact).slice(0, MAX_PROVED), ...sorted.filter(({ exact }) => !exact)];
}

/**
 * The mistakes to list: the viewer's own, and their opponent's. With no single viewer, all count as own.
 * @param {GameState} state
 * @param {(Judgement | null)[]} judgements By position.
 * @param {number[]} steps
 */
export function worstMistakes(state, judgements, steps) {
  const mistakes = judgements.flatMap((judgement, index) =>
    judgement?.loss ? [{ ...judgement, index, number: steps[index] - steps[0] + 1 }] : [],
  );
  const isOpponents = (/** @type {Mistake} */ { seat }) => isYou(state, otherSeat(seat));
  return {
    own: ranked(mistakes.filter((mistake) => !isOpponents(mistake))).slice(0, MAX_OWN),
    others: ranked(mistakes.filter(isOpponents)).slice(0, MAX_OTHERS),
  };
}

/**
 * @param {GameState} state
 * @param {Mistake} mistake
 * @param {string} explanation
 * @param {{onShow: () => void, onRetry: () => void}} listeners
 */
export function mistakeCard(state, mistake, explanation, { onShow, onRetry }) {
  const { number, seat } = mistake;
  const mover = isPassAndPlay(state) || isWatching(state) ? ` by ${playerName(state, seat)}` : "";
  const cost = changesResult(mistake) ? `${formatLoss(mistake)}, and changed the result` : formatLoss(mistake);
  const canRetry = isPassAndPlay(state) || isYou(state, seat);
  return html(
    "li",
    {},
    html("p", {}, html("strong", {}, `Move ${number}${mover} cost ${cost}. `), explanation),
    html("div", { class: "buttons" }, quietButton("Show", onShow), canRetry ? button("Try again", onRetry) : ""),
  );
}
