/** @import { GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { boardIn, focusIfLost, html, quietButton, setHeaderActions } from "../dom.js";
import { createGameParts } from "../game-parts.js";
import { shareGame } from "../links/dialogs.js";
import { challengeMessage, gameOverMessage, outlookMessage } from "../messages.js";
import { isMyTurn, isPlaying } from "../players.js";
import { keepOwnColour } from "../scoreboard.js";
import { playSound } from "../sound.js";
import { loadStyles } from "../styles.js";
import { createClocks } from "./clocks.js";
import { confirmResignation, showRules } from "./dialogs.js";
import { greet, leaveFriendsSeat } from "./friends.js";
import { resultCard } from "./result-card.js";
import { createSync, sendAction, startSync } from "./sync.js";
import { createToolbar } from "./toolbar.js";

const HINT_MS = 600;
/** In a live show, the pause after each move, in milliseconds. */
const PROJECTOR = new URLSearchParams(location.search).get("projector");

/**
 * The screen on which any game is played or watched.
 * @param {GameModule} game
 * @param {GameState} initialState
 */
export async function playScreen(game, initialState) {
  if (leaveFriendsSeat(initialState)) return html("div");
  if (PROJECTOR) await loadStyles("projector");
  let hintSearch = new AbortController();
  let shown = initialState;
  const { scoreboard, status, boardArea, controls, board } = await createGameParts(game, initialState, {
    playMove,
    explainRefusal,
    setStatus,
  });
  const renderClocks = createClocks(scoreboard.cards, Number(PROJECTOR));
  const sync = createSync(initialState, { onChange: render, onSlow: showSending, onError: status.showError });
  const toolbar = createToolbar(game, sync, {
    onHint: showHint,
    onPause: () => renderClocks(sync.state, !sync.isPaused),
    onError: status.showError,
  });
  const rulesButton = quietButton("Rules", () => showRules(game, sync.state));
  const shareButton = quietButton("Share", () => shareGame(sync.state).catch(status.showError));
  const resignButton = quietButton("Resign", resign);
  const resultArea = html("div", { class: "result-area" });
  const screen = html(
    "div",
    { class: "game-screen" },
    html("h1", { class: "visually-hidden" }, game.title),
    scoreboard.element,
    status.element,
    boardArea,
    html("div", { class: "panel" }, controls, resultArea, toolbar.element),
  );

  /** @param {string} text */
  function setStatus(text) {
    const { challenge } = sync.state;
    status.show(challenge ? `${text} ${challengeMessage(challenge)}` : text);
  }

  /** @param {string | undefined} move */
  function showSending(move) {
    if (move) board.showMarks([{ move, kind: "sending" }]);
    status.show(move ? "Your move is on its way…" : "One moment…");
  }

  /** @param {string} move */
  function playMove(move) {
    if (isMyTurn(sync.state)) sendAction(sync, "moves", move);
  }

  /** @param {string} move */
  async function explainRefusal(move) {
    const refusal = await api.getRefusal(sync.state.id, move).catch(status.showError);
    if (!refusal) return null;
    status.showError(refusal.reason);
    return refusal.obstacle;
  }

  async function showHint() {
    const { state } = sync;
    hintSearch.abort();
    hintSearch = new AbortController();
    const { signal } = hintSearch;
    status.show("Thinking of a hint…");
    const analysis = await api.analyse(state.id, { seat: state.seat, moves: 1, ms: HINT_MS }, signal).catch((error) => {
      if (!signal.aborted) status.showError(error);
    });
    const best = analysis?.moves[0];
    if (signal.aborted || !best) return;
    board.showMarks([{ move: best.move, kind: "suggested" }]);
    status.show(`Try this. ${outlookMessage(best.outlook, state.seat, "You")}`);
  }

  async function resign() {
    if (await confirmResignation()) await sendAction(sync, "resignation");
  }

  function render() {
    const { state } = sync;
    const hadFocus = screen.contains(document.activeElement);
    hintSearch.abort();
    screen.dataset.revision = String(state.revision);
    scoreboard.render(state);
    renderClocks(state, !sync.isPaused);
    board.render(state);
    toolbar.render();
    shareButton.hidden = !state.can.study;
    resignButton.hidden = !isPlaying(state) || sync.isDeleted;
    const hasJustEnded = Boolean(state.result && !shown.result);
    const hasTurnPassed = isMyTurn(state) !== isMyTurn(shown) || state.seat !== shown.seat;
    if (hasTurnPassed && isPlaying(state)) playSound("move");
    shown = state;
    resultArea.replaceChildren();
    if (sync.isDeleted) {
      status.showError(api.INVITE ? "Your friend has deleted this game" : "This game has been deleted");
      for (const area of [boardArea, controls]) area.inert = true;
    } else if (state.result) {
      resultArea.append(resultCard(game, state, { hasJustEnded, onError: status.showError }));
      const ending = state.has_rematch ? "A rematch has begun." : gameOverMessage(state);
      status.show(state.can.send ? `${ending} Send the link, so that your friend sees the end.` : ending);
      resultArea.querySelector("h2")?.focus();
    }
    if (hadFocus) focusIfLost(boardIn(boardArea));
  }

  keepOwnColour(screen, initialState);
  document.title = `${game.title} · Lionshare`;
  setHeaderActions(rulesButton, shareButton, resignButton);
  render();
  startSync(sync);
  greet(game, initialState).catch(status.showError);
  return screen;
}
