/** @import { GameState } from "../../../types/app.js" */
/** @import { BoardHost, GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { button, html, setHeaderActions } from "../dom.js";
import { gameOverMessage, resultTitle } from "../messages.js";
import { FRIEND, OUTSIDE } from "../players.js";
import { createScoreboard } from "../scoreboard.js";
import { createStatusLine } from "../status-line.js";
import { createAnalysisPanel } from "./analysis-panel.js";
import { playOnFrom } from "./play-on.js";

/**
 * The server analyses only for its owner, and a rated game or a friend's only once it is over.
 * @param {GameState} state
 */
function canAnalyse(state) {
  const isCasual = !state.rated && !state.players.includes(FRIEND);
  return !api.INVITE && (isCasual || Boolean(state.result));
}

/** @param {HTMLElement} boardArea @param {HTMLElement[]} inventories @returns {BoardHost} */
function readOnlyHost(boardArea, inventories) {
  return {
    boardArea,
    inventories,
    controls: html("div"),
    playMove() {},
    explainRefusal: async () => null,
    setStatus() {},
  };
}

/** @param {GameState} position @param {number} index @param {number} lastIndex */
function positionMessage(position, index, lastIndex) {
  if (!position.result) return `After move ${index} of ${lastIndex}.`;
  const title = resultTitle(position);
  const sentence = title.endsWith("!") ? title : `${title}.`;
  return `${sentence} ${gameOverMessage(position)}`;
}

/**
 * The screen on which a game is replayed.
 * @param {GameModule} game
 * @param {GameState} state
 */
export async function reviewScreen(game, state) {
  const [steps, { moves }] = await Promise.all([api.getSteps(state.id), api.getRecord(state.id)]);
  const lastIndex = steps.length - 1;
  /** The position on the board. */
  let position = state;
  let isLoading = false;

  const scoreboard = createScoreboard();
  const status = createStatusLine();
  const boardArea = html("div", { class: "board-area" });
  const board = game.createBoard(readOnlyHost(boardArea, scoreboard.inventories));
  const analysisPanel = canAnalyse(state)
    ? createAnalysisPanel({ game, state, steps, moves, board }, { onSeek: seek, onError: status.showError })
    : undefined;
  const slider = html("input", { type: "range", min: 0, max: lastIndex, value: lastIndex, "aria-label": "Move" });
  const backButton = button("‹", () => seek(slider.valueAsNumber - 1), { "aria-label": "Back" });
  const forwardButton = button("›", () => seek(slider.valueAsNumber + 1), { "aria-label": "Forward" });
  const playOnButton = button("Play on from here", () => playOnFrom(position).catch(status.showError), {
    class: "quiet",
  });
  const pictureLink = html("a", { class: "button quiet", download: `${game.kind}.svg` }, "Save picture");
  const recordUrl = api.url(`/api/games/${state.id}/record`);
  const exportLink = html("a", { class: "button quiet", href: recordUrl, download: `${game.kind}.json` }, "Export");
  const screen = html(
    "div",
    { class: "game-screen review" },
    html("h1", { class: "visually-hidden" }, `A review of ${game.kind}`),
    scoreboard.element,
    status.element,
    boardArea,
    html(
      "div",
      { class: "panel" },
      html("div", { class: "slider" }, backButton, slider, forwardButton),
      analysisPanel?.element ?? "",
      html("div", { class: "toolbar" }, playOnButton, pictureLink, exportLink),
    ),
  );

  /** @param {number} index The slider clamps it to the game's positions. */
  function seek(index) {
    slider.value = String(index);
    loadSliderPosition().catch(status.showError);
  }

  /** Makes one request at a time, however fast the slider moves, and then catches up. */
  async function loadSliderPosition() {
    if (isLoading) return;
    const index = slider.valueAsNumber;
    isLoading = true;
    try {
      position = await api.getStateAtStep(state.id, steps[index]);
    } finally {
      isLoading = false;
    }
    render(index);
    if (index !== slider.valueAsNumber) await loadSliderPosition();
  }

  /** @param {number} index */
  function render(index) {
    screen.dataset.step = String(position.step);
    // Nobody is highlighted as being to move, and with no person seated the board takes no input.
    scoreboard.render({ ...position, seat: state.seat, awaited: [] });
    board.render({ ...position, players: [OUTSIDE, OUTSIDE] });
    status.show(positionMessage(position, index, lastIndex));
    pictureLink.href = api.url(`/api/games/${state.id}/picture`, { step: position.step });
    playOnButton.hidden = !canAnalyse(state) || position.awaited.length === 0;
    analysisPanel?.showPosition(index);
  }

  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  document.title = `Review · ${game.title} · Lionshare`;
  if (!api.INVITE) setHeaderActions(html("a", { class: "button quiet", href: "/history" }, "Your games"));
  await loadSliderPosition();
  return screen;
}
