/** @import { GameState, Judgement, Seat } from "../../../types/app.js" */
import { button, html, quietButton } from "../dom.js";
import { formatLoss } from "../format.js";
import { isPassAndPlay, isYou, otherSeat, playerName } from "../players.js";

/** @typedef {Judgement & {index: number, number: number}} Mistake `index` is the position before it. */

/** How many of a seat's mistakes are listed, and how many if it is the viewer's opponent. */
const MAX_OWN = 5;
const MAX_OTHERS = 2;

/** Whether it is proved to turn a win into less, or a draw into a loss. @param {Judgement} judgement */
const changesResult = ({ exact, best, played }) =>
  exact && Math.sign(best.outlook.margin) !== Math.sign(played.outlook.margin);

/**
 * The costliest mistakes, from the worst. The last one that changed the result is among them, however little it cost.
 * @param {Mistake[]} mistakes In the order of the game.
 * @param {number} count
 */
function worst(mistakes, count) {
  const decisive = mistakes.findLast(changesResult);
  const sorted = mistakes.toSorted((a, b) => b.loss - a.loss || Number(b === decisive) - Number(a === decisive));
  const listed = sorted.slice(0, count);
  return decisive && !listed.includes(decisive) ? listed.with(-1, decisive) : listed;
}

/**
 * The mistakes to list: those of the state's own seat, and then any of the opponent's.
 * @param {GameState} state
 * @param {(Judgement | null)[]} judgements By position.
 * @param {number[]} steps
 */
export function mistakeLists(state, judgements, steps) {
  const all = judgements.flatMap((judgement, index) =>
    judgement?.loss ? [{ ...judgement, index, number: steps[index] - steps[0] + 1 }] : [],
  );
  const lists = [state.seat, otherSeat(state.seat)].map((seat) => {
    const count = isYou(state, otherSeat(seat)) ? MAX_OTHERS : MAX_OWN;
    const mistakes = worst(
      all.filter((mistake) => mistake.seat === seat),
      count,
    );
    const [name, owner] = [playerName(state, seat), isYou(state, seat) ? "Your" : `${playerName(state, seat)}’s`];
    return { title: mistakes.length ? `${owner} mistakes` : `${name} made no clear mistake`, mistakes };
  });
  return lists.filter(({ mistakes }, index) => index === 0 || mistakes.length);
}

/**
 * @param {GameState} state
 * @param {Mistake} mistake
 * @param {string} explanation
 * @param {{onShow: () => void, onRetry?: () => void}} listeners
 */
export function mistakeCard(state, mistake, explanation, { onShow, onRetry }) {
  const { number, seat } = mistake;
  const cost = changesResult(mistake) ? `${formatLoss(mistake)}, and changed the result` : formatLoss(mistake);
  const canRetry = onRetry && (isPassAndPlay(state) || isYou(state, seat));
  return html(
    "li",
    {},
    html("p", {}, html("strong", {}, `Move ${number} cost ${cost}. `), explanation),
    html("div", { class: "buttons" }, quietButton("Show", onShow), canRetry ? button("Try again", onRetry) : ""),
  );
}
