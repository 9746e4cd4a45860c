/** @import { RuleOptions } from "../../types/app.js" */
/** @import { GameModule } from "./game-module.js" */
import { html } from "./dom.js";

/**
 * A game's rules, as a list of pictures with captions.
 * @param {GameModule} game
 * @param {RuleOptions} options
 * @param {boolean} isDealt
 */
export function howToPlay(game, options, isDealt) {
  const items = game
    .illustratedRules(options, isDealt)
    .map(([picture, text]) => html("li", {}, picture, html("p", {}, text)));
  return html("ol", { class: "how-to-play", "aria-label": `How to play ${game.kind}` }, ...items);
}
