/** @import { Scene } from "./types.js" */
import { button, html } from "./dom.js";
import { isWatching, nameOf } from "./words.js";

/** How a finished game ended, in a sentence. @param {Scene} scene */
export function ending(scene) {
  const forfeit = scene.result?.forfeit;
  if (forfeit)
    return `${nameOf(scene, forfeit.seat)} ${forfeit.reason === "resigned" ? "resigned" : `forfeited: ${forfeit.reason}`}.`;
  if (isWatching(scene)) return "No moves are left.";
  const total = scene.score[0] + scene.score[1];
  const share = total ? Math.round((100 * scene.score[scene.seat]) / total) : 0;
  return `No moves are left. Your share is ${share}%.`;
}

/**
 * @param {Scene} scene A finished game.
 * @param {() => void} playAgain
 */
export function resultCard(scene, playAgain) {
  const winner = scene.result?.winner;
  const victory = winner === scene.seat && !isWatching(scene) ? "You win!" : `${nameOf(scene, winner ?? 0)} wins`;
  return html(
    "div",
    { class: "result" },
    html("h2", { tabindex: -1 }, winner === null ? "A draw" : victory),
    html(
      "div",
      { class: "buttons" },
      isWatching(scene) ? "" : button("Play again", playAgain, { class: "primary" }),
      html("a", { class: "button", href: "/" }, "Choose a game"),
    ),
  );
}
