// Keeps one game up to date with the server: sends the player's actions, and polls for the opponent's.

/** @import { GameState } from "../../../types/app.js" */
/** @import { Action } from "../api.js" */
import * as api from "../api.js";
import { isMyTurn, isWatching } from "../players.js";
import { sleep } from "../sleep.js";

/** The least time before the opponent's move is shown. An instant reply is hard to tell from one's own move. */
const MOVE_DELAY_MS = 350;
/** The same when many moves come in a row, and nobody wants to wait for each. */
const FAST_MOVE_DELAY_MS = 40;
const RETRY_DELAY_MS = 1000;

/**
 * @typedef {object} GameSync
 * @property {GameState} state The latest from the server.
 * @property {AbortController} polling Stops the poll that is running.
 * @property {boolean} isSending Whether an action is awaiting its reply.
 * @property {boolean} isPaused
 * @property {boolean} isAutoFinishing Whether the player has asked for their remaining moves to be made for them.
 * @property {() => void} onChange
 * @property {(error: unknown) => void} onError
 */

/**
 * @param {GameState} state
 * @param {Pick<GameSync, "onChange" | "onError">} listeners
 * @returns {GameSync}
 */
export function createSync(state, listeners) {
  const polling = new AbortController();
  return { state, polling, isSending: false, isPaused: false, isAutoFinishing: false, ...listeners };
}

/** @param {GameSync} sync */
export function startSync(sync) {
  document.addEventListener("visibilitychange", () => {
    if (!sync.isSending) restartPolling(sync);
  });
  restartPolling(sync);
}

/** @param {GameSync} sync @param {boolean} isPaused */
export function setPaused(sync, isPaused) {
  sync.isPaused = isPaused;
  restartPolling(sync);
}

/**
 * Does nothing while another action is being sent.
 * @param {GameSync} sync
 * @param {Action} action
 * @param {string} [move]
 */
export async function sendAction(sync, action, move) {
  if (sync.isSending) return;
  sync.isSending = true;
  sync.isAutoFinishing = action === "finish";
  sync.polling.abort();
  const latest = await deliverAction(sync, action, move).catch(sync.onError);
  sync.isSending = false;
  if (latest) setState(sync, latest);
  restartPolling(sync);
}

/** @param {GameSync} sync @param {Action} action @param {string} [move] */
async function deliverAction(sync, action, move) {
  const latest = await postOrReload(sync, action, move);
  // If the opponent's move arrived first, the player still wants to resign.
  const mustResignAgain = action === "resignation" && !latest.result;
  return mustResignAgain ? api.postAction(latest, action) : latest;
}

/**
 * If the game has changed in the meantime, drops the action and returns the current state.
 * @param {GameSync} sync
 * @param {Action} action
 * @param {string} [move]
 */
async function postOrReload(sync, action, move) {
  try {
    return await api.postAction(sync.state, action, move);
  } catch (error) {
    if (api.isConflict(error)) return api.getState(sync.state.id);
    sync.isAutoFinishing = false;
    throw error;
  }
}

/** @param {GameSync} sync @param {GameState} state */
function setState(sync, state) {
  sync.state = state;
  sync.onChange();
  if (!state.can.finish) sync.isAutoFinishing = false;
  // Deferred, so that it cancels any poll that the caller is about to start.
  if (sync.isAutoFinishing && isMyTurn(state)) queueMicrotask(() => sendAction(sync, "finish"));
}

/** @param {GameSync} sync */
function restartPolling(sync) {
  sync.polling.abort();
  sync.polling = new AbortController();
  poll(sync, sync.polling.signal);
}

/**
 * The server computes moves only while a poll is waiting, so a hidden or paused page costs it nothing.
 * @param {GameSync} sync
 * @param {AbortSignal} signal
 */
async function poll(sync, signal) {
  let isReconnecting = false;
  let delay = MOVE_DELAY_MS;
  while (!document.hidden && !sync.isPaused && !signal.aborted) {
    try {
      const reply = isReconnecting ? api.getState(sync.state.id) : api.waitForChange(sync.state, signal);
      const [latest] = await Promise.all([reply, sleep(isMyTurn(sync.state) ? 0 : delay)]);
      if (signal.aborted) return;
      // After a failure, even an unchanged state is shown again, which replaces the error message.
      if (isReconnecting || latest.revision !== sync.state.revision) setState(sync, latest);
      isReconnecting = false;
      const isWatchingContest = isWatching(sync.state) && !sync.state.can.finish;
      delay = isWatchingContest ? MOVE_DELAY_MS : FAST_MOVE_DELAY_MS;
    } catch (error) {
      if (signal.aborted) return;
      isReconnecting = true;
      sync.onError(error);
      await sleep(RETRY_DELAY_MS);
    }
  }
}
