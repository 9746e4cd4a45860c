/** @import { Options, Scene } from "./types.js" */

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

/**
 * @param {string} path
 * @param {object} [body] Makes the request a POST.
 */
async function request(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, body && post).catch(() => {
    throw new ApiError("Lionshare isn't answering. Is it still running?", 0);
  });
  const answer = await response.json();
  if (!response.ok) throw new ApiError(answer.error, response.status);
  return answer;
}

/** @returns {Promise<{levels: string[]}>} */
export const catalog = () => request("catalog");

/** @type {(game: string, players: string[], options: Options) => Promise<Scene>} */
export const start = (game, players, options) => request("games", { game, players, options });

/** @type {(id: string) => Promise<Scene>} */
export const load = (id) => request(`games/${id}`);

/** @type {(scene: Scene) => Promise<Scene>} */
export const next = ({ id, seat, step }) => request(`games/${id}?seat=${seat}&after=${step}`);

/** @type {(scene: Scene, move: string) => Promise<Scene>} */
export const play = ({ id, seat, step }, move) => request(`games/${id}/moves`, { seat, step, move });

/** @type {(scene: Scene) => Promise<Scene>} */
export const resign = ({ id, seat }) => request(`games/${id}/resignation`, { seat });
