/** @import { Analysis, Catalog, GameList, GameState, NewGame, Refusal } from "../../types/app.js" */

/** @typedef {Record<string, string | number>} Query */

/** A friend's way into one game. It stays in the address, so that a reload works. */
export const INVITE = new URLSearchParams(location.search).get("invite");

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status The HTTP status, or 0 if no answer came.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {Query} query */
export function address(path, query = {}) {
  const pairs = Object.entries(INVITE ? { ...query, invite: INVITE } : query);
  return pairs.length ? `${path}?${new URLSearchParams(pairs.map(([key, value]) => [key, String(value)]))}` : path;
}

/** @param {string} path @param {Query} query @param {RequestInit} options */
async function request(path, query = {}, options = {}) {
  const lost = () => Promise.reject(new ApiError("Lionshare isn’t answering. Is it still running?", 0));
  const response = await fetch(address(`/api/${path}`, query), { cache: "no-store", ...options }).catch(lost);
  const answer = await response.json().catch(lost);
  if (!response.ok) throw new ApiError(answer.error, response.status);
  return answer;
}

/** @param {string} path @param {unknown} body */
const post = (path, body) =>
  request(path, {}, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });

/** @type {() => Promise<Catalog>} */
export const catalog = () => request("catalog");

/** @type {(text: string) => Promise<[number, number][]>} */
export const readPoints = (text) => post("points", text);

/**
 * Starts a game and goes to it. Without players, it is the ladder's next.
 * @param {NewGame} order
 */
export async function openNewGame(order) {
  location.assign(`/games/${(await post("games", order)).id}`);
}

/** @type {(before: number | null) => Promise<GameList>} */
export const list = (before) => request("games", before === null ? {} : { before });

/** @type {(file: Blob) => Promise<string[]>} */
export const importRecords = (file) => request("records", {}, { method: "POST", body: file });

/** @type {(id: string) => Promise<GameState<unknown>>} */
export const load = (id) => request(`games/${id}`);

/** @type {(state: GameState<unknown>, signal: AbortSignal) => Promise<GameState<unknown>>} */
export const next = ({ id, revision }, signal) => request(`games/${id}`, { after: revision }, { signal });

/** @type {(state: GameState<unknown>, action: string, move?: string) => Promise<GameState<unknown>>} */
export const act = ({ id, seat, revision }, action, move) => post(`games/${id}/${action}`, { seat, revision, move });

/** @type {(id: string, move: string) => Promise<Refusal | null>} */
export const refusal = (id, move) => request(`games/${id}/refusal`, { move });

/** @type {(id: string) => Promise<number[]>} */
export const steps = (id) => request(`games/${id}/steps`);

/** @type {(id: string, step: number) => Promise<GameState<unknown>>} */
export const lookBack = (id, step) => request(`games/${id}/steps/${step}`);

/** @type {(id: string) => Promise<{moves: string[]}>} */
export const record = (id) => request(`games/${id}/record`);

/** @type {(id: string, query: Query, signal?: AbortSignal) => Promise<Analysis>} */
export const analyse = (id, query, signal) => request(`games/${id}/analysis`, query, { signal });
