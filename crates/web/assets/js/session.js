/** @import { Scene } from "./types.js" */
import * as api from "./api.js";
import { isMyTurn } from "./words.js";

/** A reply that lands at once is hard to tell from one's own move. */
const REPLY_MS = 400;
/** When the opponent moves many times running, nobody wants to wait for each. */
const RUN_MS = 60;
const RETRY_MS = 2000;
const CONFLICT = 409;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Keeps one game in step with the server.
 * @param {Scene} scene
 * @param {(scene: Scene) => void} show
 * @param {(error: unknown) => void} complain
 */
export function openSession(scene, show, complain) {
  let busy = false;

  /** @param {Scene} latest */
  function accept(latest) {
    // A reply that was on its way must not undo a resignation.
    if (scene.result) return;
    scene = latest;
    show(scene);
  }

  async function followOpponent() {
    for (let pace = REPLY_MS; !scene.result && !isMyTurn(scene); pace = RUN_MS) {
      try {
        const [latest] = await Promise.all([api.next(scene), pause(pace)]);
        accept(latest);
      } catch (error) {
        complain(error);
        await pause(RETRY_MS);
      }
    }
  }

  /** @param {unknown} error */
  function catchUp(error) {
    if (error instanceof api.ApiError && error.status === CONFLICT) return api.load(scene.id);
    throw error;
  }

  show(scene);
  followOpponent();
  return {
    /** @param {string} move */
    async play(move) {
      if (busy || !isMyTurn(scene)) return;
      busy = true;
      await api.play(scene, move).catch(catchUp).then(accept, complain);
      busy = false;
      await followOpponent();
    },
    resign: () => api.resign(scene).catch(catchUp).then(accept, complain),
  };
}
