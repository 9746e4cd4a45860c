/** @import { BySeat, GameState, GameSummary, Role, Seat } from "../../types/app.js" */
import { backend } from "./api.js";
import { capitalise } from "./format.js";

/** The person who runs the server. */
export const HUMAN = "human";
/** A person who joins by an invite link. */
export const FRIEND = "friend";
/** A person whose moves come in links. */
export const CORRESPONDENT = "correspondent";
/** A player in an imported record. */
export const OUTSIDE = "outside";

/** @type {Seat[]} */
export const SEATS = [0, 1];

/** @param {Seat} seat @returns {Seat} */
export const otherSeat = (seat) => (seat === 0 ? 1 : 0);

/** @param {Seat} seat @param {Role} player @param {Role} opponent @returns {BySeat<Role>} */
export const seated = (seat, player, opponent) => (seat === 0 ? [player, opponent] : [opponent, player]);

/** @param {Role} player */
export const isPerson = (player) => [HUMAN, FRIEND, CORRESPONDENT].includes(player);

/** Whether two people take turns on this device. @param {GameSummary} summary */
export const isPassAndPlay = (summary) => summary.players.every((player) => player === HUMAN);

/** @param {GameSummary} summary */
export const isImported = (summary) => summary.players.includes(OUTSIDE);

/** A backup can bring a friend's or a bot's game to the offline app, where they can't move. @param {GameSummary} summary */
export const canGoOnHere = ({ players }) =>
  backend.hasServer || !players.some((role) => role === FRIEND || role.startsWith("bot:"));

/** @param {GameState} state */
export const isWatching = (state) => !isPerson(state.players[state.seat]);

/** @param {GameState} state */
export const isPlaying = (state) => !isWatching(state) && !state.result;

/** @param {GameState} state */
export const isMyTurn = (state) => !isWatching(state) && state.awaited.includes(state.seat);

/** A listed game has no `seat`, and is seen from the human's. @typedef {GameSummary & {seat?: Seat}} SeenGame */

/** Whether the seat is the viewer's, and theirs alone. @param {SeenGame} summary @param {Seat} seat */
export const isYou = (summary, seat) =>
  !isPassAndPlay(summary) &&
  isPerson(summary.players[seat]) &&
  seat === (summary.seat ?? summary.players.indexOf(HUMAN));

/** Whether the person in a seat has given a name. @param {GameSummary} summary @param {Seat} seat */
export const hasName = ({ players, names }, seat) => Boolean(names?.[seat] && names[seat] !== players[seat]);

/** @param {SeenGame} summary @param {Seat} seat */
export function playerName(summary, seat) {
  const { players, names } = summary;
  if (isPassAndPlay(summary) || !names?.[seat]) return `Player ${seat + 1}`;
  if (isYou(summary, seat)) return "You";
  if (isPerson(players[seat])) return hasName(summary, seat) ? names[seat] : "Friend";
  const isBuiltInLevel = players[seat] === names[seat];
  const name = isBuiltInLevel ? capitalise(names[seat]) : names[seat];
  return names[0] === names[1] ? `${name} ${seat + 1}` : name;
}

/** @param {GameState} state */
export const opponentName = (state) => playerName(state, otherSeat(state.seat));

/** @param {GameSummary} summary */
export const gameTitle = (summary) => SEATS.map((seat) => playerName(summary, seat)).join(" against ");
