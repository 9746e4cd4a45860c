/** @import { Analysis, Seat } from "../../../types/app.js" */

const MAX_MISTAKES = 3;

/** @typedef {{index: number, seat: Seat, loss: number, exact: boolean}} Mistake `index` is the position before it. */

/**
 * The moves that cost their player the most, in the order in which they were played.
 * @param {Analysis[]} analyses By position. Those not yet analysed are holes.
 * @param {(string | undefined)[]} playedMoves By position.
 * @param {number} noise An estimated loss must be larger than this to count.
 */
export function worstMistakes(analyses, playedMoves, noise) {
  /** @type {Mistake[]} */
  const mistakes = [];
  for (const [index, played] of playedMoves.entries()) {
    const before = analyses[index];
    const after = analyses[index + 1];
    if (!played || !before || !after) continue;
    const [best] = before.moves;
    if (!best || best.move === played) continue;
    const lossForSeat0 = before.outlook.margin - after.outlook.margin;
    const loss = before.seat === 0 ? lossForSeat0 : -lossForSeat0;
    const exact = before.outlook.exact && after.outlook.exact;
    if (loss > (exact ? 0 : noise)) mistakes.push({ index, seat: before.seat, loss, exact });
  }
  const worst = mistakes.sort((a, b) => b.loss - a.loss).slice(0, MAX_MISTAKES);
  return worst.sort((a, b) => a.index - b.index);
}
