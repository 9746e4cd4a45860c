// The status line's text in each phase of Cookies.

/** @import { CookiesBoard, DraftRound, GameState } from "../../../types/app.js" */
import { turnMessage } from "../../js/messages.js";
import { isMyTurn, isPassAndPlay, isWatching, opponentName, playerName } from "../../js/players.js";
import { currentRound, lastSettledRound, roundToRecap } from "./rounds.js";

/** Empty unless the round's cutters were drawn by lot. @param {DraftRound | undefined} round */
function drawnByLotNotice(round) {
  return round?.drawn ? `Five clashes! The cutters of ${round.size} were dealt from them at random. ` : "";
}

/** @param {GameState<CookiesBoard>} state @param {DraftRound} round */
export function draftMessage(state, round) {
  const opponent = opponentName(state);
  if (!isMyTurn(state)) return `Your offer is sealed. ${opponent} is choosing…`;
  if (isPassAndPlay(state) && state.seat === 1)
    return `Sealed. Now pass the device to ${playerName(state, 1)}, for a cutter of ${round.size}.`;
  if (round.clashes.length) {
    const nextStep = isPassAndPlay(state) ? `${playerName(state, 0)} offers again.` : "Try another.";
    return `Clash! You both offered the same cutter, so neither gets it. ${nextStep}`;
  }
  const notice = drawnByLotNotice(lastSettledRound(state.board));
  if (isPassAndPlay(state))
    return `${notice}${playerName(state, 0)}: draw a cutter of ${round.size} while ${opponent} looks away.`;
  if (notice) return `${notice}Draw a cutter of ${round.size} cells.`;
  if (state.rated && state.step === 0)
    return `In a rated game you design your cutters. Draw a cutter of ${round.size} cells, or pick one.`;
  return `Draw a cutter of ${round.size} cells, or pick one. ${opponent} is choosing in secret.`;
}

/** @param {GameState<CookiesBoard>} state */
export function cuttingMessage(state) {
  const { board } = state;
  if (isWatching(state)) return currentRound(board) ? "The players are choosing their cutters…" : turnMessage(state);
  const turn = drawnByLotNotice(roundToRecap(board)) + turnMessage(state);
  const lastCut = board.cuts.at(-1);
  if (!isMyTurn(state)) {
    const opponentCutsAgain = lastCut && lastCut.seat !== state.seat;
    return opponentCutsAgain && !state.can.send
      ? `None of your cutters fits, so ${opponentName(state)} finishes.`
      : turn;
  }
  if (!lastCut) return `${turn} The first cut takes the smallest cutter.`;
  if (state.can.finish) return `${turn} Nothing is contested any more, so “Finish for me” can do the rest.`;
  if (lastCut.seat === state.seat) return `${opponentName(state)} has no room left. Cut again!`;
  return `${turn} Place a cutter on the dough.`;
}
