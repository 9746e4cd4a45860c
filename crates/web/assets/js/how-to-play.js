/** @import { GameModule } from "./game-module.js" */
import { html } from "./dom.js";

/** A game's rules, as a list of pictures with captions. @param {GameModule} game */
export function howToPlay(game) {
  const items = game.illustratedRules().map(([picture, text]) => html("li", {}, picture, html("p", {}, text)));
  return html("ol", { class: "how-to-play", "aria-label": `How to play ${game.kind}` }, ...items);
}
