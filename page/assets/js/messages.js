// Sentences about the turn and the result, for any game.

/** @import { Challenge, GameState, GameSummary, Outlook, Seat, Verdict } from "../../types/app.js" */
import { hasName, isMyTurn, isPassAndPlay, isPerson, isYou, OUTSIDE, otherSeat, playerName } from "./players.js";

/** Says whose turn it is. Empty once the game is over. @param {GameState} state */
export function turnMessage(state) {
  if (isMyTurn(state)) return isPassAndPlay(state) ? `${playerName(state, state.seat)} to move.` : "Your turn.";
  const [seat] = state.awaited;
  if (seat === undefined) return "";
  if (state.players[seat] === OUTSIDE)
    return `${state.in_opening ? "The referee has made the opening. " : ""}${playerName(state, seat)} is to move.`;
  if (!isPerson(state.players[seat])) return `${playerName(state, seat)} is thinking…`;
  const friend = hasName(state, seat) ? playerName(state, seat) : "your friend";
  return state.can.send ? `Send ${friend} the link, and open the one that comes back.` : `Waiting for ${friend}…`;
}

/** Such as "won by 3". @param {number} margin */
export const marginPhrase = (margin) =>
  margin === 0 ? "drew" : `${margin > 0 ? "won" : "lost"} by ${Math.abs(margin).toLocaleString("en")}`;

/** @param {Challenge} challenge */
export const challengeMessage = ({ name, margin }) => `${name || "Your friend"} ${marginPhrase(margin)}.`;

/** Says who won. @param {GameSummary} summary */
export function resultTitle(summary) {
  const { result, score } = summary;
  if (!result) return "Unfinished";
  if (result.winner === null) return "A draw";
  const margin = result.forfeit ? "" : ` by ${Math.abs(score[0] - score[1]).toLocaleString("en")}`;
  if (isYou(summary, otherSeat(result.winner))) return `You lost${margin}`;
  return isYou(summary, result.winner) ? `You won${margin}!` : `${playerName(summary, result.winner)} won${margin}`;
}

/** Seat 0's lead as a seat's own. @param {Outlook} outlook @param {Seat} seat */
export const leadOf = ({ margin }, seat) => (seat === 0 ? margin : -margin);

/**
 * Says how the game should end for a seat.
 * @param {Outlook} outlook
 * @param {Seat} seat
 * @param {string} name
 */
export function outlookMessage(outlook, seat, name) {
  const { margin, exact } = outlook;
  const lead = exact ? Math.abs(margin) : Math.round(Math.abs(margin));
  if (lead === 0) return exact ? "It would be a draw if both sides played perfectly." : "It is about even.";
  const verb = leadOf(outlook, seat) > 0 ? "win" : "lose";
  if (!exact) return `${name} would ${verb} by about ${lead.toLocaleString("en")} with good play.`;
  return `${name} would ${verb} by ${lead.toLocaleString("en")} if both sides played perfectly.`;
}

/** Says why an exercise's board now moves by itself, and how the game ends. @param {Verdict} verdict @param {Seat} seat */
export function sequelMessage({ line, outlook }, seat) {
  const [playsOn, lead] = [line.length > 1, leadOf(outlook, seat)];
  if (!line.at(-1)?.result) return `${playsOn ? "Watch the best reply. " : ""}${outlookMessage(outlook, seat, "You")}`;
  const result = lead === 0 ? "draw" : `${lead > 0 ? "win" : "lose"} by ${Math.abs(lead).toLocaleString("en")}`;
  return playsOn ? `Watch the best moves for both sides from here: you ${result}.` : `You ${result}.`;
}

/** Says how a finished game ended. @param {GameState} state */
export function gameOverMessage(state) {
  const forfeit = state.result?.forfeit;
  if (!forfeit) return "No moves are left.";
  const [loser, [firstLine]] = [playerName(state, forfeit.seat), forfeit.reason.split("\n")];
  return forfeit.kind === "resignation" ? `${loser} resigned.` : `${loser} forfeited: it ${firstLine}.`;
}

/** Fills a name into the app's sentence on `mover`'s mistake. @param {string} sentence @param {GameState} state @param {Seat} mover */
export function withOpponent(sentence, state, mover) {
  const opponent = otherSeat(mover);
  // An exercise is no stored game, and has nobody in the other seat.
  const name = state.id ? playerName(state, opponent) : "your opponent";
  return sentence.replace("the opponent", () => (isYou(state, opponent) ? "you" : name));
}
