/** @import { GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { ladderFor } from "../catalog.js";
import { button, html, ignoreTapsBriefly, setEnabled } from "../dom.js";
import { capitalise } from "../format.js";
import { resultTitle } from "../messages.js";
import { isImported } from "../players.js";

/** @param {GameModule} game @param {GameState} state */
function startRematch(game, state) {
  const players = state.rated ? undefined : state.players;
  return api.openNewGame({ game: game.kind, players, options: game.rematchOptions(state) });
}

/** @param {GameModule} game */
async function ratingLine(game) {
  const { rating, opponent } = ladderFor(await api.getCatalog(), game.kind);
  return html("p", {}, `Your rating is ${rating}. Next: ${capitalise(opponent)}.`);
}

/**
 * @param {GameModule} game
 * @param {GameState} state A finished game.
 * @param {(error: unknown) => void} onError
 */
export function resultCard(game, state, onError) {
  const heading = html("h2", { tabindex: -1 }, resultTitle(state));
  if (state.rated) ratingLine(game).then((line) => heading.after(line), onError);
  const reviewLink = html("a", { class: "button", href: api.screenUrl(`/games/${state.id}/review`) }, "Review");
  const canRematch = !api.INVITE && !isImported(state);
  const rematchButton = button("Play again", rematch, { class: "primary" });
  const buttons = html("div", { class: "buttons" }, canRematch ? rematchButton : "", reviewLink);
  ignoreTapsBriefly(buttons);

  function rematch() {
    setEnabled(rematchButton, false);
    startRematch(game, state).catch((error) => {
      setEnabled(rematchButton, true);
      onError(error);
    });
  }

  return html("div", { class: "result" }, heading, buttons);
}
