// Every request that the page makes, and every address that it links to.

/** @import { ActionRequest, Analysis, AnalysisRequest, Attempt, Catalog, Exercise } from "../../types/app.js" */
/** @import { GameList, GameState, Imported, Judgement, LinkRequest, NewGame } from "../../types/app.js" */
/** @import { OpenedLink, OpenLink, Progress, Refusal, Verdict } from "../../types/app.js" */
import { today } from "./days.js";
import { sleep } from "./sleep.js";

/** @typedef {"GET" | "POST" | "DELETE"} Method */
/** @typedef {{query?: Record<string, string | number>, body?: unknown, signal?: AbortSignal}} RequestOptions */

/**
 * What answers the page's requests: the server, or in the offline app a worker.
 * @typedef {object} Backend
 * @property {boolean} hasServer Whether a server keeps the games. Without one, there are no bots and no invited friends.
 * @property {"open" | "granted" | "guest"} [access] How this browser stands to a server's access key.
 * @property {() => Promise<void>} start It comes before the first screen is shown.
 * @property {(method: Method, path: string, query: URLSearchParams, options: RequestOptions) => Promise<Response>} send
 * @property {() => string} screenPath The screen to show, such as "/history".
 * @property {(path: string, query: string) => string} screenUrl
 */

/**
 * The last part of a route that changes a game.
 * @typedef {"moves" | "undo" | "redo" | "finish" | "resignation"} Action
 */

/** @type {Backend} */
export let backend;

/** The page's first script calls this. @param {Backend} chosen */
export function useBackend(chosen) {
  backend = chosen;
}

/** The token that admits an invited friend to one game. It stays in the URL, so that a reload works. */
export const INVITE = new URLSearchParams(location.search).get("invite");

const NO_RESPONSE = 0;
const NOT_FOUND = 404;
const CONFLICT = 409;
const UNPROCESSABLE = 422;
export const RETRY_DELAY_MS = 1000;
/** The server refuses a larger file too, but a browser that is still sending doesn't show its answer. */
const MAX_IMPORT_MEGABYTES = 1000;

class ApiError extends Error {
  /** @param {string} message @param {number} status The HTTP status, or `NO_RESPONSE`. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {number} status @returns {(error: unknown) => boolean} */
const hasStatus = (status) => (error) => error instanceof ApiError && error.status === status;

/** Whether a request failed because the game has changed since it was sent. */
export const isConflict = hasStatus(CONFLICT);
export const isOutage = hasStatus(NO_RESPONSE);
export const isGone = hasStatus(NOT_FOUND);
export const isAgainstRules = hasStatus(UNPROCESSABLE);

/** @param {Response} response */
export async function checked(response) {
  if (!response.ok) throw new ApiError((await response.json()).error, response.status);
  return response;
}

/** Gives a response only once all of it has arrived. @param {string} path @param {RequestInit} [options] */
export async function fetchFromServer(path, options) {
  try {
    const response = await fetch(`/api/${path}`, { cache: "no-store", ...options });
    return new Response(await response.blob(), { status: response.status });
  } catch {
    throw new ApiError("Lionshare isn’t answering. Is it still running?", NO_RESPONSE);
  }
}

/** A screen's address, which carries the invite if there is one. @param {string} path */
export function screenUrl(path, query = "") {
  const invite = INVITE && `invite=${encodeURIComponent(INVITE)}`;
  return backend.screenUrl(path, [invite, query].filter(Boolean).join("&"));
}

/** @param {Method} method @param {string} path @param {RequestOptions} options */
async function requestFile(method, path, options = {}) {
  const query = new URLSearchParams(Object.entries(options.query ?? {}).map(([name, value]) => [name, String(value)]));
  if (INVITE) query.set("invite", INVITE);
  return (await checked(await backend.send(method, path, query, options))).blob();
}

/** @param {Method} method @param {string} path @param {RequestOptions} [options] */
const request = async (method, path, options) => JSON.parse(await (await requestFile(method, path, options)).text());

/**
 * Repeats a request until the server answers it.
 * @template Reply
 * @param {() => Promise<Reply>} send
 * @param {(error: unknown) => void} onOutage
 * @param {AbortSignal} [signal]
 */
export async function throughOutages(send, onOutage, signal) {
  while (true) {
    try {
      return await send();
    } catch (error) {
      if (!isOutage(error) || signal?.aborted) throw error;
      onOutage(error);
      await sleep(RETRY_DELAY_MS);
    }
  }
}

/** @type {() => Promise<Catalog>} */
export const getCatalog = () => request("GET", "catalog");

/** @type {() => Promise<Progress>} */
export const getProgress = () => request("GET", "progress", { query: { today: today() } });

/** @type {(id: string) => Promise<Exercise>} */
export const getExercise = (id) => request("GET", `exercises/${id}`);

/** @type {(id: string, attempt: Attempt) => Promise<Verdict>} */
export const attempt = (id, body) => request("POST", `exercises/${id}`, { body });

/** @type {(text: string) => Promise<[number, number][]>} */
export const parsePoints = (text) => request("POST", "points", { body: text });

/** @param {GameState} state */
const openGame = ({ id }) => location.assign(screenUrl(`/games/${id}`));

/** Creates a game and navigates to it. @type {(newGame: NewGame) => Promise<void>} */
export const openNewGame = (body) => request("POST", "games", { body }).then(openGame);

/** Starts or joins the rematch of a game with a friend. @type {(id: string) => Promise<void>} */
export const openRematch = (id) => request("POST", `games/${id}/rematch`).then(openGame);

/** @type {(id: string, name: string) => Promise<GameState>} */
export const setName = (id, name) => request("POST", `games/${id}/name`, { body: name });

/** The text for a link's fragment. @type {(id: string, query: LinkRequest) => Promise<string>} */
export const getLink = (id, query) => request("GET", `games/${id}/link`, { query });

/** @type {(body: OpenLink) => Promise<OpenedLink>} */
export const openLink = (body) => request("POST", "links", { body });

/** @type {(before: number | null) => Promise<GameList>} */
export const listGames = (before) => request("GET", "games", { query: before === null ? {} : { before } });

/** @type {(id: string) => Promise<null>} */
export const deleteGame = (id) => request("DELETE", `games/${id}`);

export const getBackup = () => requestFile("GET", "backup");

/** Merges a backup, or a file of records. @param {Blob} file @returns {Promise<Imported>} */
export async function importFile(file) {
  if (file.size > 1e6 * MAX_IMPORT_MEGABYTES)
    throw new Error(`it is larger than the limit of ${MAX_IMPORT_MEGABYTES} MB`);
  return request("POST", "backup", { body: file });
}

/** @type {(id: string) => Promise<GameState>} */
export const getState = (id) => request("GET", `games/${id}`);

/**
 * A long poll. If it times out, the reply has the same revision.
 * @type {(state: GameState, signal: AbortSignal) => Promise<GameState>}
 */
export const waitForChange = ({ id, revision }, signal) =>
  request("GET", `games/${id}`, { query: { after: revision }, signal });

/**
 * @param {GameState} state
 * @param {Action} action
 * @param {string} [move]
 * @returns {Promise<GameState>}
 */
export function postAction({ id, seat, revision }, action, move) {
  /** @type {ActionRequest} */
  const body = { seat, revision, move };
  return request("POST", `games/${id}/${action}`, { body });
}

/** Null if the move is legal. @type {(id: string, move: string) => Promise<Refusal | null>} */
export const getRefusal = (id, move) => request("GET", `games/${id}/refusal`, { query: { move } });

/** For each position of a game, the number of moves before it. @type {(id: string) => Promise<number[]>} */
export const getSteps = (id) => request("GET", `games/${id}/steps`);

/** @type {(id: string, step: number) => Promise<GameState>} */
export const getStateAtStep = (id, step) => request("GET", `games/${id}/steps/${step}`);

/** @param {string} id */
export const getRecordFile = (id) => requestFile("GET", `games/${id}/record`);

/** An SVG document. @param {string} id @param {number} step */
export const getPictureFile = (id, step) => requestFile("GET", `games/${id}/picture`, { query: { step } });

/** @type {(id: string, query: AnalysisRequest, signal?: AbortSignal) => Promise<Analysis>} */
export const analyse = (id, query, signal) => request("GET", `games/${id}/analysis`, { query, signal });

/** Null for an offer. @type {(id: string, step: number) => Promise<Judgement | null>} */
export const judge = (id, step) => request("GET", `games/${id}/steps/${step}/judgement`);

/** @type {(id: string, step: number) => Promise<string>} */
export const explain = (id, step) => request("GET", `games/${id}/steps/${step}/explanation`);

/** @type {(id: string, step: number, move: string | undefined) => Promise<Verdict>} */
export const retry = (id, step, move) => request("POST", `games/${id}/steps/${step}/retry`, { body: { move } });
