/** @import { GameModule } from "../game-module.js" */
/** @import { GameSync } from "./sync.js" */
import * as api from "../api.js";
import { button, html, ignoreTapsBriefly, quietButton, setEnabled } from "../dom.js";
import { isMyTurn, isPassAndPlay, isWatching } from "../players.js";
import { showBoardLink } from "./dialogs.js";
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
  const finish = button("Finish for me", () => sendAction(sync, "finish"), { class: "quiet finish" });
  const pause = quietButton("Pause", togglePause);
  const invite = quietButton("Invite", () => showInvite(sync.state).catch(onError));
  const share = quietButton("Share board", () => showBoardLink(game, sync.state));

  function togglePause() {
    setPaused(sync, !sync.isPaused);
    pause.textContent = sync.isPaused ? "Resume" : "Pause";
    onPause();
  }

  function render() {
    const { state } = sync;
    // The games that allow hints are also those that allow undo.
    for (const control of [undo, redo, hint]) control.hidden = !state.can.hint;
    setEnabled(undo, state.can.undo);
    setEnabled(redo, state.can.redo);
    setEnabled(hint, isMyTurn(state));
    const wasFinishHidden = finish.hidden;
    finish.hidden = !state.can.finish || isWatching(state) || state.finishing;
    // At one device, the button may now be the other person's.
    if (wasFinishHidden || isPassAndPlay(state)) ignoreTapsBriefly(finish);
    pause.hidden = !isWatching(state) || Boolean(state.result);
    invite.hidden = !state.invite;
    share.hidden = !game.shareQuery || Boolean(api.INVITE);
  }

  return { element: html("div", { class: "toolbar" }, undo, redo, hint, finish, pause, invite, share), render };
}
