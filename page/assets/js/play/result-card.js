/** @import { BySeat, GameState, Role } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { forfeitLog } from "../bot-log.js";
import { ladderFor } from "../catalog.js";
import { button, html, setEnabled } from "../dom.js";
import { capitalise } from "../format.js";
import { shareChallenge } from "../links/dialogs.js";
import { challengeMessage, resultTitle } from "../messages.js";
import {
  CORRESPONDENT,
  canGoOnHere,
  FRIEND,
  HUMAN,
  isImported,
  isPassAndPlay,
  isWatching,
  otherSeat,
  seated,
} from "../players.js";
import { playSound } from "../sound.js";
import { isPromotion, ratingChange } from "./rating-change.js";

/**
 * @param {GameModule} game
 * @param {GameState} state A finished game.
 * @param {{hasJustEnded: boolean, onError: (error: unknown) => void}} context
 */
export function resultCard(game, state, { hasJustEnded, onError }) {
  const hasWon = state.result?.winner === state.seat;
  const heading = html("h2", { tabindex: -1 }, resultTitle(state));
  const reviewLink = html("a", { class: "button", href: api.screenUrl(`/games/${state.id}/review`) }, "Review");
  const buttons = html("div", { class: "buttons" }, reviewLink);
  if (state.players.includes(CORRESPONDENT) || (state.players.includes(FRIEND) && api.backend.hasServer))
    buttons.prepend(startButton(state.has_rematch ? "Join the rematch" : "Rematch", () => api.openRematch(state.id)));
  else if (state.challenge && state.can.challenge)
    buttons.prepend(button("Send your answer", () => shareChallenge(state).catch(onError), { class: "primary" }));
  else if (!isImported(state) && canGoOnHere(state))
    buttons.prepend(startButton("Play again", () => playAgain(state.rated ? undefined : state.players)));

  /** @param {BySeat<Role> | undefined} players */
  function playAgain(players) {
    return api.openNewGame({ game: game.kind, players, options: game.rematchOptions(state), deal: state.dealt });
  }

  /** @param {string} label @param {() => Promise<void>} openGame */
  function startButton(label, openGame) {
    const element = button(label, start, { class: state.can.send ? "" : "primary" });
    function start() {
      setEnabled(element, false);
      openGame().catch((error) => {
        setEnabled(element, true);
        onError(error);
      });
    }
    return element;
  }

  /** @param {string[]} levels */
  function offerNextLevel(levels) {
    const level = levels.indexOf(state.players[otherSeat(state.seat)]);
    const next = level >= 0 && levels[level + 1];
    if (!next) return;
    buttons.firstElementChild?.classList.remove("primary");
    buttons.append(startButton(`Try ${capitalise(next)}`, () => playAgain(seated(state.seat, HUMAN, next))));
  }

  /** Gives the sound that suits the result. */
  async function addReward() {
    const sound = hasWon || isPassAndPlay(state) || state.result?.winner === null ? "win" : "loss";
    if (api.INVITE) return sound;
    const catalog = await api.getCatalog();
    const ladder = ladderFor(catalog, game.kind);
    if (!state.rated && !state.challenge && hasWon) offerNextLevel(catalog.levels);
    if (ladder.latest !== state.id) return sound;
    heading.after(ratingChange(ladder));
    return isPromotion(ladder) ? "promotion" : sound;
  }

  if (!isWatching(state)) addReward().then((sound) => hasJustEnded && playSound(sound), onError);
  return html("div", { class: "result" }, heading, challengeResult(state), buttons, forfeitLog(state));
}

/** @param {GameState} state */
function challengeResult({ challenge, result, score, seat }) {
  if (!challenge) return "";
  if (result?.forfeit) return html("p", {}, "A resigned game has no margin to answer the challenge with.");
  const lead = score[seat] - score[otherSeat(seat)] - challenge.margin;
  const verdict =
    lead > 0 ? "You beat the challenge!" : lead < 0 ? "The challenge stands." : "You matched the challenge.";
  return html("p", {}, `${verdict} ${challengeMessage(challenge)}`);
}
