/** @import { Scene, Seat } from "./types.js" */

export const HUMAN = "human";

/** @type {Seat[]} */
export const SEATS = [0, 1];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Scene} scene @param {Seat} seat */
export const nameOf = (scene, seat) => (seat === scene.seat && !isWatching(scene) ? "You" : capitalised(scene.names[seat]));

/** @param {Scene} scene */
export const isWatching = (scene) => scene.players[scene.seat] !== HUMAN;

/** @param {Scene} scene */
export const opponentName = (scene) => nameOf(scene, scene.seat === 0 ? 1 : 0);

/** @param {Scene} scene */
export const isMyTurn = (scene) => !isWatching(scene) && scene.awaited.includes(scene.seat);

/** @param {unknown} error */
export function explained(error) {
  const text = capitalised(error instanceof Error ? error.message : String(error));
  return /[.?]$/.test(text) ? text : `${text}.`;
}
