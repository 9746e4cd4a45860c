/** @import { CookiesBoard } from "../../../types/app.js" */

export const STANDARD_SIZES = [11, 8, 5];

/** The round being drafted. Undefined once the draft is over. @param {CookiesBoard} board */
export const currentRound = (board) => board.rounds.find((round) => !round.cutters);

/** @param {CookiesBoard} board */
export const lastSettledRound = (board) => board.rounds.findLast((round) => round.cutters);

/**
 * The draft's last round stays on show until the second cut, so that both players see it.
 * @param {CookiesBoard} board
 */
export const roundToRecap = (board) => (board.cuts.length < 2 ? board.rounds.at(-1) : undefined);
