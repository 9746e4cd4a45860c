/** @import { GameState, GameSummary, Outlook, Seat } from "../../types/app.js" */

export const HUMAN = "human";
export const FRIEND = "friend";

/** @type {Seat[]} */
export const SEATS = [0, 1];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} player */
const isPerson = (player) => player === HUMAN || player === FRIEND;

/** Whether two people share this device. @param {GameSummary} game */
export const isShared = (game) => game.players.every((player) => player === HUMAN);

/** @param {GameState<unknown>} state */
export const isWatching = (state) => !isPerson(state.players[state.seat]);

/** @param {GameState<unknown>} state */
export const isMyTurn = (state) => !isWatching(state) && state.awaited.includes(state.seat);

/** @param {GameSummary & {seat?: Seat}} game @param {Seat} seat */
export function nameOf(game, seat) {
  const [player, name] = [game.players[seat], game.names?.[seat]];
  if (isShared(game) || !name) return `Player ${seat + 1}`;
  if (isPerson(player)) return seat === (game.seat ?? game.players.indexOf(HUMAN)) ? "You" : "Friend";
  const shown = player === name ? capitalised(name) : name;
  return game.names?.[0] === game.names?.[1] ? `${shown} ${seat + 1}` : shown;
}

/** @param {GameState<unknown>} state */
export const opponentName = (state) => nameOf(state, state.seat === 0 ? 1 : 0);

/** Whose turn it is, as the start of a message. @param {GameState<unknown>} state */
export function whoseTurn(state) {
  if (isMyTurn(state)) return isShared(state) ? `${nameOf(state, state.seat)} to move.` : "Your turn.";
  const [seat] = state.awaited;
  if (seat === undefined) return "";
  if (state.players[seat] === "outside") return `${nameOf(state, seat)} is to move.`;
  return isPerson(state.players[seat]) ? "Waiting for your friend…" : `${nameOf(state, seat)} is thinking…`;
}

/** @param {GameSummary} game */
export function verdict(game) {
  if (!game.result) return "Unfinished";
  if (game.result.winner === null) return "A draw";
  const winner = nameOf(game, game.result.winner);
  return winner === "You" ? "You win!" : `${winner} wins`;
}

/** A proved margin in full, or an estimate rounded and marked. @param {Outlook} outlook @param {Seat} seat */
export function marginFor({ margin, exact }, seat) {
  const digits = exact || Math.abs(margin) < 10 ? 1 : 0;
  const text = (seat ? -margin : margin).toLocaleString("en", {
    signDisplay: "exceptZero",
    maximumFractionDigits: digits,
  });
  return exact ? text : `≈ ${text}`;
}

/** @param {unknown} error */
export function explained(error) {
  const text = capitalised(error instanceof Error ? error.message : String(error));
  return /[.?]$/.test(text) ? text : `${text}.`;
}
