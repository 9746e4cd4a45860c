/** @import { BoardHost, GameModule } from "./game-module.js" */
import { html } from "./dom.js";
import { createScoreboard } from "./scoreboard.js";
import { createStatusLine } from "./status-line.js";

/**
 * What every screen with a game has. The board takes no input unless `actions` say what to do with it.
 * @param {GameModule} game
 * @param {Partial<BoardHost>} actions
 */
export function createGameParts(game, actions = {}) {
  const [scoreboard, status] = [createScoreboard(), createStatusLine()];
  const boardArea = html("div", { class: "board-area" });
  const controls = html("div", { class: "controls" });
  const noActions = { playMove() {}, explainRefusal: async () => null, setStatus() {} };
  const board = game.createBoard({
    boardArea,
    controls,
    inventories: scoreboard.inventories,
    ...noActions,
    ...actions,
  });
  return { scoreboard, status, boardArea, controls, board };
}
