// How a game with a friend begins: the owner gets a link, and the friend an introduction.

/** @import { GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { showDialog } from "../dialog.js";
import { html } from "../dom.js";
import { howToPlay } from "../how-to-play.js";
import { reachOf, sharedUrl } from "../links/address.js";
import { linkField } from "../links/dialogs.js";
import { nameField } from "../name-field.js";
import { hasName, opponentName, otherSeat } from "../players.js";
import { keepInAddress } from "../reloading.js";
import { saveChoice, savedChoices } from "../saved-choices.js";

/** A server that needs no key can't tell its owner from a friend, so the owner's browser remembers its last few invitations. */
const REMEMBERED_INVITES = 20;

const sentInvites = () => savedChoices().invites?.split(" ") ?? [];

/** @param {GameState} state */
export async function showInvite(state, title = "Invite a friend") {
  const value = await sharedUrl(`/games/${state.id}`, `invite=${state.invite}`);
  const text =
    reachOf(value) === "this computer"
      ? "This link works only in another browser on this computer. Start Lionshare with --host to let in a friend’s own device."
      : "Send this to a friend on your network. It gives them their seat in this game, and nothing else.";
  saveChoice("invites", [...new Set([state.invite, ...sentInvites()])].slice(0, REMEMBERED_INVITES).join(" "));
  await showDialog(title, [text, linkField(html("input", { readonly: true, value, "aria-label": "Link" }))], ["Done"]);
}

/** Takes an owner who has opened their own invitation to their own seat, and says whether it does. @param {GameState} state */
export function leaveFriendsSeat({ id }) {
  const isOwn = api.INVITE !== null && (api.backend.access === "granted" || sentInvites().includes(api.INVITE));
  if (isOwn) location.replace(api.backend.screenUrl(`/games/${id}`, "own=invitation"));
  return isOwn;
}

/** Says what the game is, and asks for a name. @param {GameModule} game @param {GameState} state */
async function showIntroduction(game, state) {
  const host = hasName(state, otherSeat(state.seat)) ? opponentName(state) : "A friend";
  const content = [nameField(), howToPlay(game, game.rematchOptions(state), state.dealt)];
  const answer = await showDialog(`${host} invites you to ${game.title}`, content, ["Play"]);
  const { name } = savedChoices();
  if (answer && name) await api.setName(state.id, name);
}

/**
 * Shows whichever of the two is due, but not again after a reload.
 * @param {GameModule} game
 * @param {GameState} state
 */
export async function greet(game, state) {
  const hasOpenedOwnInvite = new URLSearchParams(location.search).has("own");
  keepInAddress("own");
  if (history.state?.hasGreeted || state.result) return;
  if (state.invite && hasOpenedOwnInvite) await showInvite(state, "That invitation is for your friend");
  else if (state.is_rematch) return;
  // Someone else may have opened the link first, and named the seat.
  else if (api.INVITE && state.names?.[state.seat] !== savedChoices().name?.trim()) await showIntroduction(game, state);
  else if (state.invite && state.revision === 0) await showInvite(state);
  history.replaceState({ hasGreeted: true }, "");
}
