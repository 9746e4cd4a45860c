/** @import { GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import { showDialog } from "../dialog.js";
import { formatError } from "../format.js";
import { howToPlay } from "../how-to-play.js";

/** @param {GameModule} game @param {GameState} state */
export const showRules = (game, state) =>
  showDialog(game.title, [howToPlay(game, game.rematchOptions(state), state.dealt)], ["Got it"]);

export async function confirmResignation() {
  const text = "It counts as a loss, whatever the score.";
  return (await showDialog("Resign this game?", [text], ["Keep playing", "Resign"])) === "Resign";
}

/** @param {unknown} error */
export const showStartFailure = (error) => showDialog("The game didn’t start", [formatError(error)], ["OK"]);
