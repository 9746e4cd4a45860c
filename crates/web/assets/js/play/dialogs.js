/** @import { GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { showDialog, showLinkDialog } from "../dialog.js";
import { howToPlay } from "../how-to-play.js";
import { HUMAN } from "../players.js";

/** @param {GameModule} game @param {GameState} state */
export const showRules = (game, state) =>
  showDialog(game.title, [howToPlay(game, game.rematchOptions(state), state.dealt)], ["Got it"]);

export async function confirmResignation() {
  const text = "It counts as a loss, whatever the score.";
  return (await showDialog("Resign this game?", [text], ["Keep playing", "Resign"])) === "Resign";
}

/** @param {GameModule} game @param {GameState} state */
export function showBoardLink(game, state) {
  const link = location.origin + api.screenUrl("/", game.shareQuery?.(state.board));
  showLinkDialog("Share this board", "The link carries the points themselves, so it works with any Lionshare.", link);
}

/** @param {GameState} state */
export async function showInvite(state) {
  const { shared_origin: sharedOrigin } = await api.getCatalog();
  const text = sharedOrigin
    ? "Send this to a friend on your network. It gives them their seat in this game, and nothing else."
    : "Start Lionshare with --host to let in a friend’s own device. This link works only on this computer.";
  const link = `${sharedOrigin ?? location.origin}/games/${state.id}?invite=${state.invite}`;
  await showLinkDialog("Invite a friend", text, link);
}

/**
 * Shows the invite of a game that has just been created, but not again after a reload.
 * @param {GameState} state
 */
export async function showInviteIfNew(state) {
  const isNew = state.invite && state.revision === 0 && state.players[state.seat] === HUMAN;
  if (!isNew || history.state?.hasShownInvite) return;
  await showInvite(state);
  history.replaceState({ hasShownInvite: true }, "");
}
