/** @import { GameState } from "../../../types/app.js" */
/** @import { GameModule, MoveMark } from "../game-module.js" */
/** @import { Judge } from "./analysis-panel.js" */
/** @import { Mistake } from "./mistakes.js" */
import * as api from "../api.js";
import { forfeitLog } from "../bot-log.js";
import { button, html, quietButton, setHeaderActions } from "../dom.js";
import { downloadLink } from "../download.js";
import { createGameParts } from "../game-parts.js";
import { shareGame } from "../links/dialogs.js";
import { OUTSIDE } from "../players.js";
import { keepInAddress } from "../reloading.js";
import { keepOwnColour } from "../scoreboard.js";
import { loadStyles } from "../styles.js";
import { createAnalysisPanel } from "./analysis-panel.js";
import { createMoveList } from "./move-list.js";
import { playOnFrom, seatsToPlayOn } from "./play-on.js";
import { indexOfStep, positionMessage } from "./positions.js";
import { createPrintouts } from "./printouts.js";
import { retryMistake } from "./retry.js";

/** The way back to the list that led here. That of `lionshare view` gives its own address, with its filter. */
function listLink() {
  const list = new URLSearchParams(location.search).get("list");
  const [href, label] = list?.startsWith("/site/") ? [list, "‹ Games"] : [api.screenUrl("/history"), "Your games"];
  return html("a", { class: "button quiet", href }, label);
}

/** `lionshare view --seat` chooses a side in a game between others. @param {GameState} state @returns {GameState} */
function fromChosenSeat(state) {
  const isSecondChosen = new URLSearchParams(location.search).get("seat") === "1";
  return isSecondChosen && state.players.every((player) => player === OUTSIDE) ? { ...state, seat: 1 } : state;
}

/**
 * The screen on which a game is replayed.
 * @param {GameModule} game
 * @param {GameState} latest
 */
export async function reviewScreen(game, latest) {
  const state = fromChosenSeat(latest);
  const [steps, file] = await Promise.all([
    api.getSteps(state.id),
    api.getRecordFile(state.id),
    loadStyles("chart", "review"),
  ]);
  const record = JSON.parse(await file.text());
  const printouts = createPrintouts(game, state, steps, record.printouts);
  const lastIndex = steps.length - 1;
  /** The position on the board. */
  let position = state;
  let isLoading = false;
  /** @type {MoveMark[]} */
  let printedMarks = [];

  const { scoreboard, status, boardArea, controls, board } = await createGameParts(game, state);
  /** @param {MoveMark[]} marks */
  const showMarks = (marks) => board.showMarks([...printedMarks, ...marks]);
  /** @type {Judge} */
  const engine = {
    judge: (step, onOutage) => api.throughOutages(() => api.judge(state.id, step), onOutage),
    explain: (step, onOutage) => api.throughOutages(() => api.explain(state.id, step), onOutage),
  };
  const analysisPanel = state.can.study
    ? createAnalysisPanel({ engine, state, steps, showMarks }, { onSeek: seek, onRetry: retry })
    : undefined;
  const moveList = analysisPanel && createMoveList(game, state, analysisPanel.showSuggestion);
  if (moveList) analysisPanel.element.append(moveList.element);
  const value = indexOfStep(steps, new URLSearchParams(location.search).get("step"));
  const slider = html("input", { type: "range", min: 0, max: lastIndex, value, "aria-label": "Move" });
  const backButton = button("‹", () => seek(slider.valueAsNumber - 1), { "aria-label": "Back" });
  const forwardButton = button("›", () => seek(slider.valueAsNumber + 1), { "aria-label": "Forward" });
  const playOnButton = quietButton("Play on from here", () => playOnFrom(position, state).catch(status.showError));
  /** @param {string} label @param {string} extension @param {() => Promise<Blob>} getFile */
  const fileLink = (label, extension, getFile) =>
    downloadLink(
      { label, className: "button quiet", fileName: `${game.kind}.${extension}` },
      getFile,
      status.showError,
    );
  const pictureLink = fileLink("Save picture", "svg", () => api.getPictureFile(state.id, position.step));
  const exportLink = fileLink("Export", "json", () => api.getRecordFile(state.id));
  const forfeitArea = html("div", {}, forfeitLog(state));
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
      forfeitArea,
      printouts.element,
      analysisPanel?.element ?? "",
      controls,
      html("div", { class: "toolbar" }, playOnButton, ...(state.can.study ? [pictureLink, exportLink] : [])),
    ),
  );

  /** @param {number} index The slider clamps it to the game's positions. */
  function seek(index) {
    slider.value = String(index);
    loadSliderPosition().catch(status.showError);
  }

  /** @param {Mistake} mistake */
  function retry({ index, number, played }) {
    seek(index);
    const mistake = { id: state.id, step: steps[index], move: played.move, title: `Move ${number} again` };
    retryMistake(game, mistake, { element: screen, restore: renderHeader }).catch(status.showError);
  }

  function renderHeader() {
    document.title = `Review · ${game.title} · Lionshare`;
    const shareButton = quietButton("Share", () => shareGame(state, position.step).catch(status.showError));
    setHeaderActions(...(state.can.study ? [shareButton] : []), ...(api.INVITE ? [] : [listLink()]));
  }

  /** Makes one request at a time, however fast the slider moves, and then catches up. */
  async function loadSliderPosition() {
    if (isLoading) return;
    const index = slider.valueAsNumber;
    isLoading = true;
    try {
      position = await api.throughOutages(() => api.getStateAtStep(state.id, steps[index]), status.showError);
    } finally {
      isLoading = false;
    }
    render(index);
    if (index !== slider.valueAsNumber) await loadSliderPosition();
  }

  /** @param {number} index */
  function render(index) {
    screen.dataset.step = String(position.step);
    keepInAddress("step", index < lastIndex ? String(position.step) : undefined);
    // Nobody is highlighted as being to move, and with no person seated the board takes no input.
    scoreboard.render({ ...position, seat: state.seat, awaited: [] });
    board.render({ ...position, players: [OUTSIDE, OUTSIDE] });
    status.show(positionMessage(position, steps));
    playOnButton.hidden = !state.can.study || Boolean(api.INVITE) || seatsToPlayOn(position).length === 0;
    forfeitArea.hidden = index < lastIndex || !forfeitArea.textContent;
    printedMarks = printouts.show(index);
    showMarks([]);
    analysisPanel?.showPosition(index);
    moveList?.showStep(steps[index]);
  }

  // On a phone, these buttons are far below the board that they change.
  for (const area of [analysisPanel?.element, controls])
    area?.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) boardArea.scrollIntoView({ block: "nearest" });
    });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  keepOwnColour(screen, state);
  renderHeader();
  await loadSliderPosition();
  return screen;
}
