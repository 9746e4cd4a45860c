/** @import { Analysis, Seat } from "../../../types/app.js" */

const SHOWN = 3;

/** @typedef {{index: number, seat: Seat, loss: number, exact: boolean}} Mistake */

/**
 * The moves after which their maker's outlook fell most, in the game's order.
 * @param {Analysis[]} analyses By position. It may have holes.
 * @param {(string | undefined)[]} played The open move made in each position.
 * @param {number} noise An estimated loss must be larger than this to count.
 * @returns {Mistake[]}
 */
export function worstMoves(analyses, played, noise) {
  const losses = analyses.flatMap(({ seat, outlook, moves }, index) => {
    const after = analyses[index + 1]?.outlook;
    if (!after || !played[index] || !moves.length || moves[0].move === played[index]) return [];
    const [loss, exact] = [(outlook.margin - after.margin) * (seat ? -1 : 1), outlook.exact && after.exact];
    return loss > (exact ? 0 : noise) ? { index, seat, loss, exact } : [];
  });
  return losses
    .sort((a, b) => b.loss - a.loss)
    .slice(0, SHOWN)
    .sort((a, b) => a.index - b.index);
}
