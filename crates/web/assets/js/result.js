/** @import { Game, Scene } from "./types.js" */
import * as api from "./api.js";
import { button, html } from "./dom.js";
import { capitalised, isShared, isWatching, nameOf, verdict } from "./words.js";

/** How a finished game ended, in a sentence. @param {Scene} scene */
export function ending(scene) {
  const forfeit = scene.result?.forfeit;
  if (forfeit) {
    const how = forfeit.reason === "resigned" ? "resigned" : `forfeited: it ${forfeit.reason.split("\n")[0]}`;
    return `${nameOf(scene, forfeit.seat)} ${how}.`;
  }
  const total = scene.score[0] + scene.score[1];
  if (isWatching(scene) || isShared(scene) || !total) return "No moves are left.";
  return `No moves are left. Your share is ${Math.round((100 * scene.score[scene.seat]) / total)}%.`;
}

/**
 * @param {Game} game
 * @param {Scene} scene A finished game.
 * @param {(error: unknown) => void} complain
 */
export function resultCard(game, scene, complain) {
  const players = scene.rated ? undefined : scene.players;
  const playAgain = () => api.openNewGame({ game: game.name, players, options: game.optionsOf(scene.board) });
  const canPlayAgain = !api.INVITE && !scene.players.includes("outside");
  const heading = html("h2", { tabindex: -1 }, verdict(scene));
  if (scene.rated)
    api.catalog().then(({ ladders }) => {
      const { rating, opponent } = ladders[game.name];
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
      html("a", { class: "button", href: api.address(`/games/${scene.id}/review`) }, "Review"),
    ),
  );
}
