// Every request that the page makes to the server.

/** @import { ActionRequest, Analysis, AnalysisRequest, Catalog } from "../../types/app.js" */
/** @import { GameList, GameState, NewGame, Refusal } from "../../types/app.js" */

/** @typedef {Record<string, string | number>} Query */

/**
 * The last part of a route that changes a game.
 * @typedef {"moves" | "undo" | "redo" | "finish" | "resignation"} Action
 */

/** The token that admits an invited friend to one game. It stays in the URL, so that a reload works. */
export const INVITE = new URLSearchParams(location.search).get("invite");

const NO_RESPONSE = 0;
const CONFLICT = 409;

class ApiError extends Error {
  /** @param {string} message @param {number} status The HTTP status, or `NO_RESPONSE`. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Whether a request failed because the game has changed since it was sent. @param {unknown} error */
export const isConflict = (error) => error instanceof ApiError && error.status === CONFLICT;

/** A URL with a query string, which carries the invite if there is one. @param {string} path @param {Query} query */
export function url(path, query = {}) {
  const parameters = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  if (INVITE) parameters.set("invite", INVITE);
  const queryString = parameters.toString();
  return queryString ? `${path}?${queryString}` : path;
}

/** @returns {never} */
function throwNoResponse() {
  throw new ApiError("Lionshare isn’t answering. Is it still running?", NO_RESPONSE);
}

/** @param {string} path @param {Query} query @param {RequestInit} options */
async function request(path, query = {}, options = {}) {
  const response = await fetch(url(`/api/${path}`, query), { cache: "no-store", ...options }).catch(throwNoResponse);
  const body = await response.json().catch(throwNoResponse);
  if (!response.ok) throw new ApiError(body.error, response.status);
  return body;
}

/** @param {string} path @param {unknown} body */
const post = (path, body) =>
  request(path, {}, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });

/** @type {() => Promise<Catalog>} */
export const getCatalog = () => request("catalog");

/** @type {(text: string) => Promise<[number, number][]>} */
export const parsePoints = (text) => post("points", text);

/** Creates a game and navigates to it. @param {NewGame} newGame */
export async function openNewGame(newGame) {
  const { id } = await post("games", newGame);
  location.assign(`/games/${id}`);
}

/** @type {(before: number | null) => Promise<GameList>} */
export const listGames = (before) => request("games", before === null ? {} : { before });

/** @type {(file: Blob) => Promise<string[]>} */
export const importRecords = (file) => request("records", {}, { method: "POST", body: file });

/** @type {(id: string) => Promise<GameState>} */
export const getState = (id) => request(`games/${id}`);

/**
 * A long poll. If it times out, the reply has the same revision.
 * @type {(state: GameState, signal: AbortSignal) => Promise<GameState>}
 */
export const waitForChange = ({ id, revision }, signal) => request(`games/${id}`, { after: revision }, { signal });

/**
 * @param {GameState} state
 * @param {Action} action
 * @param {string} [move]
 * @returns {Promise<GameState>}
 */
export function postAction({ id, seat, revision }, action, move) {
  /** @type {ActionRequest} */
  const body = { seat, revision, move };
  return post(`games/${id}/${action}`, body);
}

/** Null if the move is legal. @type {(id: string, move: string) => Promise<Refusal | null>} */
export const getRefusal = (id, move) => request(`games/${id}/refusal`, { move });

/** For each position of a game, the number of moves before it. @type {(id: string) => Promise<number[]>} */
export const getSteps = (id) => request(`games/${id}/steps`);

/** @type {(id: string, step: number) => Promise<GameState>} */
export const getStateAtStep = (id, step) => request(`games/${id}/steps/${step}`);

/** @type {(id: string) => Promise<{moves: string[]}>} */
export const getRecord = (id) => request(`games/${id}/record`);

/** @type {(id: string, query: AnalysisRequest, signal?: AbortSignal) => Promise<Analysis>} */
export const analyse = (id, query, signal) => request(`games/${id}/analysis`, query, { signal });
