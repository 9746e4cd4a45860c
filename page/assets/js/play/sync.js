// Keeps one game up to date: sends the player's actions, and polls for the opponent's.

/** @import { GameState } from "../../../types/app.js" */
/** @import { Action } from "../api.js" */
import * as api from "../api.js";
import { FRIEND, isMyTurn, isWatching } from "../players.js";
import { sleep } from "../sleep.js";

/** The least time before the opponent's move is shown. An instant reply is hard to tell from one's own move. */
const MOVE_DELAY_MS = 350;
/** The same when many moves come in a row, and nobody wants to wait for each. */
const FAST_MOVE_DELAY_MS = 40;
const SLOW_MS = 200;

/**
 * @typedef {object} GameSync
 * @property {GameState} state The latest that is stored.
 * @property {AbortController} polling Stops the poll that is running.
 * @property {Promise<void> | undefined} sending The action that awaits its reply.
 * @property {boolean} isPaused
 * @property {boolean} isDeleted
 * @property {() => void} onChange
 * @property {(move: string | undefined) => void} onSlow An action has been on its way for long enough to be missed.
 * @property {(error: unknown) => void} onError
 */

/**
 * @param {GameState} state
 * @param {Pick<GameSync, "onChange" | "onSlow" | "onError">} listeners
 * @returns {GameSync}
 */
export function createSync(state, listeners) {
  return { state, polling: new AbortController(), sending: undefined, isPaused: false, isDeleted: false, ...listeners };
}

/** @param {GameSync} sync */
export function startSync(sync) {
  document.addEventListener("visibilitychange", () => {
    if (!sync.sending) restartPolling(sync);
  });
  restartPolling(sync);
}

/** @param {GameSync} sync @param {boolean} isPaused */
export function setPaused(sync, isPaused) {
  sync.isPaused = isPaused;
  restartPolling(sync);
}

/**
 * While another action is being sent, a move is dropped, since it was meant for the position on show. Others wait.
 * @param {GameSync} sync
 * @param {Action} action
 * @param {string} [move]
 */
export async function sendAction(sync, action, move) {
  if (sync.sending && ["moves", "finish"].includes(action)) return;
  while (sync.sending) await sync.sending;
  const isNoLongerPossible = (action === "undo" || action === "redo") && !sync.state.can[action];
  if (isNoLongerPossible) return;
  sync.polling.abort();
  const timer = setTimeout(() => sync.onSlow(move), SLOW_MS);
  sync.sending = deliverAction(sync.state, action, move)
    .then((latest) => setState(sync, latest))
    .catch((error) => {
      sync.onChange();
      sync.onError(error);
    })
    .finally(() => {
      clearTimeout(timer);
      sync.sending = undefined;
      restartPolling(sync);
    });
  await sync.sending;
}

/**
 * If the game has changed in the meantime, this drops the action and gives the current state. But the opponent's
 * reply, which the player has not seen yet, changes no wish to resign or to undo, and a friend's new name changes none.
 * @param {GameState} state
 * @param {Action} action
 * @param {string} [move]
 * @returns {Promise<GameState>}
 */
async function deliverAction(state, action, move) {
  try {
    return await api.postAction(state, action, move);
  } catch (error) {
    if (!api.isConflict(error)) throw error;
    const latest = await api.getState(state.id);
    const isSamePosition = state.players.includes(FRIEND) && latest.step === state.step && !latest.result;
    if (isSamePosition && latest.revision > state.revision) return deliverAction(latest, action, move);
    const hasMovedOn = latest.step > state.step;
    const isStillWanted = action === "undo" ? !isMyTurn(state) : action === "resignation" && !latest.result;
    return hasMovedOn && isStillWanted ? deliverAction(latest, action) : latest;
  }
}

/** @param {GameSync} sync @param {GameState} state */
function setState(sync, state) {
  sync.state = state;
  sync.onChange();
}

/** The last position stays on show, and awaits nobody. @param {GameSync} sync */
function endAsDeleted(sync) {
  const { state } = sync;
  const can = { undo: false, redo: false, hint: false, finish: false, study: false, challenge: false, send: false };
  sync.isDeleted = true;
  setState(sync, { ...state, awaited: [], can, invite: null });
}

/** @param {GameSync} sync */
function restartPolling(sync) {
  sync.polling.abort();
  sync.polling = new AbortController();
  poll(sync, sync.polling.signal);
}

/** A player who has asked to finish has each later turn played too. @param {GameState} state @param {AbortSignal} signal */
function nextState(state, signal) {
  return state.finishing && isMyTurn(state) ? deliverAction(state, "finish") : api.waitForChange(state, signal);
}

/**
 * The computer moves only while a poll is waiting, so a hidden or paused page costs nothing.
 * @param {GameSync} sync
 * @param {AbortSignal} signal
 */
async function poll(sync, signal) {
  let isReconnecting = false;
  let delay = MOVE_DELAY_MS;
  while (!document.hidden && !sync.isPaused && !sync.isDeleted && !signal.aborted) {
    try {
      const reply = isReconnecting ? api.getState(sync.state.id) : nextState(sync.state, signal);
      const [latest] = await Promise.all([reply, sleep(isMyTurn(sync.state) ? 0 : delay)]);
      if (signal.aborted) return;
      // After an outage, even an unchanged state is shown again, which replaces the error message.
      if (isReconnecting || latest.revision !== sync.state.revision) setState(sync, latest);
      isReconnecting = false;
      const isWatchingContest = isWatching(sync.state) && !sync.state.can.finish;
      delay = isWatchingContest || isMyTurn(sync.state) ? MOVE_DELAY_MS : FAST_MOVE_DELAY_MS;
    } catch (error) {
      if (signal.aborted) return;
      if (api.isGone(error)) return endAsDeleted(sync);
      isReconnecting = api.isOutage(error);
      sync.onError(error);
      await sleep(api.RETRY_DELAY_MS);
    }
  }
}
