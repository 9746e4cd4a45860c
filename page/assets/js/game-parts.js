/** @import { GameState } from "../../types/app.js" */
/** @import { BoardHost, GameModule } from "./game-module.js" */
import { html } from "./dom.js";
import { createScoreboard } from "./scoreboard.js";
import { createStatusLine } from "./status-line.js";

/**
 * What every screen with a game has. The board takes no input unless `actions` say what to do with it.
 * @param {GameModule} game
 * @param {GameState} state Any of the game's.
 * @param {Partial<BoardHost>} actions
 */
export async function createGameParts(game, state, actions = {}) {
  const [scoreboard, status] = [createScoreboard(game.maxScore(state.board)), createStatusLine()];
  const boardArea = html("div", { class: "board-area" });
  const controls = html("div", { class: "controls" });
  const noActions = { playMove() {}, explainRefusal: async () => null, setStatus() {} };
  const board = (await game.loadBoard()).createBoard({
    boardArea,
    controls,
    inventories: scoreboard.inventories,
    ...noActions,
    ...actions,
  });
  return { scoreboard, status, boardArea, controls, board };
}
