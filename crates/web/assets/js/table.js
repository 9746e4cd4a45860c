/** @import { Game, Scene } from "./types.js" */
import { ask } from "./dialog.js";
import { button, html } from "./dom.js";
import { openNewGame } from "./home.js";
import { ending, resultCard } from "./result.js";
import { createScoreboard } from "./scoreboard.js";
import { openSession } from "./session.js";
import { explained, isWatching } from "./words.js";

/**
 * The screen on which any game is played.
 * @param {Game} game
 * @param {Scene} opening
 */
export function tableScreen(game, opening) {
  const scoreboard = createScoreboard();
  const status = html("p", { class: "status", role: "status" });
  const stage = html("div", { class: "stage" });
  const controls = html("div", { class: "controls" });
  const panel = html("div", { class: "panel" }, controls);
  const rules = button("Rules", () => ask(game.title, game.rules, ["Got it"]), { class: "quiet" });
  const resign = button("Resign", confirmResignation, { class: "quiet" });
  const screen = html(
    "div",
    { class: "table" },
    html("h1", { class: "unseen" }, game.title),
    scoreboard.element,
    status,
    stage,
    panel,
  );
  const showBoard = game.mount({ stage, controls, kits: scoreboard.kits, say, play: (move) => session.play(move) });

  /** @param {string} text */
  function say(text) {
    status.replaceChildren(text);
  }

  /** @param {unknown} error */
  function complain(error) {
    status.replaceChildren(html("span", { class: "trouble" }, explained(error)));
  }

  async function confirmResignation() {
    const answer = await ask(
      "Resign this game?",
      ["It counts as a loss, whatever the score."],
      ["Keep playing", "Resign"],
    );
    if (answer === "Resign") await session.resign();
  }

  /** @param {Scene} scene */
  function show(scene) {
    screen.dataset.step = String(scene.step);
    scoreboard.show(scene);
    showBoard(scene);
    if (!scene.result) return;
    const playAgain = () => openNewGame(game.name, scene.players, game.optionsOf(scene.board)).catch(complain);
    say(ending(scene));
    resign.remove();
    panel.replaceChildren(resultCard(scene, playAgain));
    panel.querySelector("h2")?.focus();
  }

  document.title = `${game.title} · Lionshare`;
  document.querySelector("#actions")?.replaceChildren(rules, isWatching(opening) ? "" : resign);
  const session = openSession(opening, show, complain);
  return screen;
}
