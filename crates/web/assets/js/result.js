/** @import { GameState } from "../../types/app.js" */
/** @import { GameModule } from "./game-module.js" */
import * as api from "./api.js";
import { button, html } from "./dom.js";
import { capitalised, isShared, isWatching, nameOf, verdict } from "./words.js";

/** How a finished game ended, in a sentence. @param {GameState<unknown>} state */
export function ending(state) {
  const forfeit = state.result?.forfeit;
  if (forfeit) {
    const how = forfeit.reason === "resigned" ? "resigned" : `forfeited: it ${forfeit.reason.split("\n")[0]}`;
    return `${nameOf(state, forfeit.seat)} ${how}.`;
  }
  const total = state.score[0] + state.score[1];
  if (isWatching(state) || isShared(state) || !total) return "No moves are left.";
  return `No moves are left. Your share is ${Math.round((100 * state.score[state.seat]) / total)}%.`;
}

/**
 * @param {GameModule} game
 * @param {GameState<unknown>} state A finished game.
 * @param {(error: unknown) => void} complain
 */
export function resultCard(game, state, complain) {
  const players = state.rated ? undefined : state.players;
  const playAgain = () => api.openNewGame({ game: game.kind, players, options: game.rematchOptions(state.board) });
  const canPlayAgain = !api.INVITE && !state.players.includes("outside");
  const heading = html("h2", { tabindex: -1 }, verdict(state));
  if (state.rated)
    api.catalog().then(({ ladders }) => {
      const { rating, opponent } = ladders[game.kind];
      heading.after(html("p", {}, `Your rating is ${rating}. Next: ${capitalised(opponent)}.`));
    }, complain);
  return html(
    "div",
    { class: "result" },
    heading,
    html(
      "div",
      { class: "buttons" },
      canPlayAgain ? button("Play again", () => playAgain().catch(complain), { class: "primary" }) : "",
      html("a", { class: "button", href: api.address(`/games/${state.id}/review`) }, "Review"),
    ),
  );
}
