/** @import { GameState } from "../../types/app.js" */
import * as api from "./api.js";
import { isMyTurn, isWatching } from "./words.js";

/** A reply that lands at once is hard to tell from one's own move. */
const REPLY_MS = 350;
/** When the opponent moves many times running, nobody wants to wait for each. */
const RUN_MS = 40;
const RETRY_MS = 1000;
const CONFLICT = 409;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Keeps one game in step with the server.
 * @param {GameState<unknown>} state
 * @param {(state: GameState<unknown>) => void} show
 * @param {(error: unknown) => void} complain
 */
export function openSession(state, show, complain) {
  let following = new AbortController();
  let isBusy = false;
  let isPaused = false;
  /** Whether the player has asked for the rest of their cuts to be made for them. */
  let isFinishing = false;

  /** @param {GameState<unknown>} latest */
  function accept(latest) {
    state = latest;
    show(state);
    isFinishing &&= state.can.finish;
    if (isFinishing && isMyTurn(state)) queueMicrotask(() => act("finish"));
  }

  /** The server thinks only while this waits, so a hidden or paused page costs it nothing. */
  async function follow() {
    following.abort();
    following = new AbortController();
    const { signal } = following;
    let isLost = false;
    for (let pace = REPLY_MS; !document.hidden && !isPaused && !signal.aborted; ) {
      try {
        const waiting = isLost ? api.load(state.id) : api.next(state, signal);
        const [latest] = await Promise.all([waiting, pause(isMyTurn(state) ? 0 : pace)]);
        if (signal.aborted) return;
        if (isLost || latest.revision !== state.revision) accept(latest);
        isLost = false;
        pace = isWatching(state) && !state.can.finish ? REPLY_MS : RUN_MS;
      } catch (error) {
        if (signal.aborted) return;
        isLost = true;
        complain(error);
        await pause(RETRY_MS);
      }
    }
  }

  /** @param {string} action @param {string} [move] */
  async function act(action, move) {
    if (isBusy) return;
    isBusy = true;
    isFinishing = action === "finish";
    following.abort();
    /** @param {unknown} error */
    const recover = (error) => {
      if (error instanceof api.ApiError && error.status === CONFLICT) return api.load(state.id);
      isFinishing = false;
      throw error;
    };
    let latest = await api.act(state, action, move).catch(recover).catch(complain);
    // The computer may have moved just then, which changes nothing about wanting to resign.
    if (action === "resignation" && latest && !latest.result) latest = await api.act(latest, action).catch(complain);
    isBusy = false;
    if (latest) accept(latest);
    follow();
  }

  document.addEventListener("visibilitychange", () => isBusy || follow());
  show(state);
  follow();
  return {
    act,
    /** @param {boolean} paused */
    pause(paused) {
      isPaused = paused;
      follow();
    },
  };
}
