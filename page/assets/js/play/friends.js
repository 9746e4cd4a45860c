// How a game with a friend begins: the owner gets a link, and the friend an introduction.

/** @import { GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { showDialog, showLinkDialog } from "../dialog.js";
import { howToPlay } from "../how-to-play.js";
import { nameField } from "../name-field.js";
import { hasName, opponentName, otherSeat } from "../players.js";
import { saveChoices, savedChoices } from "../saved-choices.js";

/** @param {GameState} state */
export async function showInvite(state) {
  const { shared_origin: sharedOrigin } = await api.getCatalog();
  const text = sharedOrigin
    ? "Send this to a friend on your network. It gives them their seat in this game, and nothing else."
    : "Start Lionshare with --host to let in a friend’s own device. This link works only on this computer.";
  const link = `${sharedOrigin ?? location.origin}/games/${state.id}?invite=${state.invite}`;
  await showLinkDialog("Invite a friend", text, link);
}

/** Says what the game is, and asks for a name. @param {GameModule} game @param {GameState} state */
async function showIntroduction(game, state) {
  const host = hasName(state, otherSeat(state.seat)) ? opponentName(state) : "A friend";
  const field = nameField(savedChoices().name);
  const content = [field, howToPlay(game, game.rematchOptions(state), state.dealt)];
  await showDialog(`${host} invites you to ${game.title}`, content, ["Play"]);
  const name = field.querySelector("input")?.value ?? "";
  saveChoices({ ...savedChoices(), name });
  if (name) await api.setName(state.id, name);
}

/**
 * Shows whichever of the two is due, but not again after a reload.
 * @param {GameModule} game
 * @param {GameState} state
 */
export async function greet(game, state) {
  if (history.state?.hasGreeted || state.result || state.is_rematch) return;
  if (api.INVITE && !hasName(state, state.seat)) await showIntroduction(game, state);
  else if (state.invite && state.revision === 0) await showInvite(state);
  history.replaceState({ hasGreeted: true }, "");
}
