/** @import { CookiesBoard, GameState } from "../../../types/app.js" */
/** @import { BoardHost, MoveMark } from "../../js/game-module.js" */
/** @import { Vector } from "../../js/geometry.js" */
/** @import { PhaseView } from "./board.js" */
/** @import { CutEvent } from "./cut-input.js" */
import { boardFrame, button, html, setEnabled } from "../../js/dom.js";
import { watchTaps } from "../../js/gestures.js";
import { isMyTurn, isPlaying, isWatching } from "../../js/players.js";
import { formatMove, parseMove } from "./cells.js";
import { clashList } from "./clash-list.js";
import { createCutInput, readyCut, shownCells, updateCutInput } from "./cut-input.js";
import { canUseCutter, isUnder } from "./cut-preview.js";
import { createDough } from "./dough.js";
import { drawCutterIcon } from "./drawing.js";
import { bindKeyboard, bindPointer } from "./input.js";
import { cuttingMessage } from "./messages.js";
import { currentRound, roundToRecap } from "./rounds.js";
import { territoryLegend } from "./territory.js";
import { canZoom, isZoomed } from "./viewport.js";

const KEYBOARD_HELP =
  "Click or Enter cuts. R or a right click rotates. Arrow keys move, and the wheel zooms. Type a cutter’s size to pick it.";

/**
 * The phase in which players cut the dough. Someone who only watches sees it during the draft too.
 * @param {BoardHost} host
 * @param {GameState<CookiesBoard>} state
 * @returns {PhaseView}
 */
export function createCuttingView(host, state) {
  const input = createCutInput(state.board.side);
  const sizes = state.board.rounds.map(({ size }) => size);
  let isTerritoryShown = false;
  /** Whether the player has just tried to turn a piece that can't turn where it is. */
  let isStuck = false;
  /** The position that the input is for. */
  let position = "";

  const dough = createDough(state.board.side);
  const frame = boardFrame("The dough", dough.picture);
  const clashes = html("div", { class: "clashes" });
  const legend = html("p", { class: "note territory-legend" });
  const cutterButtons = sizes.map((_, cutter) => button("", () => send({ type: "pick", cutter })));
  const cutterRow = html("div", { class: "cutters", role: "group", "aria-label": "Your cutters" }, ...cutterButtons);
  const territoryButton = button("Territory", toggleTerritory);
  const zoomButton = button("Zoom", () => send({ type: "toggleZoom" }), { hidden: !canZoom(input.viewport) });
  const rotateButton = button("Rotate", () => send({ type: "rotate" }));
  const cutButton = button("Cut", () => confirm(), { class: "primary" });
  const keyboardHelp = html("p", { class: "keyboard-help" }, KEYBOARD_HELP);

  /** @param {CutEvent} event */
  function send(event) {
    const [shown, wasStuck] = [readyCut(input) && input.preview.shown, isStuck];
    updateCutInput(input, event);
    if (event.type !== "leave") isStuck = event.type === "rotate" && Boolean(shown) && input.preview.shown === shown;
    if (isStuck !== wasStuck) host.setStatus(isStuck ? "This cutter fits here only one way." : cuttingMessage(state));
    renderInput();
  }

  /** @param {Vector} [at] */
  function confirm(at) {
    const cut = readyCut(input);
    if (cut && (!at || isUnder(input.preview.shown, at))) host.playMove(formatMove(cut));
    else if (isMyTurn(state)) send(at ? { type: "click", at } : { type: "show" });
  }

  function toggleTerritory() {
    isTerritoryShown = !isTerritoryShown;
    renderTerritory();
  }

  function renderTerritory() {
    territoryButton.ariaPressed = String(isTerritoryShown);
    dough.renderTerritories(state.board, isTerritoryShown);
    legend.hidden = !isTerritoryShown;
    if (isTerritoryShown) legend.replaceChildren(...territoryLegend(state));
  }

  function renderInput() {
    dough.renderViewport(input.viewport);
    dough.renderPreview(shownCells(input), state.seat);
    dough.renderArrow(input.viewport, state.board.cuts.at(-1)?.cells ?? []);
    const active = input.preview.shown?.cutter ?? -1;
    for (const [index, cutterButton] of cutterButtons.entries()) {
      setEnabled(cutterButton, canUseCutter(input.preview, index));
      cutterButton.ariaPressed = String(index === active);
    }
    setEnabled(rotateButton, active >= 0);
    setEnabled(cutButton, Boolean(readyCut(input)));
    zoomButton.ariaPressed = String(isZoomed(input.viewport));
  }

  function renderCutterIcons() {
    for (const [index, { size, cutters }] of state.board.rounds.entries()) {
      if (!cutters) continue;
      const sizeLabel = html("span", { "aria-hidden": "true" }, String(size));
      cutterButtons[index].replaceChildren(drawCutterIcon(cutters[state.seat], state.seat), sizeLabel);
    }
  }

  /** @param {GameState<CookiesBoard>} latest */
  function render(latest) {
    // A piece that was placed while the opponent thought is kept for the turn that follows.
    const clearsPiece = isMyTurn(state) || (latest.step < state.step && !isWatching(state));
    state = latest;
    // The same position comes again after a lost connection, or with a friend's name.
    const latestPosition = `${state.step} ${state.board.cuts.at(-1)?.cells} ${isMyTurn(state)}`;
    if (position !== latestPosition) {
      position = latestPosition;
      if (!isWatching(state)) cancelInput();
      send({ type: "turn", legal: isMyTurn(state) ? state.board.legal : [], clearsPiece });
    }
    dough.renderCuts(state.board);
    dough.renderMarks([]);
    clashes.replaceChildren(...clashList(isPlaying(state) ? roundToRecap(state.board) : currentRound(state.board)));
    for (const control of [cutterRow, rotateButton, cutButton, keyboardHelp]) control.hidden = !isPlaying(state);
    host.setStatus(cuttingMessage(state));
    renderCutterIcons();
    renderTerritory();
  }

  /** On the player's turn a suggestion is a hint, and the piece moves onto it. @param {MoveMark[]} marks */
  function showMarks(marks) {
    dough.renderMarks(marks);
    const hint = marks.find(({ kind }) => kind === "suggested");
    if (!hint || !isMyTurn(state)) return;
    cancelInput();
    send({ type: "hint", cut: parseMove(hint.move) });
  }

  function cancelInput() {
    cancelGesture();
    cancelTap();
  }

  const cancelTap = watchTaps(cutButton);
  const cancelGesture = bindPointer(frame, dough.picture, canZoom(input.viewport), { send, confirm });
  bindKeyboard(frame, sizes, { send, confirm, isInPlay: () => isPlaying(state) });
  const buttons = html("div", { class: "buttons" }, territoryButton, zoomButton, rotateButton, cutButton);
  return { element: frame, controls: [clashes, legend, cutterRow, buttons, keyboardHelp], render, showMarks };
}
