// Sentences about the turn and the result, for any game.

/** @import { GameState, GameSummary } from "../../types/app.js" */
import { isMyTurn, isPassAndPlay, isPerson, isWatching, OUTSIDE, playerName } from "./players.js";

/** Says whose turn it is. Empty once the game is over. @param {GameState} state */
export function turnMessage(state) {
  if (isMyTurn(state)) return isPassAndPlay(state) ? `${playerName(state, state.seat)} to move.` : "Your turn.";
  const [seat] = state.awaited;
  if (seat === undefined) return "";
  if (state.players[seat] === OUTSIDE) return `${playerName(state, seat)} is to move.`;
  return isPerson(state.players[seat]) ? "Waiting for your friend…" : `${playerName(state, seat)} is thinking…`;
}

/** Says who won. @param {GameSummary} summary */
export function resultTitle(summary) {
  if (!summary.result) return "Unfinished";
  if (summary.result.winner === null) return "A draw";
  const winner = playerName(summary, summary.result.winner);
  return winner === "You" ? "You win!" : `${winner} wins`;
}

/** Says how a finished game ended. @param {GameState} state */
export function gameOverMessage(state) {
  const forfeit = state.result?.forfeit;
  if (forfeit) {
    const loser = playerName(state, forfeit.seat);
    const [firstLine] = forfeit.reason.split("\n");
    return forfeit.kind === "resignation" ? `${loser} resigned.` : `${loser} forfeited: it ${firstLine}.`;
  }
  const total = state.score[0] + state.score[1];
  if (isWatching(state) || isPassAndPlay(state) || total === 0) return "No moves are left.";
  const percent = Math.round((100 * state.score[state.seat]) / total);
  return `No moves are left. Your share is ${percent}%.`;
}
