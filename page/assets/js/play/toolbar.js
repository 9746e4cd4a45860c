/** @import { GameModule } from "../game-module.js" */
/** @import { GameSync } from "./sync.js" */
import { button, html, quietButton, setEnabled } from "../dom.js";
import { shareBoard, shareChallenge } from "../links/dialogs.js";
import { isMyTurn, isWatching } from "../players.js";
import { createCorrespondence } from "./correspondence.js";
import { showInvite } from "./friends.js";
import { sendAction, setPaused } from "./sync.js";

/**
 * The row of buttons under a game's own controls.
 * @param {GameModule} game
 * @param {GameSync} sync
 * @param {{onHint: () => void, onPause: () => void, onError: (error: unknown) => void}} listeners
 */
export function createToolbar(game, sync, { onHint, onPause, onError }) {
  const undo = quietButton("Undo", () => sendAction(sync, "undo"));
  const redo = quietButton("Redo", () => sendAction(sync, "redo"));
  const hint = quietButton("Hint", onHint);
  // At one device, it is the other person's button as soon as it is pressed.
  const finish = button("Finish for me", () => sendAction(sync, "finish"), { class: "quiet finish once" });
  const pause = quietButton("Pause", togglePause);
  const invite = quietButton("Invite", () => showInvite(sync.state).catch(onError));
  const share = quietButton("Share board", () => shareBoard(game.shareQuery?.(sync.state.board) ?? "").catch(onError));
  const challenge = quietButton("Challenge", () => shareChallenge(sync.state).catch(onError));
  const correspondence = createCorrespondence(onError);

  function togglePause() {
    setPaused(sync, !sync.isPaused);
    pause.textContent = sync.isPaused ? "Resume" : "Pause";
    onPause();
  }

  function render() {
    const { state } = sync;
    // The games that allow hints are also those that allow undo.
    for (const control of [undo, redo]) control.hidden = !state.can.hint;
    hint.hidden = !state.can.hint || Boolean(state.result);
    setEnabled(undo, state.can.undo);
    setEnabled(redo, state.can.redo);
    setEnabled(hint, isMyTurn(state));
    finish.hidden = !state.can.finish || isWatching(state) || state.finishing || state.can.send;
    pause.hidden = !isWatching(state) || Boolean(state.result);
    invite.hidden = !state.invite;
    share.hidden = !game.shareQuery || !state.can.study;
    challenge.hidden = !state.can.challenge || Boolean(state.challenge);
    correspondence.render(state);
  }

  const buttons = [undo, redo, hint, finish, pause, invite, share, challenge, ...correspondence.buttons];
  return { element: html("div", { class: "toolbar" }, ...buttons), render };
}
